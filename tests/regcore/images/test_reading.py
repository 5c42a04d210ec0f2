import io
import zipfile
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFile

from regcore import InputError
from regcore.base.paths import SAMPLE_DATA
from regcore.images import photos, reading, zips
from regcore.images.datasets import drawings
from regcore.images.photos import read_picture
from regcore.images.reading import read_album

PIXELS = np.random.default_rng(0).integers(0, 256, (8, 10, 12, 3), np.uint8)
LABELS = np.arange(8) % 2


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def folders(*names, each=4):
    shades = count()
    return {
        f"{name}/{number}.png": saved(Image.new("L", (9, 7), next(shades)))
        for name in names
        for number in range(each)
    }


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def npz(**arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def test_a_large_phone_picture_is_turned_upright():
    lying = Image.new("RGB", (4032, 3024), "blue")
    lying.paste("red", (0, 0, 2016, 3024))
    exif = Image.Exif()
    exif[0x0112] = 6  # turn clockwise, so that the left becomes the top
    picture = read_picture(saved(lying, "JPEG", exif=exif))
    assert picture.shape == (96, 96, 3)
    assert picture[[5, 5, 90, 90], [5, 90, 5, 90]].argmax(axis=1).tolist() == [0, 0, 2, 2]


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("L", 100, "JPEG", {"progressive": True}, (100, 100, 100)),
        ("1", 1, "PNG", {}, (255, 255, 255)),
        ("I;16", 100 * 257, "PNG", {}, (100, 100, 100)),
        ("CMYK", (255, 0, 0, 0), "JPEG", {}, (0, 255, 255)),
        ("RGBA", (255, 0, 0, 128), "PNG", {}, (255, 127, 127)),
        ("LA", (0, 0), "PNG", {}, (255, 255, 255)),
        ("P", (200, 0, 0), "PNG", {}, (200, 0, 0)),
        ("P", 0, "PNG", {"transparency": 0}, (255, 255, 255)),
        (
            "RGB",
            (0, 200, 0),
            "MPO",
            {"save_all": True, "append_images": [Image.new("RGB", (1, 30))]},
            (0, 200, 0),
        ),
    ],
)
def test_every_colour_mode_is_read(mode, colour, kind, options, expected):
    picture = read_picture(saved(Image.new(mode, (1, 30), colour), kind, **options))
    assert picture[48, 48].tolist() == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    "names",
    [
        ("cat", "dog"),
        ("pets/all/cat", "pets/all/dog"),
        ("pets/train/cat", "pets/train/dog", "pets/test/cat", "pets/test/dog"),
        ("cat/2023", "cat/2024", "dog/2023", "dog/2024"),
        ("pets\\cat", "pets\\dog"),
    ],
)
def test_classes_come_from_the_folders(names):
    album = read_album(zipped(folders(*names)))
    assert album.classes == ("cat", "dog") and len(album.labels) == 4 * len(names)
    assert all(album.classes[c] in name for c, name in zip(album.labels, album.names, strict=True))


def test_names_from_a_mac_keep_their_letters():
    data = zipped(folders("cafXX", "dog")).replace(b"cafXX", "café".encode())
    assert read_album(data).classes == ("café", "dog")


def test_stray_files_are_skipped_and_listed():
    good = folders("pets/cat", "pets/dog")
    other = saved(Image.fromarray(PIXELS[0]))
    strays = {
        "__MACOSX/pets/cat/._0.png": (b"x", "system"),
        "pets/.DS_Store": (b"x", "system"),
        "pets/cat/IMG_1.HEIC": (b"x", "not a JPEG"),
        "pets/cat/text.jpg": (b"hello", "not a JPEG"),
        "pets/cat/half.png": (other[:200], "cut short"),
        "pets/cover.png": (other, "not in a class"),
        "pets/dog/again.png": (good["pets/cat/0.png"], "copy of pets/cat/0.png"),
        "pets/fish/only.png": (other, "fewer than 4"),
    }
    album = read_album(zipped(good | {"pets/": b""} | {n: d for n, (d, _) in strays.items()}))
    assert album.names == tuple(good)
    reasons = dict(album.skipped)
    assert reasons.keys() == strays.keys()
    assert all(why in reasons[name] for name, (_, why) in strays.items())


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_FILES", "8 files"),
        ("MAX_UNPACKED_BYTES", "unpack"),
        ("MAX_DECODED_PIXELS", "megapixels"),
        ("MAX_CLASSES", "2 classes"),
        ("MAX_FILE_BYTES", "larger than"),
        ("MAX_PNG_PIXELS", "smaller copy"),
    ],
)
def test_limits_are_checked_before_any_picture_is_decoded(monkeypatch, limit, message):
    data = zipped(folders("cat", "dog"))
    (owner,) = (module for module in (photos, reading, zips) if hasattr(module, limit))
    monkeypatch.setattr(owner, limit, 1)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("decoded"))
    with pytest.raises(InputError, match=message):
        read_album(data)


