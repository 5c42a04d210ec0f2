"""Albums from a zip of class folders or an .npz."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from zipfile import ZipFile, ZipInfo

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.images import zips
from regcore.images.npz import StoredPictures
from regcore.images.pictures import Album
from regcore.images.zips import Skipped, name_of
from regcore.tables.table import MAX_BYTES, check_bytes

MAX_PICTURES, MAX_CLASSES, MIN_PER_CLASS = 2000, 50, 4

_SPLIT_FOLDERS = {"train", "training", "test", "testing", "val", "valid", "validation"}
_LAYOUT = "Put the JPEG or PNG pictures of each class in a folder of its own, and zip the folders."


def read_album(data: bytes) -> Album:
    """Read either kind of file. The album's `notes` and `skipped` say what was done to it."""
    check_bytes(len(data))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            files = zips.checked_files(archive)
            if files and all(file.filename.endswith(".npy") for file in files):
                # Arrays are held whole, and pictures one by one.
                zips.check_unpacked(files, MAX_BYTES)
                return _from_arrays(archive)
            return _from_folders(archive, files)
    except (*zips.DAMAGE, UnicodeDecodeError) as error:
        raise InputError(f"It is not a zip or .npz file, or it is damaged. {_LAYOUT}") from error


def _from_arrays(archive: ZipFile) -> Album:
    stored = StoredPictures(archive)
    rows, notes = _sampled(stored.labels)
    names = [f"picture {row + 1}" for row in rows]
    album = _album(stored.pictures(rows), stored.labels[rows], names, [])
    return replace(album, notes=(*stored.notes, *notes))


def _from_folders(archive: ZipFile, files: list[ZipInfo]) -> Album:
    files, skipped = zips.without_strays(files)
    classes = _classes([name_of(file) for file in files])
    skipped += [
        (name_of(file), "It is not in a class's folder.")
        for file, label in zip(files, classes, strict=True)
        if not label
    ]
    filed = np.flatnonzero(classes != "")
    chosen, notes = _sampled(classes[filed])

    rows = filed[chosen]
    pictures, unread = zips.decoded(archive, [files[row] for row in rows])
    rows = rows[list(pictures)]
    names = [name_of(files[row]) for row in rows]
    album = _album(list(pictures.values()), classes[rows], names, skipped + unread)
    return replace(album, notes=tuple(notes))


def _classes(names: list[str]) -> Array:
    """Each path's first folder below those that all share, ignoring train and test folders."""
    folders = _without_splits([[part for part in name.split("/")[:-1] if part] for name in names])
    # A picture that lies beside the classes' folders does not make its own folder a class.
    parents = {tuple(path[:depth]) for path in folders for depth in range(len(path))}
    innermost = [path for path in folders if path and tuple(path) not in parents]
    differ = [len(set(level)) > 1 for level in zip(*innermost, strict=False)]
    shared = differ.index(True) if any(differ) else max(0, len(differ) - 1)
    return np.array([path[shared] if len(path) > shared else "" for path in folders], str)


def _without_splits(paths: list[list[str]]) -> list[list[str]]:
    """A folder called "train" is a class if it holds pictures, as other classes at its depth do."""
    class_depths = {len(path) for path in paths if path and path[-1].lower() not in _SPLIT_FOLDERS}
    return [
        [
            part
            for depth, part in enumerate(path, start=1)
            if part.lower() not in _SPLIT_FOLDERS or (depth == len(path) and depth in class_depths)
        ]
        for path in paths
    ]


def _sampled(labels: Array) -> tuple[Array, list[str]]:
    """The rows to read: all, or the same most from each class, evenly spread."""
    classes, counts = np.unique(labels, return_counts=True)
    if (n_classes := np.sum(counts >= MIN_PER_CLASS)) > MAX_CLASSES:
        raise InputError(f"It has {n_classes:,} classes; the limit is {MAX_CLASSES}. Use fewer.")
    if len(labels) <= MAX_PICTURES:
        return np.arange(len(labels)), []
    if len(classes) * MIN_PER_CLASS > MAX_PICTURES:
        raise InputError(
            f"It has {len(classes):,} different labels, nearly one for each picture. "
            f"Give {MIN_PER_CLASS} or more pictures the same label."
        )
    most = max(n for n in range(MAX_PICTURES) if np.minimum(counts, n).sum() <= MAX_PICTURES)
    members = (np.flatnonzero(labels == label) for label in classes)
    spread = [own[np.linspace(0, len(own) - 1, min(len(own), most)).astype(int)] for own in members]
    rows = np.sort(np.concatenate(spread))
    return rows, [f"Of {len(labels):,} pictures {len(rows):,} were read, at most {most} a class."]


def _album(
    pictures: Sequence[Array] | Array, labels: Array, names: list[str], skipped: Skipped
) -> Album:
    """Leave out copies, which would leak from training into testing, and classes too small."""
    first: dict[bytes, int] = {}
    for row, picture in enumerate(pictures):
        if (original := first.setdefault(picture.tobytes(), row)) != row:
            skipped.append((names[row], f"It is a copy of {names[original]}."))
    counts = Counter(labels[row] for row in first.values())
    rows = [row for row in first.values() if counts[labels[row]] >= MIN_PER_CLASS]
    skipped += [
        (names[row], f"Its class has fewer than {MIN_PER_CLASS} pictures.")
        for row in first.values()
        if counts[labels[row]] < MIN_PER_CLASS
    ]
    classes, codes = np.unique(labels[rows], return_inverse=True)
    if len(classes) < 2:
        reasons = Counter(why for _, why in skipped if "system file" not in why).most_common(1)
        hint = "".join(f" Of the files left out, the commonest cause: {why}" for why, _ in reasons)
        raise InputError(
            f"It needs two or more classes with {MIN_PER_CLASS} or more different pictures each, "
            f"and has {len(classes)}.{hint} {_LAYOUT}"
        )
    return Album(
        np.stack([pictures[row] for row in rows]),
        codes,
        tuple(map(str, classes)),
        tuple(names[row] for row in rows),
        skipped=tuple(skipped),
    )
