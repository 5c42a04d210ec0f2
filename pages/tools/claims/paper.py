"""One paper: its protocol, and each claim with its figures, rule, picture and scene."""

import math
from collections.abc import Sequence
from html import escape

import streamlit as st

from pages import kit
from pages.kit.server.output import mount
from pages.kit.teaching.claims import badge
from pages.methods import BY_STEM
from pages.tools.claims.pictures import drawn
from regcore.claims.estimates import Estimate
from regcore.claims.model import Claim, Figure
from regcore.claims.record import Record
from regcore.claims.scenes import SCENES


def show(record: Record) -> None:
    about: dict[str, Sequence[str]] = {
        "Protocol": [record.protocol],
        "Stand-in data": record.stand_ins,
    }
    st.html(f"<h2 class='rl-subheading'>{escape(record.subject)}</h2>{_terms(about)}")
    for number, claim in enumerate(record.claims):
        with st.container(border=True, key=f"rl-claim-{number}"):
            words, picture = st.columns(2, gap="medium")
            with words:
                _show_words(record.paper, claim)
            with picture:
                figure, height = drawn(claim.picture)
                alt = f"{claim.picture.y_title} by {claim.picture.x_title}"
                key = f"{record.paper}-{number}"
                kit.chart(key, figure, alt, title=claim.picture.title, height=height)
                if claim.note:
                    kit.caption(claim.note)
    if record.departures:
        lines = "".join(f"<li>{escape(line)}</li>" for line in record.departures)
        st.html(f"<h2 class='rl-subheading'>Our readings and departures</h2><ul>{lines}</ul>")
    versions = ", ".join(f"{name} {version}" for name, version in record.versions.items())
    kit.caption(
        "Ranges, bands and whiskers are 95% intervals over repeats. Repeats that split the same "
        "data show how much the split matters, not how other data would turn out. "
        f"This run took {record.cpu_seconds:,.0f} s of processor time, with {versions}."
    )
    mount("place", "claims", {})


def _show_words(stem: str, claim: Claim) -> None:
    terms: dict[str, Sequence[str]] = {
        "The paper": [claim.says],
        "The rule": [claim.ruling.rule],
        "We found": [claim.ruling.found],
    }
    st.html(
        f"<h3 class='rl-claim'>{escape(claim.headline)} {badge(claim.ruling.verdict)}</h3>"
        f"{_terms(terms)}{_table(claim.figures)}"
    )
    # A stored run may be another version's, so its own scene serves only for an unknown claim.
    method, scene = BY_STEM[stem], SCENES.get(stem, {}).get(claim.key)
    link = scene.link | {"claim": claim.key} if scene else claim.scene
    st.page_link(method.script, label=f"**Try it** in {method.title} →", query_params=link)


def _terms(terms: dict[str, Sequence[str]]) -> str:
    pairs = (
        f"<dt>{term}</dt><dd>{escape(' '.join(lines))}</dd>"
        for term, lines in terms.items()
        if lines
    )
    return f"<dl class='rl-terms'>{''.join(pairs)}</dl>"


def _table(figures: Sequence[Figure]) -> str:
    columns = {
        "Paper": [escape(_minus(figure.printed)).replace(" ", "&nbsp;") for figure in figures],
        "Ours": [_cell(figure.ours) for figure in figures],
        "Ours, tuned on test data": [_cell(figure.tuned_on_test) for figure in figures],
    }
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    head = "".join(f"<th scope='col'>{title}</th>" for title in ("Figure", *columns))
    rows = "".join(
        f"<tr><th scope='row'>{escape(figure.label + f' ({figure.unit})' * bool(figure.unit))}</th>"
        + "".join(f"<td>{cells[k]}</td>" for cells in columns.values())
        + "</tr>"
        for k, figure in enumerate(figures)
    )
    return f"<table class='rl-figures'><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _minus(printed: str) -> str:
    return f"−{printed[1:]}" if printed.startswith("-") else printed


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    low, high = estimate.interval
    if low == high:
        whole = float(estimate.value).is_integer() and abs(estimate.value) < 1e9
        shown = _minus(f"{estimate.value:z,.0f}") if whole else kit.significant(estimate.value)
        return f"<b>{shown}</b>"
    # All three to the same place: the second digit of the interval's width, or tenths.
    decimals = 1 - math.floor(math.log10(min(abs(high - low), 1)))
    value, start, end = (
        _minus(f"{x:z,.{decimals}f}") if decimals <= 6 else kit.significant(x)
        for x in (estimate.value, low, high)
    )
    return f"<b>{value}</b> <small>{start} to {end}</small>"
