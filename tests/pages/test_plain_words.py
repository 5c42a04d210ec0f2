"""The glossary, and what each page says to learn first. test_views.py reads every view's words."""

import re
from collections import Counter

import pytest

from pages.kit.page.site import TOOLS
from pages.methods import BY_STEM, METHODS
from regcore.claims.record import shipped_records
from regcore.claims.scenes import SCENES
from tests.glossary import ENTRIES, acronyms_outside_glossary, spellings, unexplained


def test_a_spelling_has_one_entry_which_names_real_pages():
    counts = Counter(spelling.lower() for entry in ENTRIES for spelling in spellings(entry))
    assert counts.most_common(1)[0][1] == 1
    assert {stem for entry in ENTRIES for stem in entry.get("pages", ())} <= {*BY_STEM, *TOOLS}
    # The browser puts spellings into a pattern as they are.
    assert not set("".join(counts)) & set(r".^$*+?()[]{}|\/")


def test_an_acronym_counts_as_explained_only_where_its_entry_applies():
    text = "AdaSSP has a lower RMSE than SVMs or aXY, says `LinearFit`"
    assert acronyms_outside_glossary(text, "private_regression") == {"aXY"}
    assert acronyms_outside_glossary(text, "twin_svm") == {"aXY", "AdaSSP"}


@pytest.mark.parametrize("method", METHODS, ids=list(BY_STEM))
def test_lessons_use_no_acronym_that_the_glossary_lacks(method):
    for lesson in method.lessons:
        text = " ".join([lesson.title, lesson.question, *lesson.guesses, lesson.explanation])
        assert not acronyms_outside_glossary(text, method.stem)


@pytest.mark.parametrize("stem", ["home", "compare", "claims"])
def test_the_tools_use_no_acronym_that_the_glossary_lacks(visit, stem):
    assert not unexplained(visit(stem))


@pytest.mark.parametrize("paper", shipped_records())
def test_the_claims_use_no_acronym_that_the_glossary_lacks(visit, paper):
    assert not unexplained(visit("claims", paper=paper))
    # These words follow the visitor to the method's own page.
    for claim in shipped_records()[paper].claims:
        notice = f"{claim.headline} {SCENES[paper][claim.key].shows}"
        assert not acronyms_outside_glossary(notice, paper)


def test_compare_names_each_setting_one_way_and_explains_its_letters(visit):
    page = visit("compare")
    tuned = " ".join(page.app.table[0].value["Tuned"])
    assert "kernel" in tuned and "rows kept" in tuned and not re.search("[A-Z][a-z]", tuned)
    for letter in set(re.findall(r"\b[^\W\d]\b", tuned)):
        assert f"{letter} is " in page.text


def test_every_page_but_the_first_builds_on_earlier_ones(visit):
    stems = list(BY_STEM)
    for k, method in enumerate(METHODS):
        assert set(method.builds_on) <= set(stems[:k]) and bool(method.builds_on) == bool(k)
    assert "Start here" in visit(stems[0]).text
    page = visit("lagrangian_svr")
    labels = [link.proto.label for link in page.app.get("page_link")]
    assert "Learn first" in page.text
    assert labels == ["Ridge and lasso", "Logistic regression and SVM"]
