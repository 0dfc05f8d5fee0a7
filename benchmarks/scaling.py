"""Time calls at a typical size and at ten times that size."""

from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.harness import BenchmarkTable

SEED = 2027
SCALE = 10
type Calls = dict[str, Callable[[], Any]]


def name_calls(*jobs: tuple[Any, ...]) -> Calls:
    """Name each `(function, *arguments)` after its function."""
    return {job[0].__qualname__: partial(*job) for job in jobs}


def add_scaling_rows(
    table: BenchmarkTable,
    measure: Callable[[int], dict[str, float]],
    typical_size: int,
    unit: str,
) -> None:
    """Add a row for each job. `measure(size)` returns the seconds by name of job."""
    typical_seconds = measure(typical_size)
    for name, seconds in measure(SCALE * typical_size).items():
        table.add_metric(
            f"{name}, {SCALE * typical_size:,} {unit} (s)",
            float(f"{seconds:.2g}"),
            detail=f"{typical_seconds[name]:.2g} s for {typical_size:,}",
        )
