"""Pictures from files: labelled ones for a script, and unlabelled ones to classify."""

import io
import os
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_number
from regcore.images import reading, zips
from regcore.images.pictures import resized
from regcore.tables.table import check_bytes


def read_pictures(
    path_or_bytes: str | os.PathLike[str] | bytes, *, side: int = 48
) -> tuple[Array, Array, tuple[str, ...]]:
    """Read labelled pictures as the app does, ready for `TwoStageImageClassifier`.

    Damaged pictures, exact copies and classes of under 4 are left out. Past 2,000 pictures, the
    largest classes are thinned.

    Parameters
    ----------
    path_or_bytes : path or bytes
        A zip with one folder of JPEG or PNG files for each class, or an .npz of images and labels.
    side : int, default=48
        Each picture is stretched to a square of this many pixels, by way of one of 96.

    Returns
    -------
    X : ndarray of shape (n, side, side, 3), uint8
    y : ndarray of shape (n,)
        Each picture's place in `classes`.
    classes : tuple of str

    Examples
    --------
    >>> file, images = io.BytesIO(), np.random.default_rng(0).random((8, 20, 30))
    >>> np.savez(file, images=images, labels=["cat", "dog"] * 4)
    >>> X, y, classes = read_pictures(file.getvalue(), side=32)
    >>> X.shape, classes
    ((8, 32, 32, 3), ('cat', 'dog'))
    """
    check_number("side", side, at_least=1, at_most=512, integer=True)
    data = path_or_bytes
    if not isinstance(data, bytes):
        check_bytes(Path(data).stat().st_size)
        data = Path(data).read_bytes()
    album = reading.read_album(data)
    return resized(album.pictures, side), album.labels, album.classes


@dataclass(frozen=True)
class Batch:
    """Unlabelled pictures with their file names, and the (name, reason) of each file left out."""

    pictures: Array
    names: tuple[str, ...]
    skipped: tuple[tuple[str, str], ...]


def read_batch(data: bytes) -> Batch:
    """Every JPEG or PNG in a zip, in any folders, under the limits of `read_album`."""
    check_bytes(len(data))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _unpacked(archive)
    except (*zips.DAMAGE, UnicodeDecodeError) as error:
        raise InputError("It is not a zip file, or it is damaged. Zip it again.") from error


def _unpacked(archive: ZipFile) -> Batch:
    files, strays = zips.without_strays(zips.checked_files(archive))
    if len(files) > reading.MAX_PICTURES:
        raise InputError(
            f"It holds {len(files):,} pictures; the limit is {reading.MAX_PICTURES:,}. Zip fewer."
        )
    pictures, unread = zips.decoded(archive, files)
    if not pictures:
        raise InputError("It holds no JPEG or PNG picture that can be read. Zip some.")
    names = tuple(zips.name_of(files[place]) for place in pictures)
    return Batch(np.stack(list(pictures.values())), names, (*strays, *unread))
