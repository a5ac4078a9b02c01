"""The types of cells and places. NumPy is not imported, so that the command starts quickly."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias


class Array(Protocol):
    """A NumPy array, or anything that converts itself into one."""

    def __array__(self) -> Any: ...


Cell: TypeAlias = Sequence[SupportsIndex] | Array
# With `world=True` a cell is given as a point in metres.
Point: TypeAlias = Cell | Sequence[float]
Points: TypeAlias = Point | Iterable[Point]
Place: TypeAlias = str | Points
Places: TypeAlias = Place | Iterable[Place]
Offsets: TypeAlias = str | Cell | Iterable[str | Cell]
