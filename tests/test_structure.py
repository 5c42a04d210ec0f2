import ast
import doctest
import importlib
import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

import regcore
from pages.methods import METHODS

ROOT = Path(__file__).parents[1]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_a_family_imports_only_itself_and_the_base():
    for path in (ROOT / "regcore").glob("*/*.py"):
        allowed = (f"regcore.{path.parent.name}", "regcore.base", "regcore.tables")
        if path.parent.name not in ("base", "tables"):
            allowed += ("regcore.data",)
        if path.parent.name in ("claims", "compare"):  # these sit above the families
            allowed = ("regcore",)
        for name in imports_of(path):
            ours = name.split(".")[0] in ("regcore", "pages", "streamlit")
            assert not ours or name.startswith(allowed), f"{path} imports {name}"


def test_the_kit_imports_no_page():
    for path in (ROOT / "pages" / "kit").rglob("*.py"):
        for name in imports_of(path):
            assert name.startswith("pages.kit") or not name.startswith("pages"), path


def test_pages_leave_the_session_to_the_kit():
    # In a frame there is no session, and Streamlit's stand-in is shared by all visitors.
    for path in (ROOT / "pages").rglob("*.py"):
        assert "kit" in path.parts or "session_state" not in path.read_text("utf-8"), path


def test_only_the_server_room_knows_a_frame_from_a_rerun_or_a_librarys_internals():
    secrets = r"run\.frame\b|get\(\)\.frame\b|streamlit\.runtime|import plotly|_getframe"
    for path in (ROOT / "pages").rglob("*.py"):
        assert path.parent.name == "server" or not re.search(secrets, path.read_text("utf-8")), path


def test_a_method_imports_no_other():
    for path in ROOT.glob("pages/methods/*/*.py"):
        others = (name for name in imports_of(path) if name.startswith("pages.methods"))
        assert all(name.startswith(f"pages.methods.{path.parent.name}") for name in others), path


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.stem)
def test_a_manual_lists_the_declared_link_keys_and_data_sets(method):
    manual = (ROOT / "docs" / "methods" / f"{method.stem}.md").read_text("utf-8")
    listed = set(re.findall(r"`(\w+)`", manual.split("## Link parameters")[1].split("\n## ")[0]))
    declared = [*method.sources, *(each for model in method.models for each in model.parameters)]
    assert {each.key for each in declared} <= listed


def test_every_page_is_in_the_menu_and_has_a_manual():
    stems = {method.stem for method in METHODS}
    assert {path.stem for path in (ROOT / "docs" / "methods").glob("*.md")} == stems
    assert {path.parent.name for path in ROOT.glob("pages/methods/*/lessons")} == stems


def test_the_server_is_private_by_default():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


def test_samples_are_small_and_credited():
    folder = ROOT / "sample_data"
    credits = (folder / "README.md").read_text("utf-8")
    assert sum(path.stat().st_size for path in folder.iterdir()) < 10_000_000
    assert not [p.name for p in folder.iterdir() if p.name not in credits + "README.md"]


@pytest.mark.parametrize("name", regcore.__all__)
def test_docstring_examples_run(name):
    public = getattr(regcore, name)
    names = vars(importlib.import_module(public.__module__))
    assert public.__doc__
    for example in doctest.DocTestFinder().find(public, globs=dict(names)):
        assert not doctest.DocTestRunner().run(example).failed


@pytest.mark.parametrize(
    "manual", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda path: path.stem
)
def test_manuals_have_working_examples_and_links(manual, tmp_path, monkeypatch):
    text = manual.read_text("utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (manual.parent / target).exists(), target
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"(?s)```python\n(.*?)```", text):
        if "pages" not in example:
            exec(example, names)


@pytest.mark.parametrize(
    ("name", "n_tested"), [("streamlit", 1), ("plotly", 1), ("scikit-learn", 2)]
)
def test_libraries_whose_internals_are_used_are_held_to_the_tested_minor_versions(name, n_tested):
    wanted = (ROOT / "requirements.txt").read_text("utf-8")
    major, first, beyond = re.search(rf"(?m)^{name}>=(\d+)\.(\d+),<\1\.(\d+)$", wanted).groups()
    allowed = [f"{major}.{minor}." for minor in range(int(first), int(beyond))]
    assert len(allowed) == n_tested and version(name).startswith(tuple(allowed))
