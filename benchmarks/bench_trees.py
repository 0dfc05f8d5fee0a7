"""The CPU time of one fit to four fifths of a table, with default settings, as a
geometric mean over Friedman's first function and six real tables. Weka's M5P is timed
inside the JVM, on a second pass, so neither start-up nor reading counts against it.
`MLPRegressor` is `bpn_regressor`: scaled, and run to convergence. CatBoost runs on one
thread, under Python 3.14, and without ames, on which it takes hundreds of times longer.
"Networks only" is the NNT with neither boosted trees nor intervals.
"""

import warnings
from functools import partial

import numpy as np
from scipy.stats import gmean
from sklearn.datasets import make_friedman1

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time
from benchmarks.tree_peers import (
    MODELS,
    load_classic_tables,
    score_catboost,
    score_model,
    score_weka,
)

SMALL_SIZE = 50_000
LARGE_SIZE = 500_000


def add_speeds(results: BenchmarkTable) -> None:
    tables = load_classic_tables()
    scores = {"Weka M5P": score_weka(tables, fold_count=2)}
    scores["CatBoost"] = {
        name: score_catboost(name, table, fold_count=1)
        for name, table in tables.items()
        if name != "ames"
    }
    for model, make_model in MODELS.items():
        make_model().fit(*tables["Auto"])
        scores[model] = {
            name: score_model(make_model, t, 1) for name, t in tables.items()
        }
    for model_name, peer, target in [
        ("Model tree", "Weka M5P", 10),
        ("Model tree", "one Cubist model", 2),
        ("NNT", "CatBoost", 4),
        ("NNT", "Cubist, ten committees", 1),
        ("NNT", "MLPRegressor", 3),
        ("NNT, networks only", "Cubist, ten committees", 1),
        ("NNT, networks only", "MLPRegressor", 3),
    ]:
        model_seconds = np.array(
            [scores[model_name][name].seconds for name in scores[peer]]
        )
        peer_seconds = np.array([score.seconds for score in scores[peer].values()])
        quality = (
            f"Smallest ratio on one table {(peer_seconds / model_seconds).min():.2g}x"
        )
        results.add_speed(
            f"{model_name}: fit",
            gmean(model_seconds),
            peer,
            gmean(peer_seconds),
            target,
            quality,
        )


def add_scaling(results: BenchmarkTable) -> None:
    X, y = make_friedman1(LARGE_SIZE + 10_000, noise=1, random_state=1)
    for name in "Model tree", "NNT":
        model = MODELS[name]()
        small, large = (
            measure_best_time(partial(model.fit, X[:size], y[:size]), 2)[0]
            for size in (SMALL_SIZE, LARGE_SIZE)
        )
        error = hn.compute_rmse(y[LARGE_SIZE:], model.predict(X[LARGE_SIZE:]))
        results.add_metric(
            f"{name}: fit time grows as rows to this power",
            np.log10(large / small),
            at_most=1.25,
            detail=f"50,000 rows {small:.2f} s; 500,000 rows {large:.2f} s, with a "
            f"held-out RMSE of {error:.2f} where the noise is 1",
        )


def main() -> None:
    warnings.simplefilter("ignore")
    results = BenchmarkTable("trees")
    add_speeds(results)
    add_scaling(results)
    setup = "import numpy as np, hydro_nb as hn; X = np.random.rand(200, 3); m = hn."
    for name in "ModelTreeRegressor", "NNTRegressor":
        results.add_compile_time(
            name, f"{setup}{name}()", "m.fit(X, X[:, 0] ** 2).predict(X)"
        )
    results.save()


if __name__ == "__main__":
    main()
