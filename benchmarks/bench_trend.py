"""All series are synthetic: normal noise about a slight trend. Each job tests 1,000
series, and gives Sen's slope; ours also gives the slope's bounds. pymannkendall takes
one series a call, so it is called in a loop. Both sides correct for serial correlation
only in the job that says so. Our correction differs from its Hamed-Rao test, so only
their statistic and slope are compared.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pymannkendall

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time

SERIES_COUNT = 1000
TARGET_RATIO = 20


def compare_speed(
    table: BenchmarkTable,
    job: str,
    length: int,
    peer: Callable[[Any], Any],
    **options: Any,
) -> None:
    rng = np.random.default_rng(0)
    trend = np.linspace(0, 0.5, length)[:, None]
    values = rng.normal(trend, 1, (length, SERIES_COUNT))
    seconds, actual = measure_best_time(partial(hn.detect_trend, values, **options))
    with np.errstate(invalid="ignore"):  # the peer's variance can be negative
        peer_seconds, expected = measure_best_time(lambda: list(map(peer, values.T)), 2)
    assert np.array_equal(actual["s"], [result.s for result in expected])
    difference = np.abs(actual["slope"] - [result.slope for result in expected]).max()
    table.add_speed(
        f"{job}, 1,000 series of {length} values",
        seconds,
        "pymannkendall",
        peer_seconds,
        TARGET_RATIO,
        f"Equal statistics; slopes differ by at most {difference:.1g}",
    )


def measure_growth(table: BenchmarkTable) -> None:
    rng = np.random.default_rng(0)
    short_seconds, long_seconds = (
        measure_best_time(partial(hn.detect_trend, rng.normal(size=length)), 2)[0]
        for length in (10_000, 100_000)
    )
    table.add_metric(
        "One series: time for 100,000 values over time for 10,000",
        long_seconds / short_seconds,
        at_most=20,
        detail=f"{long_seconds:.2f} s and {short_seconds:.2f} s; comparing all pairs "
        "would give 100",
    )


def main() -> None:
    table = BenchmarkTable("trend")
    for length in 60, 365:
        compare_speed(
            table,
            "Mann-Kendall",
            length,
            pymannkendall.original_test,
            serial_correlation=False,
        )
    compare_speed(
        table,
        "With serial correlation",
        60,
        pymannkendall.hamed_rao_modification_test,
        serial_correlation=True,
    )
    compare_speed(
        table,
        "Seasonal",
        240,
        pymannkendall.seasonal_test,
        seasonal=12,
        serial_correlation=False,
    )
    measure_growth(table)
    table.add_compile_time(
        "detect_trend",
        "from hydro_nb import detect_trend",
        "detect_trend([1, 3, 2, 5])",
    )
    table.save()


if __name__ == "__main__":
    main()
