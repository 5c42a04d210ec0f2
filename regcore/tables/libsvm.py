"""LIBSVM's sparse text: a label, then pairs of a feature's number and its value."""

import io
import re

import pandas as pd
from sklearn.datasets import load_svmlight_file

from regcore.base.errors import InputError
from regcore.tables.table import Table, check_size
from regcore.tables.text import Blocks, count_lines

_LINE = re.compile(rb"[-+\d.eE]+(?:[ \t]+(?:qid|\d+):[-+\d.eE]+)*")
_PAIR, _CLOCK = re.compile(rb"\d+:\S+"), re.compile(rb"\d\d?:[0-5]\d")


def is_libsvm(blocks: Blocks) -> bool:
    """Whether the first lines all have that form, and their pairs are not all times of day."""
    lines = [line.partition(b"#")[0].strip() for line in blocks[0].split(b"\n", 20)[:20]]
    if not all(_LINE.fullmatch(line) for line in lines if line):
        return False
    return not all(_CLOCK.fullmatch(pair) for line in lines for pair in _PAIR.findall(line))


def read_libsvm(blocks: Blocks, like: Table, table: Table) -> pd.DataFrame:
    """The features, as x1, x2 and so on, and then the label as it is written."""
    count_lines(blocks, 1)
    data = b"".join(blocks)
    try:
        features, _ = load_svmlight_file(io.BytesIO(data), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(f"This looks like a LIBSVM file, but cannot be read: {error}.") from error
    first = int(not (features.indices == 0).any() and "x0" not in like.frame)
    # A feature that is zero in every row is not mentioned at all.
    width = max(features.shape[1], like.frame.shape[1] - 1 + first if "x1" in like.frame else 0)
    check_size(features.shape[0], width - first + 1)
    features.resize(features.shape[0], width)
    frame = pd.DataFrame(
        features[:, first:].toarray(), columns=[f"x{k}" for k in range(first, width)]
    )
    labels = [label.decode() for label in re.findall(rb"(?m)^[^\S\n]*([^\s#]+)", data)]
    table._note("Read as LIBSVM; a feature that a line does not mention is 0.")
    return frame.assign(label=pd.Series(labels, dtype="str"))
