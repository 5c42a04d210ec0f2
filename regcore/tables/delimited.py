"""Text with separators: CSV, TSV, aligned columns, and cells pasted from a spreadsheet."""

import re

import pandas as pd

from regcore.base.errors import InputError
from regcore.tables.cells import Kind
from regcore.tables.choices import Choices
from regcore.tables.cleaning import distinct_names
from regcore.tables.labels import may_be_labels, zero_padded_columns
from regcore.tables.layout import Layout, count_footnotes, find_layout
from regcore.tables.numbers import MARK_NAMES, guess_decimal
from regcore.tables.parsing import parse_rows
from regcore.tables.rows import Row, usual_width
from regcore.tables.separators import (
    ALIGNED,
    SEPARATOR_NAMES,
    SPACES,
    delimiter_of,
    guess_separator,
    normalised,
    sample_rows,
    split_rows,
)
from regcore.tables.table import Table, check_size, counted
from regcore.tables.text import Blocks, count_lines

_HEAD_LINES, _TAIL_LINES = 200, 20
_QUOTED_CELL = r'(?:(?<=[,;\t|])|^)"[^"]*(?:""[^"]*)*"'
# Not "#DIV/0!", nor a column that is called "#".
_COMMENT = r" *#(?!N/?[AV]\b|[A-Z/0]+[!?]|#*[,;\t|]).*"
# Such as |---|:-:|, which Markdown and databases draw under a header.
_RULE = r"(?=[-=+|: ]{3,}$).*?(?:[-=]{3}|:-|-:|\|-+\|)"
_BLANK = re.compile(rb"\n(?=\n)")


def read_delimited(
    blocks: Blocks, separator: str | None, header_row: int | None, asked: Choices, table: Table
) -> pd.DataFrame:
    """The cells under their header, with plain number columns converted. Uses up `blocks`."""
    if declared := re.match(rb'(?i)"?sep=([\t -~])"?[^\w\n]*\n', blocks[0]):
        separator, blocks[0] = separator or declared[1].decode(), blocks[0][declared.end() - 1 :]
        table._note("The first line names the separator.")
    comments = _blank_comments(blocks, table)
    _blank_rules(blocks, table)
    head = blocks[0].decode()
    separator = table.settings["separator"] = separator or guess_separator(head)
    table._note(f"Columns are separated by {SEPARATOR_NAMES.get(separator, repr(separator))}.")
    rows = sample_rows(head, separator)
    if not rows or not re.search(r"\w", head):
        raise InputError("The file holds no data: it has only empty cells or comments.")
    check_size(0, len(rows[-1].cells))
    spaced = separator in (SPACES, ALIGNED)
    rows = _commented_header(comments, rows, separator) + rows
    layout = find_layout(rows, header_row, table, spaced)

    rows = [row for row in rows if row.line >= layout.first_line]
    data = [cell for row in rows for cell in row.cells]
    decimal = table.settings["decimal"] = asked.decimal or guess_decimal(data, separator, table)
    table._note(f"The decimal mark is a {MARK_NAMES[decimal]}.")

    blocks[0] = b"".join(blocks[0].split(b"\n", layout.first_line - 1)[layout.first_line - 1 :])
    n_lines, delimiter = count_lines(blocks, 1), delimiter_of(separator)
    for k, block in enumerate(blocks):
        blocks[k] = _without_empty_cells(normalised(block, separator), delimiter)
    while len(blocks) > 1 and not blocks[-1].strip():
        n_lines -= blocks.pop().count(b"\n")
    tail = b"".join(blocks[-2:]).decode()
    last = _without_footnotes(tail.rstrip("\n"), delimiter, layout, spaced, table)
    blocks[-2:] = [last.encode()]
    n_lines -= tail.removesuffix("\n").count("\n") - last.count("\n")
    check_size(n_lines, len(layout.names))

    _find_text_columns(layout, rows, blocks, delimiter, asked, decimal)
    frame = parse_rows(blocks, delimiter, layout, spaced, table)
    if len(frame) < n_lines and (blank := sum(len(_BLANK.findall(b"\n" + b)) for b in blocks)):
        table._note(f"Skipped {counted(blank, 'empty or comment line')} among the rows.")
    return frame.set_axis(layout.names, axis=1)


