"""Runs a learner's program or function: driver.py SOURCE [CLASS FUNCTION KINDS [ARGUMENTS ANSWER]].

CLASS is empty for a plain function. Without the last two, this only checks that the function loads.
Python is started without `site`, whose hooks can take most of a short run.
"""

from __future__ import annotations

import builtins
import sys

TYPE_CHECKING = False  # Importing `typing` would slow every run's start.
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# What LeetCode imports unasked. `builtins` follows `math` and `operator` to win back `pow`.
IMPLICIT_MODULES = (
    "string re datetime collections heapq bisect copy math random itertools functools "
    "operator io sys json builtins typing"
)
IMPLICIT_RECURSION_LIMIT = 550_000


def execute(path: str, module_name: str, on_leetcode: bool = False) -> dict[str, Any]:
    module = sys.modules[module_name] = type(sys)(module_name)
    names = vars(module)
    names["__file__"] = path
    sys.argv = [path]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    if on_leetcode:
        sys.setrecursionlimit(IMPLICIT_RECURSION_LIMIT)
        for implicit in IMPLICIT_MODULES.split():
            exec(f"from {implicit} import *", names)
        exec("import " + IMPLICIT_MODULES.replace(" ", ","), names)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), names)
    return names


def load(path: str, class_name: str, name: str) -> Any:
    names = execute(path, "solution", on_leetcode=bool(class_name))
    if (class_name or name) not in names:
        sys.exit(f"{path} does not define `{class_name or name}`")
    return getattr(names[class_name](), name) if class_name else names[name]


def read(kind: str, numbers: Iterator[int]) -> Any:
    """A list or a string comes as its length, then its items."""
    first = next(numbers)
    if kind == "Integer":
        return first
    if kind == "List":
        return [next(numbers) for _ in range(first)]
    rows = [read("List", numbers) for _ in range(first)]
    return rows if kind == "Matrix" else [bytes(row).decode() for row in rows]


def call(source: str, class_name: str, name: str, kinds: str, *paths: str) -> None:
    function = load(source, class_name, name)
    if not paths:
        return
    with open(paths[0], "rb") as arguments:
        numbers = map(int, arguments.read().split())
    answer = function(*[read(kind, numbers) for kind in kinds.split(",")])
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    with open(paths[1], "w", encoding="utf-8") as file:
        print(repr(answer) if isinstance(answer, str) else answer, file=file)


try:
    if len(sys.argv) == 2:
        execute(sys.argv[1], "__main__")
    else:
        call(*sys.argv[1:])
except Exception as error:
    # The learner's traceback starts in their own file.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    sys.exit(1)
