"""Runs a learner's program, or calls their function.

driver.py FOLDERS SOURCE [CLASS FUNCTION KINDS CHANGED ARGUMENTS ANSWER]

Python is started without `site`, whose hooks can take most of a short run, so FOLDERS says where
the packages are. CLASS is empty for a plain function. CHANGED is empty, or the number of the
argument that is the answer once the function has run.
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
    if kind == "Matrix":
        return rows
    texts = [bytes(row).decode() for row in rows]
    return texts if kind == "Strings" else [list(text) for text in texts]


def compact_json(value: Any) -> str:
    """Importing `json` would slow every run's start."""
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(compact_json, value)) + "]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)


def call(source: str, class_name: str, name: str, kinds: str, changed: str, *paths: str) -> None:
    function = load(source, class_name, name)
    with open(paths[0], "rb") as file:
        numbers = map(int, file.read().split())
    arguments = [read(kind, numbers) for kind in kinds.split(",")]
    returned = function(*arguments)
    with open(paths[1], "w", encoding="utf-8") as answer:
        print(compact_json(arguments[int(changed)] if changed else returned), file=answer)


sys.path[1:] = sys.argv[1].splitlines()
try:
    if len(sys.argv) == 3:
        execute(sys.argv[2], "__main__")
    else:
        call(*sys.argv[2:])
except Exception as error:
    # The learner's traceback starts in their own file.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    sys.exit(1)
