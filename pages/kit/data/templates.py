"""A small made-up file, which shows the layout that a method's page takes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pages.kit.export.buttons import download_file
from regcore.tables.writing import spreadsheet_csv


@dataclass(frozen=True)
class Template:
    """`layout` says in a sentence what the file holds."""

    layout: str
    build: Callable[[], bytes]
    ending: str = "csv"

    @classmethod
    def table(cls, layout: str, draw: Callable[[np.random.Generator], pd.DataFrame]) -> "Template":
        def build() -> bytes:
            frame = draw(np.random.default_rng(0))
            return spreadsheet_csv(frame.round(dict.fromkeys(frame.select_dtypes(float), 3)))

        return cls(layout, build)


def template_button(stem: str, template: Template, label: str = "Download a template") -> None:
    download_file(f"{stem}_template.{template.ending}", label, template.build)
