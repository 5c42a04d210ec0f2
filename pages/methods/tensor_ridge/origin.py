"""Where an upload's samples lie in its file, so that a script or a second file can follow suit."""

from dataclasses import dataclass

import numpy as np

from regcore import InputError
from regcore.base.validation import Array
from regcore.tensors.shapes import as_tensors, spelt

LAST_COLUMN, SECOND_FILE = "the last column", "a second file"


@dataclass(frozen=True)
class Origin:
    """The visitor's choices. A table has `cells`, and an array file has `array`."""

    target: str = "y"  # a column, an array, or one of the two phrases above
    cells: tuple[str, ...] = ()
    array: str = ""
    axis: int = 0  # along which the array counts its samples
    second: tuple[str, str, float] = ("", "", 0)  # the targets' file, their name, its arrival
    folded: tuple[int, ...] = ()  # the shape given to flat rows
    by_column: bool = False

    @property
    def target_name(self) -> str:
        name = self.second[1] or self.target
        return "y" if name == "array" else name

    def shaped(self, block: Array, shape: tuple[int, ...]) -> Array:
        """Another file's array as samples of `shape`: stacked, flattened, or one alone."""
        size = int(np.prod(shape))
        for axis in dict.fromkeys([self.axis, 0, block.ndim - 1]):
            samples = np.moveaxis(block, min(axis, block.ndim - 1), 0)
            if samples.shape[1:] == shape:
                return samples
            if self.target == LAST_COLUMN and samples.shape[1:] == (size + 1,):
                samples = samples[:, :-1]
            if samples.shape[1:] == (size,):
                return as_tensors(samples, shape, by_column=self.by_column)
        if block.shape == shape:
            return block[None]
        raise InputError(
            f"The second file's array is {spelt(block.shape)}. Bring samples of {spelt(shape)}, "
            f"or rows of {size:,} values."
        )
