"""The part of the installed plotly.js that draws flat charts: curves, dots, bars and heat maps.

The other three quarters are mostly maps and 3-D, and take longer to set up than a whole page. The
bundle defines each module after those that it needs, and the flat types first, so its beginning
stands on its own. web/plotly.js loads the whole bundle for any type that this part lacks.
"""

import re

FLAT_TYPES = {"scatter", "bar", "box", "heatmap"}
NO_FLAT_PART = "export const types = [];"

_N_FLAT_TYPES = len(FLAT_TYPES) - 1  # the core has scatter
_START = "var Plotly=(()=>{"
_CORE_AND_TYPES = re.compile(r"=([\w$]+\(\));[\w$]+\.register\(\[((?:[\w$]+\(\),?){20,})\]\)")
# Has Chromium compile everything during the download, on another core.
_COMPILE_EARLY = "//# allFunctionsCalledOnLoad"


def flat_part(bundle: str) -> str:
    """A JavaScript module that exports `Plotly` and its `types`: none, for an unfamiliar bundle."""
    ending = _CORE_AND_TYPES.search(bundle)
    if not ending or _START not in bundle:
        return NO_FLAT_PART
    core, types = ending[1], ending[2].split(",")
    first_unwanted = f"var {types[_N_FLAT_TYPES].removesuffix('()')}="
    licences = re.findall(r"(?ms)^/\*.*?\*/", bundle)
    lines = [
        _COMPILE_EARLY,
        *licences,
        bundle.partition(_START)[2].partition(first_unwanted)[0],
        f"export const Plotly = {core};",
        f"const flatTypes = [{','.join(types[:_N_FLAT_TYPES])}];",
        "Plotly.register(flatTypes);",
        'export const types = ["scatter", ...flatTypes.map(({ name }) => name)];',
    ]
    return "\n".join(lines)
