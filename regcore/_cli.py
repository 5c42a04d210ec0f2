"""The `reglab` command."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from regcore import __version__
from regcore.base.paths import APP_ROOT

_USAGE = """\
reglab [OPTIONS]    Serve Regression Lab. The options are Streamlit's, listed below.
reglab --course DIR Serve it with a folder of your own lessons as its course.
reglab claims ...   Rerun the papers' experiments. See `reglab claims --help`.
reglab export ...   Write a scene, or a whole course, as HTML. See `reglab export --help`.
reglab --version    Print the version.
"""


def main() -> None:
    """Run a subcommand, or else serve the app, passing every argument on to `streamlit run`."""
    # Windows would write to a file or a pipe in a code page that has no ε.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = sys.argv[1:]
    if "--version" in arguments:
        print(f"reglab {__version__}")
        return
    if arguments[:1] == ["claims"]:
        from regcore.claims import command

        sys.exit(command.main(arguments[1:]))
    if arguments[:1] == ["export"]:
        sys.path.insert(0, str(APP_ROOT))  # as `streamlit run` does, for the app's own package
        sys.exit(import_module("pages.tools.export.command").main(arguments[1:]))

    from streamlit.web.cli import main as streamlit

    if "--help" in arguments:
        print(_USAGE)
    sys.argv = ["streamlit", "run", str(APP_ROOT / "app.py"), *_without_course(arguments)]
    streamlit()


def _without_course(arguments: list[str]) -> list[str]:
    """Streamlit's options. The course's folder reaches the app through the environment."""
    parser = argparse.ArgumentParser("reglab", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", type=Path, metavar="DIR")
    ours, others = parser.parse_known_args(arguments)
    if ours.course:
        if not ours.course.is_dir():
            parser.error(f"there is no folder {ours.course}")
        os.environ["REGLAB_COURSE"] = str(ours.course.resolve())
    return others


if __name__ == "__main__":
    main()
