"""Weka's ARFF files, in their dense form."""

import csv
import re
from contextlib import suppress

import pandas as pd

from regcore.base.errors import InputError
from regcore.tables.parsing import CHUNK_CELLS
from regcore.tables.table import Table
from regcore.tables.text import Blocks, count_lines, lines_of

_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""")


def is_arff(blocks: Blocks) -> bool:
    """Whether the text declares a relation."""
    return bool(re.search(rb"(?im)^[ \t]*@relation\b", blocks[0][:100_000]))


def read_arff(blocks: Blocks, table: Table) -> pd.DataFrame:
    """The data under their attribute names; those of words are categories. Uses up `blocks`."""
    header, *rest = re.split(rb"(?im)^[ \t]*@data\b.*", blocks[0], maxsplit=1)
    attributes, blocks[0] = _ATTRIBUTE.findall(header.decode()), b"".join(rest)
    for k, block in enumerate(blocks):
        blocks[k] = re.sub(rb"(?m)^[ \t]*%.*", b"", block) if b"%" in block else block
    if not attributes or not blocks[0].strip():
        raise InputError("The ARFF file has no attributes or no rows below @data.")
    if blocks[0].lstrip().startswith(b"{"):
        raise InputError("Sparse ARFF files are not read. Save it in the dense form, or as CSV.")
    count_lines([blocks[0].lstrip(), *blocks[1:]], len(attributes))

    chunks, rows = [], []
    doubled = any(b'"' in block and re.search(rb'(?m)(^|,) *"', block) for block in blocks)
    lines = lines_of(blocks.pop(0) for _ in range(len(blocks)))
    quote = '"' if doubled else "'"
    reader = csv.reader(lines, quotechar=quote, escapechar="\\", skipinitialspace=True)
    try:
        for row in reader:
            if len(row) == len(attributes):
                rows.append([cell.strip() for cell in row])
            elif "".join(row).strip():
                raise csv.Error(f"{len(row)} values for {len(attributes)} attributes")
            if len(rows) * len(attributes) > CHUNK_CELLS:
                chunks.append(pd.DataFrame(rows, dtype="str"))
                rows = []
    except csv.Error as error:
        line = header.count(b"\n") + reader.line_num
        raise InputError(f"Line {line} of the ARFF file cannot be read: {error}.") from error

    last = pd.DataFrame(rows, columns=range(len(attributes)), dtype="str")
    frame = pd.concat([*chunks, last], ignore_index=True)
    for k, (_, kind) in enumerate(attributes):
        if kind.lower().startswith(("{", "string")):
            frame[k] = frame[k].mask(frame[k] == "?").astype("category")
        else:
            with suppress(ValueError):  # anything but plain numbers is examined later
                frame[k] = frame[k].mask(frame[k] == "?").astype(float)
    table._note("Read as ARFF; nominal and string attributes are categories.")
    return frame.set_axis([name.strip("'\"") for name, _ in attributes], axis=1)
