"""The public functions and models at a typical size and at ten times that, on synthetic
data from a seed that nothing was tuned to. A few small parts are timed only inside what
calls them. The result is the time at the larger size. A model's time is a fit and a
prediction; a plot's includes drawing it as a PNG; an explorer's is making it and
drawing its first state. There are no peers here: this table is for finding what is
slow, or grows faster than its input.
"""

import warnings
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import make_blobs, make_friedman1
from sklearn.preprocessing import minmax_scale

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time
from benchmarks.scaling import SEED, Calls, add_scaling_rows, name_calls
from hydro_nb.core.widgets import Explorer


def list_fit_calls(X: Any, y: Any, *models: Any) -> Calls:
    """Fit and apply each model, to a DataFrame and to an array."""

    def fit_and_apply(model: Any, data: Any) -> Any:
        model.fit(data, y)
        return (
            model.predict(data) if hasattr(model, "predict") else model.transform(data)
        )

    return {
        f"{type(model).__name__}, {container}": partial(fit_and_apply, model, data)
        for model in models
        for container, data in {"DataFrame": X, "array": X.to_numpy()}.items()
    }


def list_som_calls(size: int) -> Calls:
    points, groups = make_blobs(size, 9, centers=5, cluster_std=3, random_state=SEED)
    X = pd.DataFrame(points).add_prefix("x")
    model = hn.SOMClustering().fit(X)
    som, runs = model.som_, hn.order_runs(X[:100], n_seeds=2)
    return list_fit_calls(X, None, hn.SOM(), hn.SOMClustering()) | name_calls(
        (hn.encode_table, X.assign(group=groups.astype(str))),
        (hn.TableEncoder().fit_transform, X),
        (hn.input_order, X, "mds"),
        (hn.compare_orders, X),
        (som.impute, X.mask(X > 8)),
        (som.cluster_distances, X),
        (hn.plot_map, som, som.umatrix()),
        (hn.plot_borders, som, np.arange(len(som.grid_)) % 3),
        (hn.plot_umatrix, som),
        (hn.plot_component_planes, som),
        (hn.plot_hits, som, X),
        (hn.plot_labels, som, X, groups),
        (hn.plot_clusters, model),
        (hn.plot_convergence, runs),
        (hn.build_som_report, X),
        (hn.explore_som, X),
    )


def list_flood_calls(size: int) -> Calls:
    country = hn.datasets.make_flood_country(size, random_state=SEED)
    tables = descriptors, peaks = country.descriptors, country.peaks
    sites, gauge = (
        hn.site_lmoments(peaks),
        peaks[peaks["site"] == peaks["site"].iloc[0]],
    )
    smooth = hn.RegionalFloodModel().fit(*tables)
    regions = hn.RegionalFloodModel("som_ward").fit(*tables)
    return name_calls(
        (hn.site_lmoments, peaks),
        (hn.screen_peaks, peaks),
        (hn.regulated_share, peaks),
        (hn.flood_correlation, peaks),
        (hn.explore_folds, peaks["site"], peaks["year"]),
        (hn.sample_lmoments, peaks["peak"]),
        (hn.regional_tests, sites),
        (hn.growth_curve, sites),
        (hn.fit_distribution, "kappa", [1, 0.2, 0.2, 0.16]),
        (hn.fit_gauge, gauge),
        (hn.compare_flood_methods, *tables),
        (hn.compare_regions, *tables),
        (hn.plot_lmoment_ratios, sites),
        (hn.plot_flood_frequency, hn.fit_gauge(gauge)),
        (hn.plot_flood_map, smooth),
        (hn.plot_growth_curves, regions),
        (hn.plot_heterogeneity, regions),
        (hn.plot_region_som, regions),
        (hn.plot_region_dendrogram, regions),
        (hn.explore_flood_regions, *tables),
    ) | {
        "fit_gauge, lp3": partial(hn.fit_gauge, gauge, distribution="lp3"),
        "fit_nonstationary_gev": partial(hn.fit_nonstationary_gev, gauge),
        "build_flood_report": partial(hn.build_flood_report, peaks, descriptors),
        "growth_bounds": partial(hn.growth_bounds, sites, correlation=0.3),
        "RegionalFloodModel, with bounds": lambda: (
            hn.RegionalFloodModel().fit(*tables).predict_interval(descriptors)
        ),
    }


