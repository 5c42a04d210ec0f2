import json

import pytest

from pages.methods import METHODS
from regcore import InputError
from regcore.claims.record import SHIPPED, as_json, read_records, shipped_records
from regcore.claims.runner import paper_named, paper_names
from scripts.record_claims import MANUAL, cost_table, verdict_table

RECORDS = shipped_records()
EXAMPLE = (SHIPPED / "total_least_squares.json").read_text("utf-8")


def test_every_page_has_a_paper_and_a_record():
    stems = {method.stem for method in METHODS if method.from_paper}
    assert set(RECORDS) == set(paper_names()) == stems


@pytest.mark.parametrize("name", RECORDS)
def test_a_shipped_record_is_small_and_describes_todays_experiment(name):
    record, paper = RECORDS[name], paper_named(name)
    text = (SHIPPED / f"{name}.json").read_text("utf-8")
    assert as_json([record]) == text and len(text) < 50_000
    assert (record.protocol, record.stand_ins, record.departures) == (
        paper.protocol,
        list(paper.stand_ins),
        list(paper.departures),
    )
    for claim in record.claims:
        assert {len(series.y) for series in claim.picture.series} == {len(claim.picture.x)}


def test_the_manual_has_the_recorded_verdicts_and_times_and_names_every_file():
    manual = MANUAL.read_text("utf-8")
    assert verdict_table() in manual and cost_table() in manual
    for name in paper_names():
        assert all(file.split("/")[-1] in manual for file in paper_named(name).files)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"format": 1, "papers": [{}]}',
        EXAMPLE[:500],
        EXAMPLE.replace('"holds"', '"<b>proved</b>"'),
        EXAMPLE.replace('"value": 6.0', '"value": "six"'),
        EXAMPLE.replace('"value": 6.0', '"value": NaN'),
    ],
    ids=lambda text: str(len(text)),
)
def test_other_files_are_refused(text):
    with pytest.raises(InputError, match="not a record"):
        read_records(text.encode())


def test_another_format_is_named():
    with pytest.raises(InputError, match="another version"):
        read_records(json.dumps({"format": 2}).encode())
