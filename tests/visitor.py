"""A visit to a page, through Streamlit's AppTest."""

import ast
import contextlib
import html
import io
import json
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import cache
from itertools import count
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest
import streamlit as st
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

import regcore
from pages.kit.export.script import variable_of
from pages.kit.server.bridge import as_json
from pages.kit.server.frames import draw_frame
from pages.kit.server.run import Frame
from scripts.client import props_of

# app.py holds a server, which AppTest cannot run, so this stands in its place.
APP = Path(__file__).with_name("entry.py")
NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"
# Each AppTest would read every installed package's metadata again, which is most of its time.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


class Visitor:
    """One visit to a page, without a browser. Every run is checked for a traceback."""

    def __init__(self, stem, **link):
        self.app = AppTest.from_file(APP, default_timeout=180).run()
        self.messages, self.files = count(), {}
        self.go(stem, **link)

    def go(self, stem, **link):
        self.stem = stem
        self.app.switch_page(f"../pages/{stem}.py")
        self.app.query_params = {key: str(value) for key, value in link.items()}
        return self.run()

    def run(self):
        # AppTest cannot press a download button, so note what each would build.
        self.downloads, button = {}, st.download_button

        def noting(label, data, file_name=None, *more, **options):
            self.downloads[file_name] = data
            return button(label, data, file_name, *more, **options)

        with mock.patch.object(st, "download_button", noting):
            self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def set(self, changes=(), *, dragging=False, paused=False, **more):
        """Change controls by key, as the browser does."""
        changes = {**dict(changes), **more}
        hand = {"dragging": dragging, "paused": paused}
        message = {"id": f"test{next(self.messages)}", "changes": changes, **hand}
        self.app.session_state[f"rl-link-{self.stem}"] = {"message": message}
        return self.run()

    def frame(self, changes=(), **more):
        """What the server draws during a drag: charts by name, and readouts."""
        visit, changes = self.app.session_state["visit"], {**dict(changes), **more}
        blank = Frame(patient=True)
        with ThreadPoolExecutor(1) as outside_the_session:
            frame = outside_the_session.submit(
                draw_frame, visit, self.stem, changes, blank
            ).result()
        return frame and json.loads(as_json(frame.shown))

    def upload(self, data, name="data.csv", picker=0):
        if all(slot.label == "New rows" for slot in self.app.file_uploader):
            self.set(data="upload")
        self.files[name] = data.encode() if isinstance(data, str) else data
        self.app.file_uploader[picker].upload(name, self.files[name])
        return self.run()

    def new_rows(self, text):
        slot = next(slot for slot in self.app.file_uploader if slot.label == "New rows")
        slot.upload("new.csv", text.encode())
        return self.run()

    def click(self, key):
        self.app.button(f"{self.stem}.{key}").click()
        return self.run()

    def download(self, name):
        return self.downloads[name]()

    def table(self, name):
        return pd.read_csv(io.BytesIO(self.download(name)))

    def check_script(self):
        """Run the page's script beside its data, and return the results that it gives, by key.

        Each must agree with the page's, to the last digit shown.
        """
        script = self.download(f"{self.stem}_script.py").decode()
        for node in ast.walk(ast.parse(script)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("regcore", "pages")):
                assert node.module == "regcore"
                assert {alias.name for alias in node.names} <= set(regcore.__all__)
        name = ast.literal_eval(re.search(r"(?m)^PATH = (.*)", script)[1])
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            offered = name in self.downloads
            Path(name).write_bytes(self.download(name) if offered else self.files[name])
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(script, names := {"__name__": "__main__"})
        given = {key: names[variable_of(key)] for key in self.results if variable_of(key) in names}
        for key, value in given.items():
            shown = re.findall(NUMBER, self.written[key.removesuffix(".error")].replace("−", "-"))
            digits = shown[key.endswith(".error") and len(shown) > 1] if shown else "0"
            last_place = 10.0 ** Decimal(digits.replace(",", "")).as_tuple().exponent
            assert value == pytest.approx(self.results[key], abs=0.501 * last_place, nan_ok=True), (
                key
            )
        self.printed = output.getvalue().splitlines()
        n_results = sum(" | " in line for line in self.printed)
        assert 0 < n_results == len(given.keys() & self.written.keys())
        return given

    @property
    def results(self):
        """The cards' numbers, by key."""
        return self.app.session_state["visit"].scenes[self.stem].results

    @property
    def written(self):
        """The same, as they are shown."""
        lines = re.findall(r"data-result='(.*?)'><dt>.*?</dt><dd>(.*?)</dd>", self.markup)
        return {key: html.unescape(text) for key, text in lines}

    def trace(self, key, chart="fit"):
        """The first trace that was drawn for the `Who` with this key; None if there is none."""
        return next((t for t in self.charts[chart]["data"] if t.get("meta") == key), None)

    def mounted(self, module):
        """What each browser module of this kind was given, by its key."""
        prefix = f"rl-{module}-(?:main-|wide-)?{self.stem}-?(.*)"
        found = ((re.search(prefix, c.proto.id), c) for c in self.app.get("bidi_component"))
        return {match[1]: props_of(c.proto) for match, c in found if match}

    @property
    def sliders(self):
        return self.mounted("slider")

    @property
    def tabs(self):
        return self.mounted("tabs").get("")

    @property
    def charts(self):
        return {key: props["figure"] for key, props in self.mounted("chart").items()}

    @property
    def query(self):
        return self.mounted("link")[""]["query"]

    @property
    def unused_link(self):
        """Link parameters that no control has taken."""
        return self.app.session_state["visit"].scenes[self.stem].linked

    @property
    def markup(self):
        return " ".join(block.proto.body for block in self.app.main.get("html"))

    @property
    def text(self):
        """The numbers, sentences and notices."""
        bare = re.sub(r"(?s)<style>.*?</style>|<[^>]+>", " ", self.markup)
        return " ".join(html.unescape(bare).split())
