"""Planted indices are synthetic: 400 rows, five inputs, and four classes five standard
deviations apart, over seeds 0 to 19. The classical methods are told the number of
classes.

The real tables get the default model, as they stand, with non-detects at their limits.
Stability is the fraction of rows that keep their class when the whole model, with its
transforms and number of classes, is fitted again to each of 10 resamples. For kappa
(quadratic), every tenth row is labelled and the others are scored. The peers take
logarithms, with medians for missing values. Tables marked "design" guided the method
and its constants; on the lakes, with other tenths labelled. A sixth such table,
scikit-learn's breast cancer data, is not shown. Tables marked "test" did not.
Idaho began as a test table, had a stability of 51%, and led to one more rule.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable
from hydro_nb.core.testing import get_external_file
from hydro_nb.core.validation import collect_data_warnings

SEEDS = range(20)
RESAMPLE_COUNT = 10
LAKES = "Lakes, disturbance (design)"


def measure_planted(table: BenchmarkTable) -> None:
    datasets = [hn.datasets.make_planted_index(random_state=seed) for seed in SEEDS]
    models = [hn.IAIC(4).fit(planted.X) for planted in datasets]
    accuracies = 100 * pd.DataFrame(
        hn.compare_indices(model, planted.X, planted.classes)["accuracy"]
        for model, planted in zip(models, datasets, strict=True)
    )
    baselines = accuracies.mean().drop("IAIC")
    table.add_metric(
        "Planted indices: rows in the right class (%)",
        accuracies["IAIC"].mean(),
        at_least=97,
        detail=f"Worst seed {accuracies['IAIC'].min():.1f}; "
        + ", ".join(f"{name} weights {value:.1f}" for name, value in baselines.items()),
    )
    table.add_metric(
        "Planted indices: errors over those of the best classical method",
        (100 - accuracies["IAIC"].mean()) / (100 - baselines.max()),
        at_most=0.2,
    )
    is_right = [hn.IAIC().fit_predict(p.X) == p.classes for p in datasets]
    table.add_metric(
        "Planted indices, with the data choosing the number of classes (%)",
        100 * float(np.mean(is_right)),
        at_least=97,
    )
    is_covered = []
    for model, planted in zip(models, datasets, strict=True):
        weights = model.bootstrap(planted.X, 60).weights
        is_covered.append(planted.weights.between(weights["lower"], weights["upper"]))
    table.add_metric(
        "Planted weights inside their 90% bootstrap intervals (%)",
        100 * float(np.mean(is_covered)),
        detail="100 weights; 60 replicates for each index",
    )
    island = hn.datasets.make_island(random_state=0)
    grades = hn.RGPI().fit(island.wells, island.heads).wells_["grade"]
    accuracy = (grades == island.truth["class"][grades.index]).mean()
    table.add_metric("Synthetic island: wells in the right class (%)", 100 * accuracy)


def measure_false_alarms(table: BenchmarkTable) -> None:
    is_supported = [
        hn.IAIC(n_classes)
        .fit(getattr(np.random.default_rng(seed), distribution)(size=shape))
        .evidence_.supported
        for distribution in ("normal", "uniform", "lognormal")
        for shape in ((40, 4), (400, 5))
        for n_classes in (None, 2, 4)
        for seed in range(10)
    ]
    table.add_metric(
        "Data with no classes: taken for natural groups (%)",
        100 * float(np.mean(is_supported)),
        at_most=5,
        detail=f"{len(is_supported)} fits to normal, uniform and lognormal noise of 40 "
        "and 400 rows, with 2, 4 or the default number of classes",
    )


def load_real_tables() -> Iterator[tuple[str, pd.DataFrame, pd.Series | None]]:
    """Yield each table's name, its inputs, and its classes (-1 if unknown) or None."""
    lakes = hn.datasets.fetch_lakes()
    nutrients = lakes[["chlorophyll", "phosphorus", "nitrogen", "turbidity"]]
    yield LAKES, nutrients, lakes["disturbance"].cat.codes
    others = nutrients.iloc[:, 1:].assign(opacity=1 / lakes["secchi_depth"])
    yield "Lakes, trophic state (design)", others, lakes["trophic_state"].cat.codes

    china = pd.read_csv(get_external_file("china_graded_2020.csv"))
    pollutants = china[["codmn", "nh3n", "tp"]].assign(
        do=china["do"].max() - china["do"]
    )
    yield "China, official grade (design)", pollutants, china["official_grade"] - 1

    path = get_external_file("quality_hk_rivers/samples.csv")
    rivers = pd.read_csv(path, dtype=str).sample(1500, random_state=0).iloc[:, 2:]
    rivers = rivers.apply(lambda cells: pd.to_numeric(cells.str.lstrip("<>"), "coerce"))
    bands = pd.cut(rivers["e_coli_per_100ml"], [-1, 1e3, 1e5, np.inf]).cat.codes
    chemistry = rivers[["bod5", "cod", "nh3_n", "tp", "ss", "cu_ug_l"]]
    yield "Hong Kong rivers, E. coli band (design)", chemistry, bands

    basins = pd.read_csv(get_external_file("floods_midatlantic/sites.csv"))
    land_use = basins[["developed_pct", "farmed_pct", "dam_storage_mm", "water_pct"]]
    is_altered = (basins["gagesii_class"] != "Ref").astype(int)
    yield "Mid-Atlantic basins, reference class (design)", land_use, is_altered

    survey = pd.read_csv(get_external_file("lakes/ltmData.csv", "HYDRO_NB_DATA"))
    cover = survey[
        ["PercentImperv_3000m", "CropsPer_3000m", "PasturePer_3000m", "CL", "SO4"]
    ]
    yield (
        "Lakes, from land cover and salts (test)",
        cover,
        lakes["disturbance"].cat.codes,
    )
    patients = load_diabetes(as_frame=True, scaled=False)
    risks = patients.data[["bmi", "bp", "s4", "s6"]].assign(
        s5=np.exp(patients.data["s5"])
    )
    yield (
        "Diabetes, quartile of progression (test)",
        risks,
        pd.qcut(patients.target, 4, labels=False),
    )
    grafton = hn.datasets.load_grafton()
    yield (
        "Grafton major ions (test)",
        grafton[["Ca", "Mg", "Na", "K", "Cl", "SO4"]],
        None,
    )
    yield (
        "Idaho major ions (design)",
        hn.datasets.fetch_idaho()[["Ca", "Mg", "Na", "K", "Cl", "SO4"]],
        None,
    )


