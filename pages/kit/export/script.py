"""A script that gives the numbers on screen again. It calls the library as the page did."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

import regcore
from pages.kit.data.uploads import Upload
from pages.kit.display.readout import caption
from pages.kit.export.buttons import download_file
from pages.kit.export.code import Code
from pages.kit.server.run import RUN
from regcore.compare.lineup import LINEUP
from regcore.tables.writing import spreadsheet_csv

_PRINT_ANY_TEXT = [
    'if hasattr(sys.stdout, "reconfigure"):  # so that Greek letters print on Windows too',
    '    sys.stdout.reconfigure(encoding="utf-8")',
    "",
]


@dataclass(frozen=True)
class DataFile:
    """Data that a script needs and the visitor does not have: generated, or edited on the page."""

    name: str
    build: Callable[[], bytes]

    @classmethod
    def table(cls, build: Callable[[], pd.DataFrame], name: str = "data.csv") -> "DataFile":
        """Keep its column names simple: one that looks like a formula would gain an apostrophe."""
        return cls(name, lambda: spreadsheet_csv(build()))


@dataclass(frozen=True)
class Script:
    """The page's part of the script. Write anything from a user's file into it with `!r`.

    It starts with `PATH`, the data file: `data`, or else the upload or the sample. If that is a
    table, `table` holds it as the page read it, and `frame` its rows in use. Next come `given`,
    which may hold estimators, and `design`, if `columns` has arguments for `prepare`; the visitor's
    roles join them. After `lines`, each of `results` that is on screen is printed, by an expression
    under its key. A page's cross-validation follows by itself, and `last` ends the script.

    `uses` lists the functions and classes that these call. One of a page's own is copied in, as
    it is written there, so anything longer than a line belongs in such a function. Its annotations
    are copied too: write `np.ndarray`, not `Array`.
    """

    results: Mapping[str, str]
    lines: Sequence[str] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, Any] | None = None
    uses: Sequence[Any] = ()
    data: DataFile | None = None
    last: Sequence[str] = ()

    def text(self) -> str:
        code = Code()
        for thing in self.uses:
            code.name_of(thing)
        body = self._reading(code)
        body += [f"{name} = {code.written(value)}" for name, value in self.given.items()]
        if self.columns:
            body += [
                f"columns = {code.written(self._with_roles(self.columns))}",
                f"design = {code.name_of(regcore.prepare)}(frame, **columns)",
            ]
        results = dict(self.results)
        body += [*self.lines, *([] if self.data else self._validation(code, results)), ""]
        body += [*_printed(results), *self.last]
        head = ['"""Reproduces the numbers shown in Regression Lab."""', "", "import sys", ""]
        imports = code.imports("\n".join([*code.functions, *body]))
        functions = [f"\n{source}\n" for source in code.functions]
        return "\n".join([*head, *imports, "", *_PRINT_ANY_TEXT, *functions, *body, ""])

    def file(self) -> DataFile | None:
        """The file to offer with the script; None if it reads the visitor's own."""
        run = RUN.get()
        if self.data:
            return self.data
        if upload := run.upload:
            pasted = not PurePath(upload.name).suffix
            return DataFile("pasted.txt", lambda: upload.data) if pasted else None
        return DataFile.table(lambda: run.table.frame, f"{run.data_set}.csv")

    def _reading(self, code: Code) -> list[str]:
        run, file = RUN.get(), self.file()
        lines = [f"PATH = {file.name if file else run.upload.name!r}"]
        if not (self.data.name.endswith(".csv") if self.data else run.table):
            return lines
        return lines + reading_lines(code, None if self.data else run.upload)

    def _with_roles(self, columns: Mapping[str, Any]) -> Mapping[str, Any]:
        upload = None if self.data else RUN.get().upload
        return {**columns, "roles": upload.roles} if upload and upload.roles else columns

    def _validation(self, code: Code, results: dict[str, str]) -> list[str]:
        if not (validation := RUN.get().record.validation):
            return []
        # A comparison takes each entry once, so a model that shares one needs a further call.
        calls: dict[str, dict[str, Any]] = {}
        design, name = validation.design, "errors"
        for model, settings in validation.settings.items():
            entry, unit = model.entry, "100 * " if design.classes else ""
            if entry.key in calls.get(name, ()):
                name = f"{model.key}_errors"
            given = settings if entry in LINEUP else entry.build(**settings)
            calls.setdefault(name, {})[entry.key] = given
            results[f"validated.{model.key}"] = f"{unit}{name}[{entry.key!r}]"
        again = [] if design.arguments == self.columns else [self._with_roles(design.arguments)]
        folds = f"n_folds={validation.n_folds}, seed={validation.seed}"
        compare = code.name_of(regcore.compare_methods)
        lines = ["", *(f"columns = {code.written(columns)}" for columns in again)]
        for name, methods in calls.items():
            lines += [
                f"methods = {code.written(methods)}",
                f"compared = {compare}(frame, methods=methods, {folds}, **columns)",
                f'{name} = compared.set_index("key")["error"]',
            ]
        return lines


def reading_lines(code: Code, upload: Upload | None) -> list[str]:
    """The lines that read `PATH` into `table` and `frame`, with the visitor's corrections."""
    keywords = "".join(f", {k}={v!r}" for k, v in (upload.overrides if upload else {}).items())
    lines = [f"table = {code.name_of(regcore.read_table)}(PATH{keywords})", "frame = table.frame"]
    if upload and upload.left_out:
        rows = f"[row - 1 for row in {list(upload.left_out)}]"
        lines.append(f"frame = frame.drop(index={rows})  # the rows that you left out")
    return lines


def show_script(script: Script) -> None:
    """The script, and buttons for it and for its data."""
    text, file = script.text(), script.file()
    with st.container(horizontal=True):
        download_file(f"{RUN.get().page}_script.py", "Python script", text.encode)
        if file:
            download_file(file.name, "Its data", file.build)
    data = file.name if file else RUN.get().upload.name
    caption(f"Run it in the folder that holds {data}, with Regression Lab installed.")
    st.code(text, language="python", wrap_lines=True)


def variable_of(key: str) -> str:
    """The name under which a script holds the result with this key."""
    return key.replace(".", "_")


def _printed(results: Mapping[str, str]) -> list[str]:
    record, lines = RUN.get().record, []
    shown = {key: formula for key, formula in results.items() if key in record.results}
    for key, formula in shown.items():
        lines.append(f"{variable_of(key)} = {formula}")
    for key in filter(record.labels.__contains__, shown):
        error = f", '±', {variable_of(f'{key}.error')}" if f"{key}.error" in shown else ""
        lines.append(f"print({record.labels[key] + ':'!r}, {variable_of(key)}{error})")
    return lines
