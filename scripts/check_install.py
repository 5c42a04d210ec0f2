"""Install the app as a newcomer would, each time in a new environment, and use it in Chromium.

    python -m scripts.check_install [wheel] [git] [run]

`wheel` builds the working tree. `git` (a git URL) and `run` (`make run` in a clone) take the last
commit.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from pages.methods import METHODS
from regcore import __version__
from scripts.browser import MAIN_CHART, ROOT, chromium, serve, trace, visit

_BACKGROUND = "getComputedStyle(document.querySelector('.stApp')).backgroundColor"
_DARK_THEME = "rgb(17, 22, 29)"


def from_wheel(folder: Path) -> list[str]:
    """From the checkout through the sdist to an installed wheel. Returns what serves the app."""
    build = [sys.executable, "-m", "build", "--quiet", "--outdir", str(folder), str(ROOT)]
    subprocess.run(build, check=True)
    return _installed(folder, str(next(folder.glob("*.whl"))))


def from_git(folder: Path) -> list[str]:
    return _installed(folder, f"git+{ROOT.as_uri()}")


def from_clone(folder: Path) -> list[str]:
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    # The make that started this would otherwise pass its own environment on.
    for name in ("MAKEFLAGS", "MAKEOVERRIDES", "VENV", "ARGS"):
        os.environ.pop(name, None)
    make = ["make", "-C", str(folder / "clone"), f"PYTHON={sys.executable}"]
    subprocess.run([*make, ".venv/.app"], check=True)  # slower than a server is waited for
    return ["sh", "-c", 'make -C clone run ARGS="$*"', "sh"]


def _installed(folder: Path, source: str) -> list[str]:
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", source], check=True)
    said = subprocess.check_output([programs / "reglab", "--version"], text=True)
    assert said.split() == ["reglab", __version__], said
    installed = next((folder / "env").rglob("regcore/_app/sample_data"))
    assert set(os.listdir(installed)) == set(os.listdir(ROOT / "sample_data")), "samples differ"
    return [str(programs / "reglab")]


def check(command: list[str], folder: Path) -> None:
    with serve(command, folder) as address, chromium() as browser:
        page = browser.new_page(color_scheme="dark")
        page.set_default_timeout(120_000)
        visit(page, f"{address}/total_least_squares?data=pearson_york")
        assert trace(page, "total")["name"] == "York", "the sample was not fitted"
        assert page.evaluate(_BACKGROUND) == _DARK_THEME, "the theme was not applied"
        for method in METHODS:
            visit(page, f"{address}/{method.stem}")
            assert page.locator(f"{MAIN_CHART}[data-draws]").count(), f"{method.stem} drew nothing"
        _check_an_upload(page, address)


def _check_an_upload(page: Page, address: str) -> None:
    """The penguins' mass against their flippers' length, beside NumPy's two slopes."""
    penguins = pd.read_csv(ROOT / "sample_data" / "penguins.csv")
    table = penguins[["species", "flipper length (mm)", "body mass (g)"]]
    x, y = table.iloc[:, 1:].dropna().to_numpy().T
    across, up = np.linalg.eigh(np.cov(x, y)).eigenvectors[:, -1]

    visit(page, f"{address}/total_least_squares?data=upload")
    content = table.to_csv(index=False).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "penguins.csv", "mimeType": "text/csv", "buffer": content}
    )
    slopes = [page.locator(f"[data-result='slope.{key}'] dd") for key in ("total", "ordinary")]
    shown = [float(slope.inner_text().split(" ± ")[0]) for slope in slopes]
    np.testing.assert_allclose(shown, [up / across, np.polyfit(x, y, 1)[0]], atol=0.05)


if __name__ == "__main__":
    ways = {"wheel": from_wheel, "git": from_git, "run": from_clone}
    for way in sys.argv[1:] or ways:
        with tempfile.TemporaryDirectory() as scratch:
            check(ways[way](Path(scratch)), Path(scratch))
        print(f"{way}: every page is served, and an uploaded file gives the right slope.")