def measure_real_table(
    table: BenchmarkTable, name: str, X: pd.DataFrame, classes: pd.Series | None
) -> None:
    model = hn.IAIC().fit(X)
    resamples = (
        X.sample(frac=1, replace=True, random_state=s) for s in range(RESAMPLE_COUNT)
    )
    is_unchanged = [
        hn.IAIC().fit(rows).predict(X) == model.labels_ for rows in resamples
    ]
    sizes = ", ".join(map(str, np.bincount(model.labels_[model.labels_ >= 0])))
    table.add_metric(
        f"{name}: stability (%)",
        100 * float(np.mean(is_unchanged)),
        at_least=85,
        detail=f"{model.structure_.capitalize()}; classes of {sizes}",
    )
    if classes is None:
        return
    truth = classes.to_numpy(int)
    offsets = np.where(X.min() > 0, 0, X[X > 0].quantile(0.1))
    logarithms = np.log(X.fillna(X.median()) + offsets).to_numpy()
    is_scored = (truth >= 0) & (model.labels_ >= 0)
    correlation, class_correlation, peer_correlation = (
        spearmanr(values[is_scored], truth[is_scored]).statistic
        for values in (model.index_, model.labels_, logarithms.mean(axis=1))
    )
    table.add_metric(
        f"{name}: rank correlation of the index, without labels",
        correlation,
        at_least=peer_correlation if name == LAKES else None,
        detail=f"Equal weights on logarithms {peer_correlation:.3f}; our classes "
        f"{class_correlation:.3f}",
    )
    is_known = is_scored & (np.arange(len(X)) % 10 == 0)
    known = np.where(is_known, truth, -1)
    predictions = [hn.IAIC(int(truth.max()) + 1).fit(X, known=known).labels_]
    for class_weight in None, "balanced":
        peer = LogisticRegression(class_weight=class_weight, max_iter=1000)
        predictions.append(
            peer.fit(logarithms[is_known], truth[is_known]).predict(logarithms)
        )
    is_test = is_scored & ~is_known
    kappa, plain_kappa, balanced_kappa = (
        cohen_kappa_score(truth[is_test], predicted[is_test], weights="quadratic")
        for predicted in predictions
    )
    table.add_metric(
        f"{name}: kappa, with every tenth labelled",
        kappa,
        at_least=0.37 if name == LAKES else None,
        detail=f"Logistic regression {plain_kappa:.3f}; with balanced classes "
        f"{balanced_kappa:.3f}",
    )


def main() -> None:
    table = BenchmarkTable("potential_accuracy")
    with collect_data_warnings():
        measure_planted(table)
        measure_false_alarms(table)
        for name, X, classes in load_real_tables():
            measure_real_table(table, name, X, classes)
    table.save()


if __name__ == "__main__":
    main()
