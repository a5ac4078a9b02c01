"""What the tests share."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def drawn(text, symbols="#"):
    """The mask of `symbols` in rows that are separated by spaces."""
    return np.array([[cell in symbols for cell in row] for row in text.split()])


def scattered(seed, shape, share=0.3):
    """Random walls that leave the first and the last cell of each map open."""
    walls = np.random.default_rng(seed).random(shape) < share
    walls[..., 0, 0] = walls[..., -1, -1] = False
    return walls


def floor_cells(walls, count, seed):
    return np.random.default_rng(seed).choice(np.argwhere(~walls), count)
