"""Times contestants in turns, checks that they agree, and prints a Markdown table."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass
class Entry:
    """The call that is timed, and how to turn its result into numbers that all must agree on."""

    call: Callable[[], Any]
    answer: Callable[[Any], ArrayLike]


@dataclass
class Table:
    """The first contestant is ours, and each ratio is its fastest rival's time over its own."""

    title: str
    contestants: list[str]
    runs: int
    words: list[str]
    cases: list[tuple[str, list[float]]] = field(default_factory=list)

    def wants(self, case: str) -> bool:
        name = f"{self.title} {case}".lower()
        return all(any(part in name for part in word.lower().split(",")) for word in self.words)

    def run(self, case: str, *entries: Entry, tolerance: float = 0) -> None:
        if not self.wants(case):
            return
        fastest = [math.inf] * len(entries)
        answers = []
        for run in range(self.runs):
            for index, entry in enumerate(entries):
                started = time.perf_counter()
                result = entry.call()
                fastest[index] = min(fastest[index], time.perf_counter() - started)
                if run == 0:
                    answers.append(np.array(entry.answer(result)))
                del result
        for name, answer in zip(self.contestants, answers, strict=True):
            if answer.shape != answers[0].shape or not np.allclose(
                answer, answers[0], tolerance, 0
            ):
                raise SystemExit(f"{self.title}, {case}: {name} gives another answer")
        self.cases.append((case, fastest))

    def print(self, *, with_mean: bool = False) -> None:
        if not self.cases:
            return
        print(f"### {self.title}\n")
        print_row("Case", *self.contestants, "Speed-up")
        print_row("---", *["---:"] * (len(self.contestants) + 1))
        ratios = [min(times[1:]) / times[0] for _, times in self.cases]
        for (case, times), ratio in zip(self.cases, ratios, strict=True):
            print_row(case, *(f"{figures(time * 1e3)} ms" for time in times), f"{figures(ratio)}×")
        if with_mean:
            mean = figures(statistics.geometric_mean(ratios))
            print_row("**Geometric mean**", *[""] * len(self.contestants), f"**{mean}×**")
        print(flush=True)


NewTable = Callable[[str, list[str]], Table]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def figures(value: float) -> str:
    """Three significant figures, with no exponent."""
    return f"{value:.{max(0, 2 - math.floor(math.log10(value)))}f}"
