"""Which run is on show: the one that ships, or the visitor's own."""

from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages import kit
from pages.methods import METHODS
from regcore import InputError
from regcore.claims.record import WHOLE_RUN, Record, read_records, shipped_records


def _in_menu_order(records: dict[str, Record]) -> dict[str, Record]:
    known = {method.stem: records[method.stem] for method in METHODS if method.stem in records}
    if not known:
        raise InputError("It holds none of this app's papers. Run reglab claims again.")
    return known


@cache
def _shipped() -> dict[str, Record]:
    return _in_menu_order(shipped_records())


_RUN_FILE = kit.FileKind(
    "claims", ("json",), lambda data: _in_menu_order(read_records(data)), saved=False
)


def chosen_run(top: DeltaGenerator) -> dict[str, Record]:
    """Offer to take a file, and once there is one, put a switch in `top`."""
    with st.container(key="rl-claims-own"):
        st.html("<h2 class='rl-subheading'>Run them yourself</h2>")
        st.markdown(
            "`reglab claims --data DIR` repeats every experiment; `docs/claims.md` says where to "
            f"get the data. Drop the `{WHOLE_RUN}` that it writes here."
        )
        upload = kit.file_slot("Your run", _RUN_FILE)
    if upload:
        with top:
            if kit.choice("run", "Run", {"own": "Yours", "app": "The app's"}) == "own":
                return upload.content
    return _shipped()
