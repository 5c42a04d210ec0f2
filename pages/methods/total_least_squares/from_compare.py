"""Taking over the errors that predicted best in Compare, unless the visitor has typed any."""

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.total_least_squares.declaration import ABSOLUTE, CORRELATION, OFFERED, ORIGIN


def take_compares_errors() -> None:
    """Call it before the controls of the errors are drawn."""
    run = RUN.get()
    if not isinstance(offered := run.scene.requested.pop(OFFERED, None), dict):
        return
    taken = kit.page_memory("errors from Compare", dict[str, float]())
    held = {key: value for (at, key), value in run.scene.values.items() if at == run.data_set}
    typed = {f"sd:{name}": sd for name, sd in offered.items()}
    if any(key in held and held[key] != taken.get(key) for key in typed):
        kit.note("Your typed uncertainties were kept, so the fit is not the one that Compare made.")
        return
    taken.update(typed)
    plain = {f"sd_as:{name}": "sd" for name in offered}
    usual = {"errors": "typed", CORRELATION.key: 0.0, ORIGIN.key: False, ABSOLUTE.key: False}
    run.scene.requested.update(typed | plain | usual)
