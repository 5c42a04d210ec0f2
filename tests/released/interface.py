"""The package's public interface as plain data. Run it as a module to print `interface.json`."""

import dataclasses
import inspect
import json
import re

import regcore

_CONTRACT = ("fit", "predict", "score", "transform", "set_callbacks")


def parameters_of(function):
    """As they are written, with `*` before one that must be given by name."""
    written = []
    for parameter in inspect.signature(function).parameters.values():
        kind = {parameter.KEYWORD_ONLY: "*", parameter.VAR_POSITIONAL: "..."}.get(
            parameter.kind, ""
        )
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        written.append(f"{kind}{parameter.name}{default}")
    return written


def signatures():
    """Of each public function, class and method, by its dotted name."""
    found = {}
    for name in regcore.__all__:
        public = getattr(regcore, name)
        if not (inspect.isclass(public) and issubclass(public, Exception)):
            found[name] = parameters_of(public)
        if inspect.isclass(public):
            for attribute, method in inspect.getmembers(public, inspect.isfunction):
                ours = method.__module__.startswith("regcore") and attribute[0] != "_"
                if ours or attribute in _CONTRACT:
                    found[f"{name}.{attribute}"] = parameters_of(method)
    return found


def attributes():
    """What each docstring promises, which tests/regcore/test_public_surface.py holds it to."""
    found = {}
    for name in regcore.__all__:
        text = inspect.getdoc(getattr(regcore, name))
        if section := re.search(r"(?s)Attributes\n-+\n(.*?)(\n\n|$)", text):
            heads = " ".join(re.findall(r"(?m)^\w[\w, ]*", section[1]))
            found[name] = re.findall(r"\w+", heads)
    release = regcore.private_release([[0]], [0], epsilon=1, bounds_X=(0, 1), bounds_y=(0, 1))
    return found | {"private_release": [field.name for field in dataclasses.fields(release)]}


if __name__ == "__main__":
    parts = [
        f' "{part.__name__}": {{\n'
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in part().items())
        + "\n }"
        for part in (signatures, attributes)
    ]
    print("{\n" + ",\n".join(parts) + "\n}")
