"""The file that Save work gives: a zip of a visitor's files and JSON. See docs/saved_work.md."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

import regcore
from pages.kit.data.uploads import KINDS, Upload
from pages.kit.server.scene import UPLOAD, Scene
from regcore import InputError, Table
from regcore.images.zips import DAMAGE, checked_files
from regcore.tables.table import MAX_BYTES, quoted

FORMAT, INDEX = 1, "work.json"
MAX_INDEX_BYTES = 20_000_000

Uploads = Mapping[str, Upload]  # by slot
Scenes = Mapping[str, Scene]  # by page


def pack(uploads: Uploads, scenes: Scenes) -> bytes:
    """The files just as they came, how they were read, and every page's settings."""
    files = sorted((each for each in uploads.values() if each.kind.saved), key=lambda u: u.arrived)
    entries = [_file_entry(upload) for upload in files]
    index = {
        "format": FORMAT,
        "saved_with": regcore.__version__,
        "files": entries,
        "pages": {stem: _page_entry(scene, files) for stem, scene in scenes.items()},
    }
    with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        options = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY
        archive.writestr(INDEX, orjson.dumps(index, option=options))
        for upload, entry in zip(files, entries, strict=True):
            archive.writestr(entry["path"], upload.data)
    return zipped.getvalue()


def unpack(data: bytes) -> tuple[dict[str, Upload], dict[str, Scene]]:
    """All that `pack` was given, or an `InputError`."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            index = _index(archive)
            if len({entry["slot"] for entry in index["files"]}) < len(index["files"]):
                raise ValueError("two files share a slot")
            uploads = {entry["slot"]: _upload(archive, entry) for entry in index["files"]}
        return uploads, {stem: _scene(page, uploads) for stem, page in index["pages"].items()}
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError("It is damaged, or was not copied whole. Try another copy.") from error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        why = f"Its {INDEX} is damaged, or names a file that is missing. Try an unedited copy."
        raise InputError(why) from error


def _index(archive: ZipFile) -> dict[str, Any]:
    if INDEX not in archive.namelist():
        raise InputError(
            f"It has no {INDEX}, so it did not come from Save work. "
            "If it holds a table, unzip it and choose the table."
        )
    size = sum(part.file_size for part in archive.infolist() if part.filename != INDEX)
    if size > MAX_BYTES or archive.getinfo(INDEX).file_size > MAX_INDEX_BYTES:
        raise InputError(
            f"Unpacked, it is past the limit of {MAX_BYTES // 10**6} MB of data or "
            f"{MAX_INDEX_BYTES // 10**6} MB of settings. Unzip it and choose the files one by one."
        )
    checked_files(archive)
    index = orjson.loads(_read(archive, INDEX))
    if _checked(index["format"], int) > FORMAT:
        raise InputError(
            f"It was saved by a newer Regression Lab, in format {index['format']}; this one, "
            f"{regcore.__version__}, opens up to format {FORMAT}. Upgrade it, or unzip the file "
            "to get at the data."
        )
    return index


def _read(archive: ZipFile, path: str) -> bytes:
    # With no size given, zipfile would unpack all there is before it looked at the declared one.
    with archive.open(path) as part:
        return part.read(archive.getinfo(path).file_size + 1)


def _file_entry(upload: Upload) -> dict[str, Any]:
    return {
        "slot": upload.kind.slot,
        "name": upload.name,
        "path": f"{upload.kind.slot}/{PureWindowsPath(upload.name).name}",
        "reading": upload.overrides,
        "roles": upload.roles,
        "rows_left_out": upload.left_out,
    }


def _upload(archive: ZipFile, entry: dict[str, Any]) -> Upload:
    name = _checked(entry["name"], str)
    upload = Upload(KINDS[entry["slot"]], name, _read(archive, entry["path"]))
    upload = upload.read(**entry["reading"])
    if upload.content is None:
        raise InputError(f"{quoted(name)} inside it was not read. {upload.problem}")
    if not isinstance(upload.content, Table):
        return upload
    rows = entry["rows_left_out"]
    if not all(1 <= _checked(row, int) <= len(upload.content.frame) for row in rows):
        raise ValueError("no such row")
    upload = replace(upload, roles=_checked(entry["roles"], dict))
    upload = upload.without(rows) if rows else upload
    _ = upload.columns  # refuses an unknown column or role now, while nothing has been replaced
    return upload


def _page_entry(scene: Scene, files: list[Upload]) -> dict[str, Any]:
    settings: dict[str, dict[str, Any]] = {}
    described = next((each.kind.slot for each in files if each.arrived == scene.file), "")
    outdated = scene.file is not None and not described
    for (data, key), value in list(scene.values.items()):
        if _is_setting(value) and not (data == UPLOAD and outdated):
            settings.setdefault(data, {})[key] = value
    points = []
    for (data, context), log in list(scene.edits.items()):
        # A stamp means nothing to another server, so its file's slot stands in for it.
        file = next((each for each in files if context.startswith(each.stamp)), None)
        if log and (file or data != UPLOAD):
            slot, rest = (
                (file.kind.slot, context.removeprefix(file.stamp)) if file else ("", context)
            )
            points.append({"data": data, "slot": slot, "of": rest, "edits": list(log.values())})
    pin = {"pin": scene.pin} if scene.pinned and scene.pin else {}
    return {"file": described, "settings": settings, "link": scene.linked | pin, "points": points}


def _scene(entry: dict[str, Any], uploads: Uploads) -> Scene:
    scene = Scene(linked={key: _checked(text, str) for key, text in entry["link"].items()})
    scene.file = uploads[entry["file"]].arrived if entry["file"] else None
    for data, settings in entry["settings"].items():
        if not all(map(_is_setting, settings.values())):
            raise ValueError("no control holds such a value")
        scene.values |= {(data, key): value for key, value in settings.items()}
    for points in entry["points"]:
        stamp = uploads[points["slot"]].stamp if points["slot"] else ""
        log = {f"saved{k}": _checked(edit, str) for k, edit in enumerate(points["edits"])}
        scene.edits[_checked(points["data"], str), stamp + points["of"]] = log
    return scene


def _is_setting(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(part, str) for part in value)
    return value is None or isinstance(value, str | int | float)


def _checked(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"not {kind.__name__}")
    return value
