"""The frame of the Mathematics tab."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from pages.kit.server.output import at_rest, send_formula


@dataclass(frozen=True, kw_only=True)
class Background:
    """What stands beside a method's formulas, as Markdown, for one who knows least squares."""

    symbols: Mapping[str, str]  # TeX: what it does, in plain words
    use: str
    avoid: str
    source: str
    ours: str  # what is reconstructed or added


@at_rest
def prose(markdown: str) -> None:
    """A paragraph, with any TeX between dollar signs. Pass a user's text through `code`."""
    st.markdown(markdown)


def formula(tex: str) -> None:
    """A formula on a line of its own. Its numbers follow a drag."""
    send_formula(tex)


@contextmanager
def mathematics(background: Background) -> Iterator[None]:
    """Draw the objective and its current terms in here. The background follows them."""
    yield
    rows = "\n".join(f"| ${symbol}$ | {words} |" for symbol, words in background.symbols.items())
    prose(
        f"| Symbol | What it does |\n| --- | --- |\n{rows}\n\n"
        f"**Use it** {background.use}\n\n"
        f"**Do not use it** {background.avoid}\n\n"
        f"**Source.** {background.source}\n\n"
        f"**What is ours.** {background.ours}"
    )
