import io
import sys
from importlib.metadata import version

import pytest

import regcore
from regcore import _cli
from regcore.claims import command


def printed_by(monkeypatch, *arguments):
    """What `reglab` writes to a file on Windows."""
    log = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", log)
    monkeypatch.setattr(sys, "argv", ["reglab", *arguments])
    _cli.main()
    return log.buffer.getvalue().decode()


def test_the_command_the_package_and_its_metadata_give_one_version(monkeypatch):
    assert printed_by(monkeypatch, "--version").split() == ["reglab", regcore.__version__]
    assert version("regression-lab") == regcore.__version__


def test_claims_print_greek_letters_where_the_console_has_none(monkeypatch):
    monkeypatch.setattr(command, "_run", lambda options: print("ε and χ²"))
    with pytest.raises(SystemExit, match="0"):
        printed_by(monkeypatch, "claims")
    assert sys.stdout.buffer.getvalue().decode().strip() == "ε and χ²"
