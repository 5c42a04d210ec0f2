"""The frame of the Mathematics tab."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import cleandoc
from string import Template

import streamlit as st

from pages.kit.display.text import tex
from pages.kit.server.output import at_rest, send_formula


@dataclass(frozen=True, kw_only=True)
class Background:
    """What stands beside a method's formulas, as Markdown, for one who knows least squares."""

    symbols: Mapping[str, str]  # TeX: what it does, in plain words
    use: str
    avoid: str
    source: str
    ours: str  # what is reconstructed or added


class _Blanks(Template):
    delimiter = "@"


@at_rest
def prose(markdown: str) -> None:
    """A paragraph, with any TeX between dollar signs. Pass a user's text through `code`."""
    st.markdown(markdown)


def derivation(text: str, digits: int = 4, /, **terms: float | str) -> None:
    """Markdown in which TeX between double dollar signs is a formula on a line of its own.

    `@name` stands for one of `terms`: a number, typeset to `digits`, or text to put there as it is.
    """
    values = {k: v if isinstance(v, str) else tex(v, digits) for k, v in terms.items()}
    for k, piece in enumerate(text.split("$$")):
        if filled := _Blanks(cleandoc(piece)).substitute(values).strip():
            (send_formula if k % 2 else prose)(filled)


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