def list_regressor_calls(size: int) -> Calls:
    inputs, y = make_friedman1(size, 7, noise=1, random_state=SEED)
    X = pd.DataFrame(inputs).add_prefix("x")
    model_classes = (
        hn.ANFISRegressor,
        hn.ModelTreeRegressor,
        hn.ProjectionPursuitRegressor,
    )
    anfis, tree, pursuit = (model_class().fit(X, y) for model_class in model_classes)
    nnt = hn.NNTRegressor().fit(X, y)
    baselines = {"MT": tree, "KNN": hn.knn_regressor()}
    scores = hn.compare_models(baselines, X, y)
    return list_fit_calls(
        X, y, hn.NNTRegressor(), *(model_class() for model_class in model_classes)
    ) | name_calls(
        (anfis.predict_interval, X),
        (nnt.predict_interval, X),
        (tree.equations,),
        (hn.compare_models, baselines, X, y),
        (hn.opi, scores[["test_rmse", "test_mae"]]),
        (hn.plot_model_errors, scores),
        (hn.extrapolation, X, X * 1.1),
        (hn.plot_memberships, anfis),
        (hn.plot_rule_firing, anfis, X),
        (hn.plot_anfis_surface, anfis, X),
        (hn.plot_anfis_history, anfis),
        (hn.plot_model_tree, tree),
        (hn.plot_ridges, pursuit, X, y),
        (hn.explore_anfis, anfis, X),
        (hn.explore_nnt, X[["x0", "x1"]], y),
    )


def list_head_calls(size: int) -> Calls:
    district = hn.datasets.make_district(size, random_state=SEED)
    tables = forcing, readings = district.forcing, district.heads
    model, scenarios = hn.HeadModel().fit(*tables), {"more pumping": {"pumping": 1.2}}
    forecast = model.forecast(forcing, readings[:-12])
    differences = model.compare_scenarios(forcing, scenarios)
    temperature = pd.Series(15.0, forcing.index)
    return name_calls(
        (hn.HeadModel().fit, *tables),
        (model.predict_interval, forcing),
        (hn.fit_wells, forcing, pd.DataFrame(dict.fromkeys("ABCDE", readings))),
        (model.predict_contributions, forcing),
        (model.forecast, forcing, readings[:-12]),
        (model.compare_scenarios, forcing, scenarios),
        (model.compute_step_response_interval, "pumping"),
        (hn.compute_potential_evaporation, temperature, 35),
        (hn.compute_sgi, readings),
        (hn.plot_sgi, hn.compute_sgi(readings)),
        (hn.plot_head_contributions, model, forcing),
        (hn.plot_step_response, model, "pumping"),
        (hn.plot_scenario_differences, model, differences),
        (hn.plot_head_forecast, model, forecast, readings),
        (hn.build_head_report, readings, forcing),
        (hn.plot_heads, model, *tables),
        (hn.plot_head_scenarios, model, model.scenarios(forcing, scenarios)),
        (hn.explore_head_scenarios, model, forcing),
    )


def list_subsidence_calls(size: int) -> Calls:
    fan = hn.datasets.make_alluvial_fan(size, random_state=SEED)
    tables = fan.heads, fan.subsidence, fan.sites
    model = hn.SubsidenceModel().fit(*tables)
    validation = hn.validate_subsidence(hn.SubsidenceModel(None), *tables)
    return name_calls(
        (hn.yearly_subsidence, fan.subsidence),
        (hn.subsidence_table, *tables),
        (hn.SubsidenceModel().fit, *tables),
        (model.predict_interval,),
        (model.scenario, -5),
        (hn.validate_subsidence, hn.SubsidenceModel(), *tables),
        (hn.build_subsidence_report, *tables),
        (hn.plot_subsidence, model),
        (hn.plot_subsidence_map, model),
        (hn.plot_subsidence_monthly, model),
        (hn.plot_subsidence_validation, validation),
        (hn.explore_subsidence, model),
    )