def test_a_large_collection_is_sampled_from_its_largest_classes(monkeypatch):
    monkeypatch.setattr(reading, "MAX_PICTURES", 15)
    album = read_album(
        npz(images=np.arange(44, dtype=np.uint8)[:, None, None], labels=[0] * 40 + [1] * 4)
    )
    assert np.bincount(album.labels).tolist() == [11, 4]
    assert "Of 44 pictures 15 were read" in album.notes[-1]


@pytest.mark.parametrize(
    "arrays",
    [
        {"images": PIXELS, "labels": LABELS, "ids": np.arange(8)},
        {"arr_0": PIXELS / 255, "arr_1": LABELS.astype(float)},
        {"X": PIXELS.astype(float), "y": LABELS[:, None]},
        {"X": PIXELS / 127.5 - 1, "y": LABELS.astype("S1")},
        {"X": PIXELS.transpose(0, 3, 1, 2), "y": LABELS.astype(str)},
        {"x_test": PIXELS[:4], "x_train": PIXELS[4:], "y_train": LABELS[4:], "y_test": LABELS[:4]},
    ],
)
def test_usual_kinds_of_npz_give_the_same_pictures(arrays):
    album = read_album(npz(**arrays))
    assert np.array_equal(album.pictures, PIXELS) and np.array_equal(album.labels, LABELS)
    assert album.classes == ("0", "1")


def test_the_shipped_drawings_read_as_an_upload_and_hold_no_copies():
    album = read_album((SAMPLE_DATA / "drawings.npz").read_bytes())
    assert album.classes == drawings().classes and not album.skipped
    assert np.array_equal(album.pictures, drawings().pictures)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a zip"),
        (zipped({}), "has 0"),
        (zipped(folders("cat")), "has 1"),
        (zipped({"a.png": saved(Image.new("L", (2, 2)))}), "not in a class's folder"),
        (npz(table=np.ones((8, 3))), "no array of shape"),
        (npz(images=PIXELS), "No array has one label"),
        (npz(images=PIXELS, a=LABELS, b=LABELS), "could be the labels"),
        (npz(images=PIXELS, labels=LABELS.astype(object)), "Python objects"),
        (npz(images=PIXELS, labels=LABELS + 0.5), "whole numbers"),
        (npz(images=PIXELS * np.nan, labels=LABELS), "finite"),
        (npz(images=np.ones((8, 5, 5, 7)), labels=LABELS), "got shape"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files_are_refused_with_their_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_album(data)


@pytest.mark.parametrize(
    "whole", [zipped(folders("a", "b")), npz(x=PIXELS, y=LABELS)], ids=["zip", "npz"]
)
@given(st.floats(0, 0.999), st.integers(0, 255))
def test_a_damaged_file_is_read_or_refused(whole, place, byte):
    data = bytearray(whole)
    data[int(place * len(data))] = byte
    try:
        assert len(read_album(bytes(data)).classes) == 2
    except InputError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("parents", [[""], ["all/"], ["train/", "test/"]])
def test_a_class_may_be_called_train(parents):
    names = [parent + name for parent in parents for name in ("car", "bus", "train")]
    album = read_album(zipped(folders(*names)))
    assert album.classes == ("bus", "car", "train") and not album.skipped
