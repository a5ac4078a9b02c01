"""Brings users' arrays to the few plain forms that the native module reads.

Nothing here writes to its argument, and an array that is plain already is not copied.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Scalar = TypeVar("Scalar", bound=np.generic)

AXES = {2: "(rows, cols)", 3: "(maps, rows, cols)"}


def numbers(value: Any, name: str, axes: int | None = None) -> Array:
    """The argument `name` as a boolean, integer or float array. Masked cells have no data."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold booleans, integers or floats, not {array.dtype}")
    if axes is not None and array.ndim != axes:
        raise ValueError(f"{name} must have the shape {AXES[axes]}, not {array.shape}")
    if array is not value and has_masked(value, array.ndim):
        return np.where(mask(value), np.nan, array)
    return array


def has_masked(value: Any, axes: int) -> bool:
    """Whether a masked array, or any in nested lists of them, hides a cell."""
    if axes > 1 and isinstance(value, (list, tuple)):
        return any(has_masked(item, axes - 1) for item in value)
    return bool(np.ma.is_masked(value))


def mask(value: Any) -> Any:
    """The masks of nested lists of arrays, which NumPy drops when it joins them."""
    if isinstance(value, (list, tuple)):
        return [mask(item) for item in value]
    return np.ma.getmaskarray(value)


def walls(array: Array) -> NDArray[np.uint8]:
    """A byte for each cell, which is not zero where the cell is not zero or is NaN."""
    flags = array if array.itemsize == 1 else array != 0
    return plain(flags.view(np.uint8), np.uint8)


def walkable(array: Array) -> NDArray[np.uint8]:
    """As `walls`, but zero where the cell is NaN."""
    return walls((array < 0) | (array > 0) if array.dtype.kind == "f" else array)


def costs(array: Array) -> NDArray[np.uint8] | NDArray[np.float64]:
    """Bytes if every cost fits one, and else doubles."""
    if array.dtype == np.uint8:
        return plain(array, np.uint8)
    with np.errstate(invalid="ignore"):
        if array.dtype == np.float64 and (array.flat[:64] % 1 != 0).any():
            return plain(array, np.float64)
        narrow = plain(array, np.uint8)
    return narrow if (narrow == array).all() else plain(array, np.float64)


def integers(array: Array) -> NDArray[np.int64]:
    return plain(array, np.int64)


def reals(value: object, name: str) -> NDArray[np.float64]:
    return plain(numbers(value, name), np.float64)


def plain(array: Array, dtype: type[Scalar]) -> NDArray[Scalar]:
    """The array as `dtype`, aligned, row after row and in the machine's byte order."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()