def list_potential_calls(size: int) -> Calls:
    island = hn.datasets.make_island(wells_per_region=size // 9, random_state=SEED)
    tables = island.wells, island.heads
    model = hn.RGPI().fit(*tables)
    X, index = model.inputs_, model.iaic_
    return list_fit_calls(X, None, hn.IAIC(), hn.ClassicalIndex()) | name_calls(
        (hn.summarise_heads, island.heads),
        (hn.detect_trend, island.heads),
        (hn.detect_change_point, island.heads),
        (hn.build_potential_report, *tables),
        (hn.rgpi_inputs, *tables),
        (hn.RGPI().fit, *tables),
        (index.bootstrap, X),
        (hn.goal_programme, minmax_scale(X.fillna(X.median())), index.labels_),
        (hn.compare_indices, index, X),
        (hn.natural_breaks, model.wells_["rgpi"], 4),
        (hn.grade_regions, model.wells_["rgpi"], model.wells_["region"]),
        (hn.plot_index_classes, index),
        (hn.plot_index_weights, index),
        (hn.plot_potential_map, model),
        (hn.plot_region_grades, model),
        (hn.explore_potential, model),
    )


def list_quality_calls(size: int) -> Calls:
    river = hn.datasets.make_river(size // 36, 36, random_state=SEED)
    X = pd.DataFrame(np.random.default_rng(SEED).gamma(2, size=(size, 6))).add_prefix(
        "x"
    )
    pursuit, grader = hn.ProjectionPursuit().fit(X), hn.ProjectionPursuitGrader()
    scored = grader.fit_predict(river)
    lake = X[["x0", "x1"]].set_axis(["chlorophyll a", "total nitrogen"], axis=1)
    rated = (X[["x0", *X]].round() % 10 + 1).set_axis(list("DRASTIC"), axis=1)
    return (
        list_fit_calls(X, None, hn.ProjectionPursuit())
        | name_calls(
            (hn.grade_water, river),
            (hn.count_exceedances, river),
            (hn.compute_ccme_wqi, river),
            (hn.detect_quality_trends, river),
            (hn.build_quality_report, river),
            (hn.indicator_grades, river),
            (hn.sample_matrix, river),
            (hn.trophic_index, lake),
            (hn.drastic_index, rated),
            (hn.projection_index, X["x0"]),
            (hn.plot_exceedances, hn.count_exceedances(river)),
            (hn.plot_projection, pursuit, X),
            (hn.plot_pursuit_weights, pursuit),
            (hn.plot_genetic_search, pursuit),
            (hn.plot_grade_and_score, scored),
            (hn.plot_site_grades, scored),
            (hn.plot_score_curve, grader),
            (hn.plot_normalised_limits, "GB3838-2002"),
            (hn.explore_direction, pursuit, X),
            (hn.explore_generations, pursuit),
            (hn.explore_spill,),
        )
        | {
            model_class.__name__: partial(model_class().fit_predict, river)
            for model_class in (hn.ProjectionPursuitGrader, hn.NVPPR)
        }
    )


def list_ion_calls(size: int) -> Calls:
    concentrations = np.random.default_rng(SEED).lognormal(3, 0.5, (size, 7))
    ions = pd.DataFrame(
        concentrations, columns=["Ca", "Mg", "Na", "K", "HCO3", "Cl", "SO4"]
    )
    groups = np.arange(size) % 4
    return name_calls(
        (hn.compute_equivalents, ions),
        (hn.compute_charge_balance, ions),
        (hn.classify_water_type, ions),
        (hn.plot_piper, ions, groups),
        (hn.plot_stiff, ions, groups),
    )


def run_to_completion(name: str, call: Callable[[], Any]) -> None:
    result = call()
    if isinstance(result, Explorer):
        result.render_frame()
    elif name.startswith("plot_"):
        plt.savefig(BytesIO(), format="png")
        plt.close("all")


def measure_calls(list_calls: Callable[[int], Calls], size: int) -> dict[str, float]:
    seconds = {}
    for name, call in list_calls(size).items():
        run = partial(run_to_completion, name, call)
        seconds[name], _ = measure_best_time(run, repeats=3, time_limit=0.4)
    return seconds


def main() -> None:
    table = BenchmarkTable("width")
    warnings.simplefilter("ignore", hn.DataWarning)
    plt.switch_backend("agg")
    for list_calls, typical_size, unit in [
        (list_som_calls, 500, "rows"),
        (list_flood_calls, 60, "gauges"),
        (list_regressor_calls, 1000, "rows"),
        (list_head_calls, 15, "years"),
        (list_subsidence_calls, 20, "sites"),
        (list_potential_calls, 270, "wells"),
        (list_quality_calls, 360, "samples"),
        (list_ion_calls, 500, "samples"),
    ]:
        add_scaling_rows(table, partial(measure_calls, list_calls), typical_size, unit)
    table.save()


if __name__ == "__main__":
    main()
