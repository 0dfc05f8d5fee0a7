"""The speed of projection pursuit and of its regression.

The search is timed against DEAP's `eaSimple`, 100 individuals for 100 generations, on
the same index computed from all pairs with NumPy. The data are synthetic: skewed
indicators that share a cause, and uniform noise, whose many maxima need more restarts.
Our time is a whole default fit, with its restarts.

The regression is timed on Friedman's first function, with noise of 1, and chooses its
own number of terms. R's `ppr` is told the number: we try 4 to 8 and keep the fastest
that meets the error target, timed inside R. It needs `Rscript` on the path. The wide
tables add columns of noise to that function.
"""

import random
import shutil
import subprocess
import tempfile
import tracemalloc
from functools import partial
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import skpp
from deap import algorithms, base, creator, tools
from sklearn.datasets import make_friedman1
from sklearn.preprocessing import minmax_scale

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, format_duration, measure_best_time
from hydro_nb.core.validation import Array

MAX_FRIEDMAN_RMSE = 1.05
R_SCRIPT = """
d <- as.matrix(read.csv(commandArgs(TRUE)[1])); train <- 1:10000
X <- d[train, 1:10]; y <- d[train, 11]
for (m in 4:8) {
  s <- Inf
  for (i in 1:3) s <- min(s, system.time(p <- ppr(X, y, nterms = m))[["elapsed"]])
  cat(m, s, sqrt(mean((predict(p, d[-train, 1:10]) - d[-train, 11])^2)), "\\n")
}
"""


def make_indicators(row_count: int, column_count: int) -> Array:
    """Return synthetic skewed indicators with a common cause, scaled to 0..1."""
    rng = np.random.default_rng(2024)
    cause = rng.normal(size=(row_count, 1)) * rng.uniform(0, 0.6, column_count)
    return np.asarray(minmax_scale(np.exp(cause + rng.normal(0, 0.4, cause.shape))))


def evaluate_all_pairs(X: Array, genes: list[float] | Array) -> tuple[float]:
    """Return Q from the table of all distances, which is updated in place."""
    z = X @ (np.abs(genes) / np.linalg.norm(genes))
    table = z[:, None] - z
    np.subtract(np.ptp(z) / 3, np.abs(table, out=table), out=table)
    return (float(z.std(ddof=1) * np.maximum(table, 0, out=table).sum()),)


def run_ea_simple(X: Array) -> float:
    """Return the best Q that DEAP's stock algorithm and operators find."""
    random.seed(0)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", evaluate_all_pairs, X)
    toolbox.register("mate", tools.cxBlend, alpha=0.5)
    toolbox.register("mutate", tools.mutGaussian, mu=0, sigma=0.1, indpb=0.2)
    toolbox.register("select", tools.selTournament, tournsize=3)
    population = [creator.Direction(random.random() for _ in X.T) for _ in range(100)]
    best = tools.HallOfFame(1)
    algorithms.eaSimple(population, toolbox, 0.8, 0.2, 100, None, best, verbose=False)
    return float(best[0].fitness.values[0])


def time_search(table: BenchmarkTable) -> None:
    creator.create("Maximum", base.Fitness, weights=(1.0,))
    creator.create("Direction", list, fitness=creator.Maximum)
    model = hn.ProjectionPursuit(random_state=0)
    model.fit(make_indicators(1000, 10))  # compiles the kernels
    noise = minmax_scale(np.random.default_rng(2024).random((1000, 10)))
    for name, X, target in [
        ("1,000 × 10", make_indicators(1000, 10), 100),
        ("1,000 × 10 of noise", noise, 100),
        ("50 × 5", make_indicators(50, 5), 5),
    ]:
        seconds, _ = measure_best_time(partial(model.fit, X))
        peer_seconds, peer_index = measure_best_time(partial(run_ea_simple, X))
        (index,) = evaluate_all_pairs(X, model.direction_)
        job = f"Projection pursuit, {name}"
        quality = f"Q {index:.7g} against {peer_index:.7g}"
        table.add_speed(job, seconds, "eaSimple", peer_seconds, target, quality)
        table.add_metric(
            f"{job}: Q over eaSimple's, to six decimals",
            round(index / peer_index, 6),
            at_least=1,
            detail=f"Relative difference {index / peer_index - 1:+.1e}",
        )

    narrow = hn.ProjectionPursuit("0.1sd", random_state=0)
    seconds, _ = measure_best_time(partial(narrow.fit, make_indicators(1000, 10)), 2)
    table.add_metric(
        "Projection pursuit, 1,000 × 10, window 0.1sd (s)", round(seconds, 2)
    )

    peak_megabytes = []
    for row_count in (50_000, 100_000):
        X = make_indicators(row_count, 10)
        tracemalloc.start()
        model.fit(X)
        peak_megabytes.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    seconds, _ = measure_best_time(partial(model.fit, X), repeats=1)
    table.add_metric(
        "Projection pursuit: peak memory at 100,000 × 10 over that at 50,000",
        round(peak_megabytes[1] / peak_megabytes[0], 2),
        at_most=2.1,
        detail=f"{peak_megabytes[1]:.0f} MB and {seconds:.1f} s; the table is 8 MB",
    )


