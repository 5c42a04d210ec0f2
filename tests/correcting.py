"""A visitor's trips to Your data, each of which ends on the page where it began."""

from contextlib import contextmanager
from urllib.parse import parse_qsl


@contextmanager
def in_your_data(page):
    stem, link = page.stem, dict(parse_qsl(page.query))
    yield page.go("your_data").app
    page.run().go(stem, **link)


def leave_out(page, rows):
    with in_your_data(page) as app:
        app.text_input("your_data.rows-table").input(rows)
    return page


def upload_of(page, slot="table"):
    return page.app.session_state["visit"].uploads[slot]
