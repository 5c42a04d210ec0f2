"""Writing values, estimators and functions as Python."""

import ast
import inspect
import sys
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

import regcore


class Code:
    """Writes values as Python, and gathers the imports and functions that they need."""

    def __init__(self) -> None:
        self.functions: list[str] = []
        self._imported: dict[str, set[str]] = defaultdict(set)

    def written(self, value: Any) -> str:
        if isinstance(value, BaseEstimator):
            usual = inspect.signature(type(value)).parameters
            changed = (
                f"{name}={text}"
                for name, given in value.get_params(deep=False).items()
                if (text := self.written(given)) != repr(usual[name].default)
            )
            return f"{self.name_of(type(value))}({', '.join(changed)})"
        if isinstance(value, Mapping):
            return f"{{{', '.join(f'{k!r}: {self.written(v)}' for k, v in value.items())}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.written, value))}]"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.written, value))}{',' if len(value) == 1 else ''})"
        return repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)

    def name_of(self, thing: Any) -> str:
        name, package = thing.__name__, thing.__module__.partition(".")[0]
        if package == "pages":
            self._copy(thing)
        elif package == "regcore":
            assert name in regcore.__all__, f"A script may use only public names, not {name}."
            self._imported[package].add(name)
        else:
            parts = thing.__module__.split(".")
            homes = (".".join(parts[:depth]) for depth in range(1, len(parts) + 1))
            home = next(home for home in homes if getattr(sys.modules[home], name, None) is thing)
            self._imported[home].add(name)
        return name

    def imports(self, text: str) -> list[str]:
        modules = {"np": "numpy", "pd": "pandas"}
        lines = [
            f"import {name} as {short}" for short, name in modules.items() if f"{short}." in text
        ]
        for home in sorted(self._imported, key=lambda home: (home == "regcore", home)):
            gap = [""] if home == "regcore" and lines else []
            lines += [*gap, f"from {home} import {', '.join(sorted(self._imported[home]))}"]
        return lines

    def _copy(self, function: Any) -> None:
        """Its source, and whatever it calls. It may use no constant of its module."""
        if (source := inspect.getsource(function)) in self.functions:
            return
        self.functions.append(source)
        outer = function.__globals__.keys() - set(function.__code__.co_varnames)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Name) and node.id in outer:
                found = function.__globals__[node.id]
                if not inspect.ismodule(found):
                    self.name_of(found)