def run_r_ppr(X: Array, y: Array) -> pd.DataFrame:
    """Return R's seconds and held-out error, by number of terms."""
    with tempfile.TemporaryDirectory() as directory:
        script_path = Path(directory, "ppr.R")
        table_path = Path(directory, "friedman.csv")
        script_path.write_text(R_SCRIPT)
        pd.DataFrame(np.column_stack([X, y])).to_csv(table_path, index=False)
        output = subprocess.check_output(
            ["Rscript", script_path, table_path], text=True
        )
    return pd.read_csv(StringIO(output), sep=r"\s+", names=["terms", "seconds", "rmse"])


def time_regression(table: BenchmarkTable) -> None:
    X, y = make_friedman1(20_000, noise=1, random_state=2024)
    X_train, X_test = np.split(X, 2)
    y_train, y_test = np.split(y, 2)
    model = hn.ProjectionPursuitRegressor(random_state=0)
    seconds, _ = measure_best_time(partial(model.fit, X_train, y_train))
    rmse = hn.compute_rmse(y_test, model.predict(X_test))
    job = "Regression, Friedman 1, 10,000 rows"
    detail = f"{model.n_terms_} terms chosen; the noise alone gives 1"
    table.add_metric(
        f"{job}: held-out RMSE", rmse, at_most=MAX_FRIEDMAN_RMSE, detail=detail
    )

    if shutil.which("Rscript"):
        runs = run_r_ppr(X, y)
        accurate = runs[runs["rmse"] <= max(MAX_FRIEDMAN_RMSE, runs["rmse"].min())]
        term_count, peer_seconds, peer_rmse = accurate.loc[accurate["seconds"].idxmin()]
        quality = f"RMSE {rmse:.3f} against {peer_rmse:.3f} with {term_count:.0f} terms"
        table.add_speed(job, seconds, "R's ppr", peer_seconds, 2, quality)
    else:
        print("Rscript is not on the path, so R's ppr is left out.")

    # A new object each time: fitting one of these twice does nothing the second time.
    make_peer = partial(skpp.ProjectionPursuitRegressor, model.n_terms_, random_state=0)
    peer_seconds, peer = measure_best_time(lambda: make_peer().fit(X_train, y_train))
    peer_rmse = hn.compute_rmse(y_test, peer.predict(X_test))
    quality = f"RMSE {rmse:.3f} against {peer_rmse:.3f}"
    peer_name = "projection-pursuit, as many terms,"
    table.add_speed(job, seconds, peer_name, peer_seconds, 10, quality)


def time_wide_regression(table: BenchmarkTable) -> None:
    model = hn.ProjectionPursuitRegressor(random_state=0)
    for row_count in (2000, 10_000):
        durations = []
        details = []
        for column_count in (100, 500):
            X, y = make_friedman1(2 * row_count, column_count, noise=1, random_state=7)
            fit = partial(model.fit, X[:row_count], y[:row_count])
            durations.append(measure_best_time(fit, repeats=3)[0])
            rmse = hn.compute_rmse(y[row_count:], model.predict(X[row_count:]))
            details.append(f"{format_duration(durations[-1])} and RMSE {rmse:.2f}")
        table.add_metric(
            f"Regression, {row_count:,} rows: growth in time from 100 to 500 columns",
            round(durations[1] / durations[0], 1),
            at_most=6,
            detail=f"{', then '.join(details)}; 5 is linear",
        )


def main() -> None:
    table = BenchmarkTable("pursuit")
    time_search(table)
    time_regression(table)
    time_wide_regression(table)
    setup = "import hydro_nb as hn, numpy as np; X = np.random.rand(200, 4); "
    for name in ("ProjectionPursuit", "ProjectionPursuitRegressor"):
        table.add_compile_time(
            name, f"{setup}model = hn.{name}()", "model.fit(X, X[:, 0])"
        )
    table.save()


if __name__ == "__main__":
    main()
