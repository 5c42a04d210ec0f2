"""From a file's bytes to blocks of whole lines. Small blocks spare us copies of a long file."""

import codecs
import io
import re
from collections.abc import Collection, Iterable, Iterator

import chardet
import numpy as np

from regcore.base.errors import InputError
from regcore.tables.table import Remedy, Table, check_size, listed, quoted

Blocks = list[bytes]  # UTF-8, with "\n" ending the lines

BLOCK_CHARACTERS = 1_000_000
_LINES_IN_A_CELL, _LINES_IN_SIGHT = 1000, 10
# A longer list makes the detector misread Western headers.
_LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030"]
_OLDER = {"cp1252": "Western European", "gb18030": "Chinese"}
_NOT_TEXT = (
    "The file is not a text table or a workbook (is it a picture or a PDF?), or its encoding is "
    "an unusual one. Save it as UTF-8 CSV, or name the encoding."
)


def decode(data: bytes, encoding: str | None, table: Table) -> Blocks:
    """The text, in at least one block."""
    if guessed := not encoding:
        # Every byte counts: the only accent may be in the last row.
        found = chardet.detect(data, max_bytes=len(data), include_encodings=_LIKELY_ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(_NOT_TEXT)
    try:
        blocks = [block.encode() for block in _blocks(io.TextIOWrapper(io.BytesIO(data), encoding))]
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"The file cannot be read as {encoding}. Name another encoding."
        ) from error
    if not blocks or any(b"\0" in block for block in blocks):
        raise InputError(_NOT_TEXT)
    encoding = table.settings["encoding"] = codecs.lookup(encoding).name
    table._note(f"The text is encoded as {encoding.removesuffix('-sig').upper()}.")
    blocks[0] = blocks[0].decode().lstrip("\ufeff").encode()
    blocks[-1] = blocks[-1].rstrip(b"\x1a")
    if guessed and not encoding.startswith(("utf", "ascii")):
        _show_late_letters(blocks, table)
    return blocks


def _show_late_letters(blocks: Blocks, table: Table) -> None:
    """Older encodings can be mistaken for each other, which only a preview would show."""
    at = next((k for k, block in enumerate(blocks) if not block.isascii()), 0)
    text = blocks[at].decode()
    if found := re.search(r"[^\0-\x7f][^\s,;|]*", text):
        line = 1 + sum(b.count(b"\n") for b in blocks[:at]) + text.count("\n", 0, found.start())
        if line > _LINES_IN_SIGHT:
            word = re.split(r"[\s,;|]", text[max(0, found.start() - 20) : found.end()])[-1]
            used = table.settings["encoding"]
            table._doubt(
                f"Line {line:,} has {quoted(word)}. If that is garbled, choose another encoding.",
                *(
                    Remedy(f"Read as {name}", {"encoding": encoding})
                    for encoding, name in _OLDER.items()
                    if encoding != used
                ),
                Remedy("It is right", {"encoding": used}),
            )


def blank_lines(blocks: Blocks, numbers: Collection[int], table: Table) -> None:
    """Empty these lines, so that the others keep their numbers."""
    wanted, first = set(numbers), 1
    for k, block in enumerate(blocks):
        lines = block.split(b"\n")
        blocks[k] = b"\n".join(b"" if n in wanted else line for n, line in enumerate(lines, first))
        first += len(lines) - 1
    table.settings["skip_lines"] = sorted(wanted)
    table._note(f"As asked, skipped line {listed(sorted(wanted))}.")


def lines_of(blocks: Iterable[bytes]) -> Iterator[str]:
    """Each line, with its end."""
    for block in blocks:
        yield from io.StringIO(block.decode())


def count_lines(blocks: Blocks, n_columns: int) -> int:
    """The number of lines, unless a table that long and wide is past a limit."""
    # Five times as fast as bytes.count.
    ends = (np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")) for block in blocks)
    n_lines = int(sum(ends)) + (not blocks[-1].endswith(b"\n"))
    check_size(n_lines, n_columns)
    return n_lines


def _blocks(stream: io.TextIOWrapper) -> Iterator[str]:
    while block := stream.read(BLOCK_CHARACTERS):
        lines = [block, _line(stream)]
        quotes = sum(line.count('"') for line in lines if '"' in line)
        while quotes % 2 and lines[-1] and len(lines) < _LINES_IN_A_CELL:
            lines.append(_line(stream))  # a quoted cell goes on
            quotes += lines[-1].count('"')
        yield "".join(lines)


def _line(stream: io.TextIOWrapper) -> str:
    line = stream.readline(BLOCK_CHARACTERS)
    if len(line) == BLOCK_CHARACTERS:
        raise InputError(
            f"A line is past the limit of {BLOCK_CHARACTERS:,} characters. "
            "Save the table with one row on each line."
        )
    return line
