"""The pictures in a zip. Limits are checked before anything is unpacked."""

import zlib
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.images.photos import pixels_to_decode, read_picture

MAX_FILES = 50_000
MAX_UNPACKED_BYTES, MAX_FILE_BYTES, MAX_DECODED_PIXELS = 10**9, 10**8, 2 * 10**9
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError)

_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif", ".png")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800

Skipped = list[tuple[str, str]]  # each file's name, and why it was left out


def checked_files(archive: ZipFile) -> list[ZipInfo]:
    files = [file for file in archive.infolist() if not name_of(file).endswith("/")]
    if len(files) > MAX_FILES:
        raise InputError(f"It holds {len(files):,} files; the limit is {MAX_FILES:,}. Zip fewer.")
    check_unpacked(files, MAX_UNPACKED_BYTES)
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise InputError("It is protected by a password. Zip the folders again without one.")
    # zipfile unpacks the other methods without a bound, whatever size a file declares.
    if any(file.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for file in files):
        raise InputError("It uses an unusual compression. Zip it again with the usual settings.")
    return files


def check_unpacked(files: list[ZipInfo], limit: int) -> None:
    if (size := sum(file.file_size for file in files)) > limit:
        raise InputError(
            f"It would unpack to {size / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f} MB. "
            "Use fewer or smaller pictures."
        )


def without_strays(files: list[ZipInfo]) -> tuple[list[ZipInfo], Skipped]:
    """The files worth opening, in order of name, and the others."""
    files = sorted(files, key=name_of)
    skipped = [(name_of(file), why) for file in files if (why := _stray(file))]
    return [file for file in files if not _stray(file)], skipped


def decoded(archive: ZipFile, files: list[ZipInfo]) -> tuple[dict[int, Array], Skipped]:
    """The pictures by their place in `files`, and the files that could not be read."""
    total = 0
    for file in files:
        # Whatever is wrong with a file is reported when it is read, below.
        with suppress(InputError, *DAMAGE), archive.open(file) as stream:
            total += pixels_to_decode(stream)
    if total > MAX_DECODED_PIXELS:
        raise InputError(
            f"Its pictures have {total / 1e6:,.0f} megapixels to decode; the limit is "
            f"{MAX_DECODED_PIXELS / 1e6:,.0f}. Use fewer or smaller pictures."
        )

    pictures, skipped = {}, []
    for place, file in enumerate(files):
        try:
            with archive.open(file) as stream:
                pictures[place] = read_picture(stream.read(file.file_size))
        except InputError as error:
            skipped.append((name_of(file), str(error)))
        except DAMAGE:
            skipped.append((name_of(file), "It could not be unpacked. Zip it again."))
    return pictures, skipped


def name_of(file: ZipInfo) -> str:
    name = file.filename
    if not file.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


def _stray(file: ZipInfo) -> str:
    """Why a file is not worth opening, if it is not."""
    name = name_of(file)
    if any(part.startswith(".") or part == "__MACOSX" for part in name.split("/")):
        return "It is a hidden or system file."
    if not name.lower().endswith(_ENDINGS):
        return "It is not a JPEG or PNG picture."
    if file.file_size > MAX_FILE_BYTES:
        return f"It is larger than {MAX_FILE_BYTES / 1e6:.0f} MB."
    return ""
