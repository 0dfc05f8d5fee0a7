"""Cross-validate the regressors of the tree benchmarks, each on the same folds.

CatBoost has no build for Python 3.15, so it runs in the interpreter that the variable
`HYDRO_NB_CATBOOST_PYTHON` names. If `HYDRO_NB_CATBOOST_CACHE` names a directory, its
five-fold results are stored there and reused.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from cubist import Cubist
from sklearn.datasets import make_friedman1

import hydro_nb as hn
from benchmarks.regression_tables import FOLDS, Table, load_table

WEKA_PATH = "/usr/share/java/weka.jar"  # from Debian's package `weka`
CLASSIC_NAMES = ["concrete", "Auto", "ames", "Computers", "quakes", "College"]
MODELS: dict[str, Callable[[], Any]] = {
    "Model tree": hn.ModelTreeRegressor,
    "NNT": lambda: hn.NNTRegressor(random_state=0),
    "NNT, networks only": lambda: hn.NNTRegressor(
        random_state=0, boosting=False, intervals=False
    ),
    "one Cubist model": lambda: Cubist(n_committees=1),
    "Cubist, ten committees": lambda: Cubist(n_committees=10),
    "MLPRegressor": lambda: hn.bpn_regressor(random_state=0),
}


class Score(NamedTuple):
    """The held-out RMSE, and the median CPU time of a fit."""

    rmse: float
    seconds: float


def load_classic_tables() -> dict[str, Table]:
    """Return Friedman's first function and six real tables."""
    X, y = make_friedman1(1000, noise=1, random_state=0)
    friedman = pd.DataFrame(X).add_prefix("x"), y
    return {"Friedman 1": friedman} | {name: load_table(name) for name in CLASSIC_NAMES}


def replace_new_categories(test: pd.DataFrame, train: pd.DataFrame) -> pd.DataFrame:
    """Replace each category that `train` lacks, at which Cubist stops, by the mode."""
    test = test.copy()
    for name in test.select_dtypes(exclude="number"):
        test.loc[~test[name].isin(train[name]), name] = train[name].mode()[0]
    return test


def compute_score(y: Any, predictions: Any, seconds: list[float]) -> Score:
    """Score the rows of `y` that have `predictions`."""
    is_predicted = np.isfinite(predictions)
    error = hn.compute_rmse(y[is_predicted], np.asarray(predictions)[is_predicted])
    return Score(error, float(np.median(seconds)))


def score_model(
    make_model: Callable[[], Any], table: Table, fold_count: int = 5
) -> Score:
    """Score a scikit-learn regressor on the first `fold_count` folds."""
    X, y = table
    predictions = np.full(len(y), np.nan)
    seconds = []
    for train, test in list(FOLDS.split(X))[:fold_count]:
        model = make_model()
        X_train = X.iloc[train]
        start = time.process_time()
        model.fit(X_train, y[train])
        seconds.append(time.process_time() - start)
        predictions[test] = model.predict(replace_new_categories(X.iloc[test], X_train))
    return compute_score(y, predictions, seconds)


def score_catboost(name: str, table: Table, fold_count: int = 5) -> Score:
    """Score default CatBoost, on one thread, on the first `fold_count` folds."""
    X, y = table
    directory = os.environ.get("HYDRO_NB_CATBOOST_CACHE") if fold_count == 5 else None
    cache_path = Path(directory, f"{name}.json") if directory else None
    if cache_path and cache_path.exists():
        output = cache_path.read_text()
    else:
        folds = [[train.tolist(), test.tolist()] for train, test in FOLDS.split(X)]
        job = {
            "columns": X.to_dict("list"),
            "y": y.tolist(),
            "folds": folds[:fold_count],
            "thread_count": 1,
        }
        script = Path(__file__).with_name("catboost_peer.py")
        command = [os.environ["HYDRO_NB_CATBOOST_PYTHON"], "-I", str(script)]
        output = subprocess.check_output(command, input=json.dumps(job), text=True)
        if cache_path:
            cache_path.write_text(output)
    result = json.loads(output)
    return compute_score(y, result["predictions"], result["seconds"])


def _format_arff(table: pd.DataFrame, rows: pd.DataFrame) -> str:
    """Return `rows` in Weka's format, with the categories of the whole `table`."""
    lines = ["@relation table"]
    for index, (_, column) in enumerate(table.items()):
        is_category = column.dtype == object
        kind = "{" + ",".join(column.unique()) + "}" if is_category else "numeric"
        lines.append(f"@attribute a{index} {kind}")
    return "\n".join(
        [*lines, "@data", rows.to_csv(header=False, index=False, na_rep="?")]
    )


def score_weka(tables: dict[str, Table], fold_count: int = 5) -> dict[str, Score]:
    """Score Weka's M5P on each of `tables`, in one Java process."""
    folds = {name: list(FOLDS.split(X))[:fold_count] for name, (X, _) in tables.items()}
    with tempfile.TemporaryDirectory() as directory:
        paths: list[Path] = []
        for name, (X, y) in tables.items():
            table = X.assign(response=y)
            for train, test in folds[name]:
                rows = table.iloc[train]
                for part in rows, replace_new_categories(table.iloc[test], rows):
                    paths.append(Path(directory, f"{len(paths)}.arff"))
                    paths[-1].write_text(_format_arff(table, part))
        command = ["java", "-cp", WEKA_PATH, Path(__file__).with_name("WekaM5P.java")]
        lines = iter(subprocess.check_output([*command, *paths]).splitlines())
    scores = {}
    for name, (_, y) in tables.items():
        predictions = np.full(len(y), np.nan)
        seconds = []
        for _, test in folds[name]:
            duration, *predictions[test] = map(float, next(lines).split())
            seconds.append(duration)
        scores[name] = compute_score(y, predictions, seconds)
    return scores