def _find_text_columns(
    layout: Layout, rows: list[Row], blocks: Blocks, delimiter: str, asked: Choices, decimal: str
) -> None:
    """Tell `layout` whose spelling may matter, going by the first rows and by what was asked."""
    samples: list[dict[str, Kind]] = [{} for _ in layout.names]
    for row in rows:
        for sample, cell, kind in zip(samples, row.cells, row.kinds, strict=False):
            if cell:
                sample[cell] = kind
    kept = [k for k, name in enumerate(layout.names) if name or samples[k]]
    names = distinct_names([layout.names[k] for k in kept], Table())
    whole = False
    for k, name in zip(kept, names, strict=True):
        numbers = [cell for cell, kind in samples[k].items() if kind == "number"]
        if not {"text", "date"}.isdisjoint(samples[k].values()):
            layout.word_columns.add(k)
        elif asked.type_of(name) == "text" or may_be_labels(name, numbers):
            layout.label_columns.add(k)
        else:
            whole |= decimal not in "".join(numbers)
    if whole:  # a code like 007 may come later
        layout.label_columns |= zero_padded_columns(blocks, delimiter) - layout.word_columns


def _blank_rules(blocks: Blocks, table: Table) -> None:
    """Empty the lines that are only drawn. Among numbers, a line of dashes is a row of gaps."""
    rules = set()
    for line in blocks[0][:20_000].decode(errors="ignore").split("\n")[:_HEAD_LINES]:
        only_numbers = re.search(r"\d", line) and not re.search(r"[^-+\d.,;|\s]", line)
        if only_numbers or line.count('"') % 2:
            break
        if re.match(_RULE, line):
            rules.add(re.escape(line.encode()))
    if rules:
        drawn, count = re.compile(b"(?m)^(?:%b)$" % b"|".join(rules)), 0
        for k, block in enumerate(blocks):
            blocks[k], blanked = drawn.subn(b"", block)
            count += blanked
        table._note(f"Skipped {counted(count, 'ruled line')}.")


def _without_empty_cells(lines: bytes, delimiter: str) -> bytes:
    """Empty the lines that hold only separators, as a spreadsheet's empty rows do."""
    bare = f'\n(?:""|[ \t{re.escape(delimiter)}])++(?![^\n])'
    emptied, count = re.subn(bare.encode(), b"\n", b"\n" + lines)
    return emptied[1:] if count else lines


def _blank_comments(blocks: Blocks, table: Table) -> dict[int, str]:
    """Empty the comment lines, so that line numbers hold; return those at the top by line."""
    lines = blocks[0].decode().split("\n", _HEAD_LINES)[:_HEAD_LINES]
    filled = [line for line in lines if line.strip()]
    if len(filled) > 1 and all(re.match(r"#\w+[,;\t|]", line) for line in filled[1:]):
        return {}  # they label the rows
    found = []

    def blank(match: re.Match[str]) -> str:
        found.extend([match[1]] if match[1] else [])
        return "" if match[1] else match[0]

    for k, block in enumerate(blocks):
        if b"#" in block and re.search(f"\n{_COMMENT}", "\n" + (text := block.decode())):
            cell = f"{_QUOTED_CELL}|" if '"' in text else ""
            blocks[k] = re.sub(f"(?m){cell}^({_COMMENT})", blank, text).encode()
    if found:
        table._note(f"Found {counted(len(found), 'comment line')} starting with #.")
    return {k + 1: line for k, line in enumerate(lines) if re.match(_COMMENT, line)}


def _commented_header(comments: dict[int, str], rows: list[Row], separator: str) -> list[Row]:
    """The comment just above the data, if it has a name for each column and nothing else does."""
    line = rows[0].line - 1
    if line not in comments or not rows[0].count("number", "date"):
        return []
    names = [Row(line, row.cells) for row in sample_rows(comments[line].lstrip("# "), separator)]
    return [row for row in names if len(row.cells) == usual_width(rows) == row.count("text")]


def _without_footnotes(
    body: str, delimiter: str, layout: Layout, spaced: bool, table: Table
) -> str:
    # The first of these may be many lines.
    lines = body.rsplit("\n", _TAIL_LINES)
    start = int(len(lines) > _TAIL_LINES)
    # Lines are rows only below the last cell that spans lines, whose end stands for its row.
    spans = [k for k in range(start, len(lines)) if lines[k].count('"') % 2]
    start = spans[-1] + 1 if spans else start
    tail = [Row(k, []) for k in spans[-1:]] + list(split_rows(lines[start:], delimiter, start))
    count = count_footnotes(tail, layout, spaced, table)
    return body[: -len("\n".join(lines[tail[-count].line :]))].rstrip("\n") if count else body
