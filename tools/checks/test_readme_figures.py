"""Each headline figure of the README is a figure of the benchmark tables."""

import pandas as pd
import pytest

from tools import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def read_results(benchmark, job_pattern):
    """Return the results of the matching jobs of one benchmark, in order."""
    path = ROOT / "nbs" / "reference" / "figures" / f"{benchmark}.csv"
    table = pd.read_csv(path, dtype=str)
    results = table["result"][table["job"].str.contains(job_pattern)]
    assert not results.empty, f"{benchmark} has no job like {job_pattern!r}"
    return results.str.replace("[x,]", "", regex=True).astype(float).tolist()


# The README's words, with fields for the results, their minimum and their maximum.
@pytest.mark.parametrize(
    ("template", "benchmark", "job_pattern"),
    [
        ("is {0:.0f}x fastersom", "som", "^100,000.*epochs, batch$"),
        (
            "are {min:.0f} to {max:.0f}x the fastest",
            "som",
            "^Wine|^Mush|epochs, online",
        ),
        ("at {0:.0f}% of 183 gauges", "floods_accuracy", "183.*within 1%"),
        ("at {0:.0f}% of 22 ", "floods_accuracy", "22.*within 1%"),
        ("{min:.0f} to {max:.0f}x pymannkendall", "trend", "1,000 series"),
        ("Mean NSE {0:.2f} on four", "heads_accuracy", "^Challenge: mean"),
        ("medians of {1:.2f} and {0:.2f}", "heads_accuracy", "held-out.*median NSE"),
        ("is {0:.2f} of CatBoost's", "trees_accuracy", r"CatBoost, \d+ tables"),
        ("or {0:.2f} without one", "trees_accuracy", "CatBoost, without meats"),
        ("{0:.0f}% of synthetic rows", "potential_accuracy", "rows in the right class"),
        ("kappa is {0:.2f}", "potential_accuracy", "^Lakes, disturbance.*kappa"),
        ("{0:.1f}% agreement", "quality_accuracy", "^Agreement with official"),
    ],
)
def test_headline_figure_is_in_the_benchmark_table(template, benchmark, job_pattern):
    results = read_results(benchmark, job_pattern)
    assert template.format(*results, min=min(results), max=max(results)) in README
