"""Work that the system has no memory for raises MemoryError, and the interpreter lives on."""

import subprocess
import sys

import pytest

SCRIPT = """
import resource
import numpy as np
import gridway

grid = gridway.Grid(walls=np.zeros((12000, 12000), bool))
pages = int(open("/proc/self/statm").read().split()[0])
cap = pages * resource.getpagesize() + 2**29
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
calls = [
    lambda: grid.costs,
    lambda: grid.set_cost((0, 0), 1.5),
    lambda: grid.cells("anywhere"),
    grid.routes([(0, 0)] * 9, (0, 0)).masks,
]
for call in calls:
    try:
        call()
    except MemoryError:
        print("refused")
print(grid.route((0, 0), (0, 2)).cost)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory in Linux's way")
def test_under_a_cap():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert run.stdout.split() == ["refused"] * 4 + ["2.0"], run.stderr
