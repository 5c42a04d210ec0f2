"""Make a run of `reglab claims` the one that ships: `python -m scripts.record_claims OUT_DIR`."""

import re
import shutil
import sys
from pathlib import Path

from pages.methods import METHODS
from regcore.claims.record import SHIPPED, shipped_records

MANUAL = Path(__file__).resolve().parents[1] / "docs" / "claims.md"
_HEAD = "| Page | The paper's claim | Verdict |\n| --- | --- | --- |\n"
_COST_HEAD = "| Paper | Processor time (s) |\n| --- | ---: |\n"


def verdict_table() -> str:
    records = shipped_records()
    return _HEAD + "".join(
        f"| {'' if k else method.title} | {claim.headline} | {claim.ruling.verdict} |\n"
        for method in METHODS
        if method.stem in records
        for k, claim in enumerate(records[method.stem].claims)
    )


def cost_table() -> str:
    seconds = {name: record.cpu_seconds for name, record in shipped_records().items()}
    rows = [f"| `{name}` | {each:,.0f} |\n" for name, each in seconds.items()]
    total = sum(seconds.values())
    return f"{_COST_HEAD}{''.join(rows)}| All | {total:,.0f}, or {total / 60:.0f} minutes |\n"


def adopt(run: Path) -> None:
    for method in METHODS:
        if (record := run / f"{method.stem}.json").exists():
            shutil.copy(record, SHIPPED)
    tables = {_HEAD: verdict_table(), _COST_HEAD: cost_table()}
    old_table = f"({'|'.join(map(re.escape, tables))})" + r"(\|.*\n)*"
    text = re.sub(old_table, lambda old: tables[old[1]], MANUAL.read_text("utf-8"))
    MANUAL.write_text(text, "utf-8")


if __name__ == "__main__":
    adopt(Path(sys.argv[1]))
