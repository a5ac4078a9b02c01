"""The maps as arrays, in the forms that the rivals take and give."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

UNREACHED = np.iinfo(np.int32).max


def read_symbols(path: Path) -> Array:
    text = path.read_bytes()
    return np.frombuffer(text, np.uint8).reshape(-1, text.index(b"\n") + 1)[:, :-1]


def weights_of(walls: Array) -> Array:
    return np.where(walls, np.float32(np.inf), np.float32(1))


def with_infinities(costs: Array) -> Array:
    return np.where(costs >= UNREACHED, np.inf, costs)
