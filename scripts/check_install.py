"""Build the wheel, install it alone in a new environment, and use `reglab` from another folder."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from pages.kit.menu import METHODS
from scripts.browser import MAIN_CHART, ROOT, chromium, serve, trace, visit

_BACKGROUND = "getComputedStyle(document.querySelector('.stApp')).backgroundColor"
_DARK_THEME = "rgb(17, 22, 29)"


def install(folder: Path) -> Path:
    """Go from the checkout through the sdist to an installed wheel; returns its `reglab`."""
    build = [sys.executable, "-m", "build", "--quiet", "--outdir", str(folder), str(ROOT)]
    subprocess.run(build, check=True)
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    wheel = next(folder.glob("*.whl"))
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", wheel], check=True)
    return programs / "reglab"


def check(reglab: Path, folder: Path) -> None:
    with serve([str(reglab)], folder) as address, chromium() as browser:
        page = browser.new_page(color_scheme="dark")
        page.set_default_timeout(120_000)
        visit(page, f"{address}/total_least_squares?data=pearson_york")
        assert trace(page, "York"), "the sample was not fitted"
        assert page.evaluate(_BACKGROUND) == _DARK_THEME, "the theme was not applied"
        for method in METHODS:
            visit(page, f"{address}/{method.stem}")
            assert page.locator(f"{MAIN_CHART}[data-draws]").count(), f"{method.stem} drew nothing"
    installed = next((folder / "env").rglob("regcore/_app/sample_data"))
    samples = [
        sorted(file.name for file in place.iterdir()) for place in (installed, ROOT / "sample_data")
    ]
    assert samples[0] == samples[1], "samples are missing from the wheel"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(install(Path(scratch)), Path(scratch))
    print("The installed wheel serves every page, with its theme and samples.")
