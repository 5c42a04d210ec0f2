import json
import re
from pathlib import Path

import pytest

from regcore.claims import command
from tests.released import interface
from tests.visitor import NUMBER

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_bytes())

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def run(program):
    exec(compile(program.read_bytes(), program, "exec"), {"__name__": "__main__"})


def numbers_of(text):
    return [float(number) for number in re.findall(NUMBER, text)]


@pytest.mark.parametrize("folder", sorted(HERE.glob("scripts/*")), ids=lambda path: path.name)
def test_a_downloaded_script_prints_what_it_did(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    run(folder / "script.txt")
    printed, released = capsys.readouterr().out, (folder / "printed.txt").read_text("utf-8")
    assert re.sub(NUMBER, "", printed) == re.sub(NUMBER, "", released)
    assert numbers_of(printed) == pytest.approx(numbers_of(released), rel=1e-4)


def test_the_manuals_examples_still_run(capsys):
    run(HERE / "library_examples.txt")
    assert "slope 1.94 ± 0.09" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "released"), RELEASED["signatures"].items())
def test_a_signature_only_gains_optional_parameters(name, released):
    now = interface.signatures()[name]
    by_place = [parameter for parameter in released if parameter[0] != "*"]
    assert now[: len(by_place)] == by_place
    assert set(released) <= set(now)
    assert all("=" in parameter for parameter in set(now) - set(released))


def test_results_keep_their_attributes():
    now = interface.attributes()
    for name, released in RELEASED["attributes"].items():
        assert set(released) <= set(now[name]), name


def test_the_claims_command_keeps_its_flags(capsys):
    with pytest.raises(SystemExit):
        command.main(["--help"])
    flags = set(re.findall(r"--\w+", capsys.readouterr().out))
    assert flags >= {"--data", "--paper", "--out", "--fresh", "--jobs", "--scheduler"}
