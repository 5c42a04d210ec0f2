"""Every verdict on one screen."""

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape

import streamlit as st

from pages import kit
from pages.kit.server.run import RUN
from pages.kit.teaching.claims import badge
from pages.methods import BY_STEM
from regcore.claims.record import Record
from regcore.claims.rules import Verdict

_VERDICTS: tuple[Verdict, ...] = ("holds", "partly", "not reproduced")


def show_tally(records: Iterable[Record]) -> None:
    counts = Counter(claim.ruling.verdict for record in records for claim in record.claims)
    badges = "".join(badge(verdict, counts[verdict]) for verdict in _VERDICTS)
    st.html(f"<p class='rl-tally'>{badges}</p>")


def show_cards(records: Mapping[str, Record]) -> None:
    with st.container(horizontal=True, key="rl-verdicts"):
        for stem, record in records.items():
            with st.container():
                st.button(
                    f"**{BY_STEM[stem].title}**{' †' * bool(record.stand_ins)} →",
                    key=f"claims.open-{stem}",
                    type="tertiary",
                    on_click=RUN.get().scene.requested.update,
                    args=({"paper": stem},),
                )
                # A line is a flex box, which would space out the underlined terms of bare text.
                lines = "".join(
                    f"<li><span>{escape(claim.headline)}</span> {badge(claim.ruling.verdict)}</li>"
                    for claim in record.claims
                )
                st.html(f"<ul class='rl-claim-list'>{lines}</ul>")
    kit.caption(
        "† Some data stand in for the paper's. Our copies of the papers have lost their formulas, "
        "so each method is rebuilt from its prose. “Not reproduced” does not mean false."
    )
