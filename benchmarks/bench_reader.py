"""`read_table` against pandas, which is told the format."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import Result, side_by_side
from regcore import read_table


def measure() -> Iterator[Result]:
    values = np.random.default_rng(0).normal(size=(10_000, 20))
    block = pd.DataFrame(values).to_csv(index=False, header=False, float_format="%.4f")
    header = ",".join(f"c{k}" for k in range(20)) + "\n"
    clean = (header + block * 100).encode()
    european = clean.translate(bytes.maketrans(b",.", b";,")).replace(b"\n", b"\r\n")
    gappy = pd.DataFrame(values).mask(values > 2.3)
    gaps = gappy.to_csv(index=False, header=False, float_format="%.4f", na_rep="NA")
    files = {
        "clean": lambda: clean,
        "a title, Windows-1252, semicolons and decimal commas": lambda: (
            "Run 4 at 20 °C\r\n\r\n".encode("cp1252") + european
        ),
        "1% of cells NA": lambda: (header + gaps * 100).encode(),
        "a comment, and aligned by spaces": lambda: b"# run 4\n" + clean.replace(b",", b"  "),
    }
    for name, build in files.items():
        yield _against_pandas(f"1,000,000 x 20, {name}", build(), clean)
    mixed = _mixed_table(500_000)
    told = {"parse_dates": ["time"], "dtype": {"id": "str"}}
    yield _against_pandas("500,000 x 10, with a time, an ID and categories", mixed, mixed, **told)


def _against_pandas(name: str, data: bytes, clean: bytes, **told: Any) -> Result:
    ours, peer = side_by_side(
        partial(read_table, data), lambda: pd.read_csv(io.BytesIO(clean), **told)
    )
    return Result(
        f"read_table, {name}, against pandas on the clean file",
        ours / peer,
        "× the time",
        3,
        f"{ours:.1f} s against {peer:.1f} s",
        lower_is_better=True,
    )


def _mixed_table(n_rows: int) -> bytes:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(n_rows, 5)).round(4), columns=[*"abcde"]).assign(
        time=pd.date_range("2020-01-01", periods=n_rows, freq="min"),
        id=[f"{k:07d}" for k in range(n_rows)],
        site=random.choice(["north", "south", "old town"], n_rows),
        kind=random.choice(["A", "B"], n_rows),
        count=random.integers(100, size=n_rows),
    )
    return frame.to_csv(index=False).encode()
