"""Several names as one link parameter. It is a line of CSV, so a name may hold a comma."""

import csv
from collections.abc import Iterable
from io import StringIO


def joined(names: Iterable[str]) -> str:
    csv.writer(line := StringIO()).writerow(names)
    return line.getvalue().removesuffix("\r\n")


def parted(text: str) -> list[str]:
    try:
        return [name for name in next(csv.reader([text]), []) if name]
    except csv.Error as error:
        raise ValueError(text) from error
