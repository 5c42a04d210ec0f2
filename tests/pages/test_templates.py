import pytest

from pages.methods import BY_STEM, METHODS
from regcore import read_table
from regcore.data.roles import Columns


def name_of(stem):
    return f"{stem}_{BY_STEM[stem].template_file.name}"


def test_your_data_offers_every_template(visit):
    assert set(visit("your_data").downloads) == {name_of(method.stem) for method in METHODS}


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.stem)
def test_a_template_uploads_and_fits_on_its_page(visit, method):
    page, name = visit(method.stem, data="upload"), name_of(method.stem)
    data = page.download(name)
    page.upload(data, name)
    assert len(data) < 200_000 and name not in page.downloads
    assert page.results and page.charts and "rl-problem" not in page.markup
    if name.endswith(".csv"):
        table = read_table(data)
        assert not table.doubts and method.suits(Columns(table.frame))
    if method.stem == "total_least_squares":
        assert page.results["slope.total"] == pytest.approx(2, abs=0.15)
    if method.stem == "svm_duality":
        for theorem in "123":
            assert page.set(theorem=theorem).results and "rl-problem" not in page.markup
