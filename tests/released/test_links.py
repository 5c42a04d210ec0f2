import json
from pathlib import Path

import pytest

from tests.released.reading import missing, narrowed, opened, shown_by

LINKS = {
    f"{path.stem}?{query}": entry
    for path in sorted(Path(__file__).with_name("links").glob("*.json"))
    for query, entry in json.loads(path.read_bytes()).items()
}

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def lost(entry, shown):
    """What the entry holds and the page no longer shows."""
    share = entry.get("within", 0.001)
    gone = [word for word in entry.get("opens", "").split() if word not in shown["opens"]]
    for part in ("method", "others", "peaks", "text"):
        gone += missing(entry.get(part, "").split(), shown[part], share)
    return gone + narrowed(entry.get("allows", "").split(), shown["allows"]) + shown["ignored"]


@pytest.mark.parametrize("link", LINKS)
def test_a_link_shows_its_released_numbers(link):
    shown = shown_by(opened(*link.split("?")))
    assert not lost(LINKS[link], shown), shown


@pytest.mark.parametrize("stem", ["home", "your_data", "compare", "claims"])
def test_a_tool_keeps_its_address(visit, stem):
    assert visit(stem).text


def test_the_comparison_ignores_order_but_notices_a_changed_swapped_or_lost_number():
    entry = {"method": "1.033 5", "others": "0.904 5 5", "opens": "tab=maths", "allows": "n=3..50"}
    same = {"method": ["5", "1.0334"], "others": ["5", "7", "5", "0.904"], "peaks": []}
    same |= {"opens": ["tab=maths"], "text": [], "allows": ["n=2..50"], "ignored": []}
    assert lost(entry, same) == []
    assert lost(entry, same | {"method": ["5", "1.036"]}) == ["1.033"]
    assert lost(entry, same | {"others": ["0.904", "5", "6"]}) == ["5"]
    assert lost(entry, same | {"opens": []}) == ["tab=maths"]
    assert lost(entry, same | {"allows": ["n=3..40"], "ignored": ["seed"]}) == ["n", "seed"]
    swapped = {"method": ["0.904", "5"], "others": ["1.033", "5", "5"]}
    assert lost(entry, same | swapped) == ["1.033", "0.904"]
