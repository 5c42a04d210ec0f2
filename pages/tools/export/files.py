"""From a link to its interactive file, with no server and no browser."""

from collections.abc import Sequence
from urllib.parse import parse_qsl, urlsplit

from pages.kit.export.interactive import InteractiveFile
from pages.kit.server.frames import restore_pin
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.server.visit import Visit
from pages.kit.teaching.lessons import follow_link, served
from pages.methods import BY_STEM
from regcore import InputError
from regcore.tables.table import listed, quoted


def file_of(link: str, sliders: Sequence[str] = ()) -> InteractiveFile:
    """`link` is a whole address, or `stem?query`."""
    address = urlsplit(link.strip())
    stem = address.path.rstrip("/").rpartition("/")[2]
    if stem not in BY_STEM:
        pages = listed(list(BY_STEM), len(BY_STEM))
        raise InputError(f"{quoted(stem)} is not a method's page. These are: {pages}.")
    parameters = dict(parse_qsl(address.query, keep_blank_values=True))
    if parameters.get("data") == UPLOAD:
        raise InputError("A link holds nothing of your file. Open it in the app, and use Share.")
    visit, scene = Visit(page=stem), Scene()
    follow_link(BY_STEM[stem].lessons, scene, parameters)
    known = [lesson.key for lesson in served(BY_STEM[stem].lessons)]
    if (key := scene.linked.get("lesson")) and key not in known:
        raise InputError(
            f"That page has no lesson {quoted(key)}. It has {listed(known, 20)}. "
            "A lesson of your own needs its folder, as --course DIR."
        )
    if "pin" in scene.linked:
        restore_pin(visit, stem, scene)
    return InteractiveFile(visit, stem, scene, sliders)
