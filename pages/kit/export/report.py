"""A report in one HTML file, with no scripts. The browser puts the pictures in as it saves it."""

from collections.abc import Mapping
from datetime import date
from html import escape

import pandas as pd

from pages.kit.server import bridge
from pages.kit.server.assets import WEB
from pages.kit.server.run import RUN
from regcore import Table
from regcore.tables.table import counted, listed

_STYLE = "".join(
    (WEB / name).read_text("utf-8") for name in ("palette.css", "readouts.css", "report/report.css")
)
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def report_button(tables: Mapping[str, pd.DataFrame], about: str, script: str) -> None:
    """The button. The report holds what is above the tabs, then `tables` and the script."""
    page = RUN.get().page
    props = {"html": _report(tables, about, script), "name": f"{page}_report.html"}
    bridge.mount("report", page, props, width="content")


def _report(tables: Mapping[str, pd.DataFrame], about: str, script: str) -> str:
    run = RUN.get()
    method, data = run.method, run.upload.name if run.upload else run.data_label
    settings = pd.DataFrame(run.record.settings.items(), columns=["Control", "Value"])
    sections = {
        "Results": "".join(run.record.readouts),
        **{label: _table(table) for label, table in tables.items()},
        "Settings": _table(settings),
        "How the file was read": _reading(),
        "The downloaded tables": about and f"<p>{escape(about)}</p>",
        "To repeat it": f"<pre>{escape(script)}</pre>",
    }
    body = "".join(f"<h2>{escape(name)}</h2>{html}" for name, html in sections.items() if html)
    return (
        "<!doctype html><html lang='en'><meta charset='utf-8'>"
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        "<meta name='viewport' content='width=device-width'>"
        f"<title>{escape(method.title)}: {escape(data)}</title><style>{_STYLE}</style>"
        f"<body class='stApp'><main><h1>{escape(method.title)}</h1>"
        f"<p class='rl-caption'>Data: {escape(data)}. Regression Lab, {date.today()}.</p>"
        f"<!--pictures-->{body}</main></body></html>"
    )


def _reading() -> str:
    upload = RUN.get().upload
    if not upload or not isinstance(upload.content, Table):
        return ""
    notes = list(upload.content.notes)
    if rows := upload.left_out:
        notes.append(f"You left out {counted(len(rows), 'row')}: {listed(rows, 100)}.")
    return f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in notes)}</ul>"


def _table(table: pd.DataFrame) -> str:
    return table.to_html(index=False, border=0, na_rep="", float_format="{:.10g}".format)
