"""A folder for each method, named for its page. Its `declaration.py` puts it in the menu."""

from importlib import import_module
from pathlib import Path

from pages.kit import Method, Site

METHODS: list[Method] = sorted(
    (
        import_module(f"{__name__}.{file.parent.name}.declaration").METHOD
        for file in Path(__file__).parent.glob("*/declaration.py")
    ),
    key=lambda method: (method.from_paper, method.step),  # the foundations come first
)
# Saved work may hold any page's kinds of file, which are known once its modules are loaded.
for method in METHODS:
    import_module(f"{__name__}.{method.stem}.page")
BY_STEM = {method.stem: method for method in METHODS}
SITE = Site(METHODS)
