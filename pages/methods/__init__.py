"""A folder for each method, named for its page. Its `declaration.py` puts it in the menu."""

import pkgutil
from importlib import import_module

from pages.kit import Method, Site

METHODS: list[Method] = sorted(
    (
        import_module(f"{__name__}.{folder.name}.declaration").METHOD
        for folder in pkgutil.iter_modules(__path__)
    ),
    key=lambda method: method.step,
)
BY_STEM = {method.stem: method for method in METHODS}
SITE = Site(METHODS)
