"""The glossary's entries, and the acronyms on a page that nothing explains."""

import json
import re

from pages.kit.server.assets import WEB

_SOURCE = (WEB / "definitions.js").read_text("utf-8")
ENTRIES = json.loads(_SOURCE.partition("export default")[2].rstrip(";\n"))
# File formats, licences, and the proper names of data sets, libraries and journals
_NAMES = """CSV HTML JPEG PNG SVG MB MIT CC BY US CC0 LTER NYC CO₂ RAND MNIST COVID NumPy TensorLy
OpenDP IsoplotR ODRPACK MATLAB CPRegressor JMLR JRSS NDC XᵀX"""
_ACRONYM = r"(?<![\w`\\])[a-z]?[A-Z][A-Za-z]*[A-Z]\w*"


def spellings(entry):
    return [entry["term"], *entry.get("also", ())]


def acronyms_outside_glossary(text, stem):
    here = [entry for entry in ENTRIES if stem in entry.get("pages", [stem])]
    known = re.findall(_ACRONYM, " ".join([_NAMES, *(" ".join(spellings(e)) for e in here)]))
    prose = re.sub(r"\$[^$]*\$|`[^`]*`", "", text)
    return {word for word in re.findall(_ACRONYM, prose) if word.removesuffix("s") not in known}


def unexplained(page):
    """Those in its sentences, controls, help, tabs and charts."""
    app, words = page.app, [page.text, *(label for _, label in (page.tabs or {}).get("tabs", ()))]
    words += [block.value for block in app.markdown]
    words += [f"{slider['label']} {slider['help']}" for slider in page.sliders.values()]
    for kind in ("selectbox", "multiselect", "button_group", "toggle", "text_input", "button"):
        for control in app.get(kind):
            words += [control.label, control.help or "", *map(str, getattr(control, "options", ()))]
    words += re.findall(r'"(?:name|text|title)": "(.*?)"', json.dumps(page.mounted("chart")))
    return acronyms_outside_glossary(" ".join(words), page.stem)
