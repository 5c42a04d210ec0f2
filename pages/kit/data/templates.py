"""A small made-up file for each method, which shows the layout that its page takes."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from PIL import Image

from pages.kit.export.buttons import download_file
from regcore.images.datasets import shapes
from regcore.tables.writing import spreadsheet_csv


@dataclass(frozen=True)
class Template:
    """`layout` says in a sentence what the file holds."""

    layout: str
    build: Callable[[], bytes]
    ending: str = "csv"


def template_button(stem: str, label: str = "Download a template") -> None:
    """A button for the template of that method's page."""
    template = TEMPLATES[stem]
    download_file(f"{stem}_template.{template.ending}", label, template.build)


def _table(layout: str, draw: Callable[[np.random.Generator], pd.DataFrame]) -> Template:
    def build() -> bytes:
        frame = draw(np.random.default_rng(0))
        return spreadsheet_csv(frame.round(dict.fromkeys(frame.select_dtypes(float), 3)))

    return Template(layout, build)


def _measurements(random: np.random.Generator) -> pd.DataFrame:
    x, x_sd, y_sd = np.arange(1.0, 13), random.uniform(0.1, 0.4, 12), random.uniform(0.2, 0.8, 12)
    seen_x, seen_y = random.normal(x, x_sd), random.normal(1 + 2 * x, y_sd)
    return pd.DataFrame({"x": seen_x, "x_sd": x_sd, "y": seen_y, "y_sd": y_sd})


def _people(random: np.random.Generator) -> pd.DataFrame:
    age = random.integers(20, 81, 2000)
    pressure = random.normal(100 + 0.6 * age, 10).clip(80, 180).astype(int)
    return pd.DataFrame({"age": age, "blood pressure": pressure})


def _curve(random: np.random.Generator) -> pd.DataFrame:
    heat = np.linspace(10, 69, 60)
    rate = random.normal(8 * np.exp(-(((heat - 40) / 14) ** 2)), 0.5) + 2
    return pd.DataFrame({"temperature (°C)": heat, "growth (mm/day)": rate})


def _doses(random: np.random.Generator) -> pd.DataFrame:
    dose, group = np.linspace(0.5, 30, 60), np.resize(["control", "treated"], 60)
    response = random.normal(6 * np.tanh(dose / 12) + 2 * (group == "treated"), 0.6)
    return pd.DataFrame({"dose (mg)": dose, "response": response, "group": group})


def _fruit(random: np.random.Generator) -> pd.DataFrame:
    width = random.normal(np.repeat([7.5, 6.2, 6.9], [30, 30, 15]), 0.6)
    height = random.normal(width * np.repeat([0.92, 1.4, 1.15], [30, 30, 15]), 0.45)
    kind = np.repeat(["apple", "pear", "quince"], [30, 30, 15])
    return pd.DataFrame({"width (cm)": width, "height (cm)": height, "class": kind})


def _grids(random: np.random.Generator) -> pd.DataFrame:
    cells = random.normal(size=(120, 25))
    weights = np.outer([0, 1, 2, 1, 0], [1, 1, 0, -1, -1]).ravel()
    names = [f"r{row}c{column}" for row in range(1, 6) for column in range(1, 6)]
    return pd.DataFrame(cells, columns=names).assign(y=random.normal(cells @ weights, 0.5))


def _batches(random: np.random.Generator) -> pd.DataFrame:
    names = ["heat", "pressure", "time", "stirring", "moisture", "acidity"]
    frame = pd.DataFrame(random.uniform(1, 9, (60, 6)), columns=names)
    target = random.normal(20 + 3 * frame["heat"] - 2 * frame["moisture"], 1)
    target[7::12] += 25
    frame.insert(0, "batch", [f"B{number:02}" for number in range(1, 61)])
    return frame.assign(target=target)


def _counts(random: np.random.Generator) -> pd.DataFrame:
    times = pd.date_range("2024-03-04", periods=14 * 24, freq="h")
    usual = 120 - 80 * np.cos(2 * np.pi * (times.hour - 3) / 24)
    return pd.DataFrame({"time": times, "count": random.poisson(usual)})


def _folders() -> bytes:
    album, file = shapes(per_class=12, side=48), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for label, name in enumerate(album.classes[:3]):
            for number, picture in enumerate(album.pictures[album.labels == label], start=1):
                with archive.open(f"{name}/{number:02}.png", "w") as member:
                    Image.fromarray(picture).save(member, "PNG")
    return file.getvalue()


TEMPLATES = {
    "total_least_squares": _table("x and y, each with its uncertainty (1 sd).", _measurements),
    "private_regression": _table("One line of plain numbers for each person.", _people),
    "lagrangian_svr": _table("An input, then the number to predict.", _curve),
    "svm_duality": _table("Two numbers to regress, and a group to classify.", _doses),
    "twin_svm": _table("Two inputs and a class. A third class can be the Universum.", _fruit),
    "tensor_ridge": _table("A 5 × 5 grid on each line, row by row, then its target.", _grids),
    "self_paced": _table("A name, six inputs and a target, which is wrong five times.", _batches),
    "traffic_boosting": _table("A date and time, and the count for that hour.", _counts),
    "linear_decoder": Template("A zip with a folder of pictures for each class.", _folders, "zip"),
}
