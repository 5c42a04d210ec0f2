import json
import pickle
from dataclasses import asdict
from pathlib import Path

import pytest

from regcore.claims.record import read_records

RUN = Path(__file__).with_name("run.json").read_bytes()
PAPERS = json.loads(RUN)["papers"]


def holds(read, stored):
    """Whether all that was stored is there, whatever a later format adds."""
    if isinstance(stored, dict):
        return all(holds(read[key], part) for key, part in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def test_a_run_of_format_1_is_read_whole():
    assert json.loads(RUN)["format"] == 1
    assert holds([asdict(record) for record in read_records(RUN).values()], PAPERS)


def test_a_run_of_format_1_opens_on_the_claims_page(visit):
    # Marked, or the page's own copy of these papers would pass for the file.
    marked = RUN.replace(b'"found": "', b'"found": "Stored: ')
    page = visit("claims").upload(marked, "run.json")
    for paper in PAPERS:
        page.set(paper=paper["paper"])
        assert len(page.charts) == len(paper["claims"])
        for claim in paper["claims"]:
            assert f"Stored: {claim['ruling']['found']}" in page.text


def test_a_pickled_private_release_opens_and_claims_no_margin():
    release = pickle.loads(Path(__file__).with_name("private_release.pickle").read_bytes())
    assert release.coef_ == pytest.approx([2], abs=0.1) and release.epsilon == 10
    assert "coef_margin_=nan" in repr(release)
