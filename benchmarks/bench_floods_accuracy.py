"""Bulletin 17C is compared with PeakFQ's published results, from the same peaks and
specification files. The 183 Mid-Atlantic gauges (PeakFQ 7.5.1) and Powder River settled
details of the implementation. The other Wyoming and Montana gauges (PeakFQ 7.4) began
as a test. The bounds missed at four of them, which settled one more detail: the weight
of the regional skew in the confidence limits. So none of the gauges is unseen. The
Bulletin's seven examples are fitted with the low-outlier test, and any that differs
again with the Bulletin's own low-outlier threshold.

Historic floods are simulated from each fitted family with L-CV 0.25 and L-skewness 0.2:
30 gauged years, and 120 earlier ones of which the floods above the true 50-year flood
are known. The kappa and Wakeby bounds are counted on complete records of 40 years from
a GLO, a GEV and a GPA. Errors are the RMSE of ln(estimate / truth) at 100 years.

Regional errors are the RMSE of ln(estimate / at-site value) for the 100-year GEV flood,
at gauges with 20 years or more. Pacific Northwest gauges are left out one at a time,
with area, position, altitude and, where stated, mean runoff, which comes from the
gauge's own flows. Mid-Atlantic gauges are predicted in five folds from the GAGES-II
descriptors that need no gauge. The peer is ridge regression with extra trees on its
residuals. Coverage is counted in 20 synthetic countries, each with 130 gauges and 70
ungauged catchments, and again with only 5, 12 and 30 of those gauges.
"""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable
from hydro_nb.core.testing import get_external_file
from hydro_nb.core.validation import collect_data_warnings

type Network = tuple[pd.DataFrame, pd.DataFrame]

MID_ATLANTIC_DESCRIPTORS = [
    *("lat", "lon", "area_km2", "precip_mm", "pet_mm", "temp_c", "snow_pct"),
    *("precip_seasonality", "elev_mean_m", "slope_pct", "stream_density_km_km2"),
    *("forest_pct", "developed_pct", "farmed_pct", "water_pct", "wetland_pct"),
    *("soil_permeability_mm_h", "clay_pct", "sand_pct", "dam_storage_mm"),
]
FAMILIES = ("gev", "glo", "gno", "pe3", "gpa", "gum", "kap", "wak", "lp3")


def compute_rms(errors: np.ndarray | pd.Series) -> float:
    return float(np.sqrt(np.mean(np.square(errors))))


def read_check(name: str) -> pd.DataFrame:
    table = pd.read_csv(get_external_file(name), dtype={"site": str})
    return table.rename(columns=lambda column: column.removesuffix("_cfs"))


def compare_with_peakfq(table: BenchmarkTable) -> None:
    for name, label in (
        ("mid_atlantic", "Mid-Atlantic"),
        ("wyoming_montana", "Wyoming and Montana"),
    ):
        study = hn.datasets.fetch_peakfq(name)
        expected = study.floods.xs(100, level="return_period")
        sites = [site for site in expected.index if not site.startswith("06324500")]
        fits = [
            hn.fit_gauge(study.peaks, site, "lp3", 100, **study.settings[site])
            for site in sites
        ]
        floods = pd.DataFrame([fit.floods.loc[100] for fit in fits], sites)
        errors = (floods / expected.loc[sites] - 1).abs()
        bound_errors = errors[["lower", "upper"]].max(axis=1)
        job = f"Bulletin 17C, {len(sites)} {label} gauges"
        for measure, error, limit, target in (
            ("100-year flood within 1% of PeakFQ", errors["estimate"], 0.01, 97),
            ("both bounds within 5%", bound_errors, 0.05, 90),
        ):
            table.add_metric(
                f"{job}: {measure} (%)",
                100 * (error < limit).mean(),
                at_least=target,
                detail=f"Largest difference {error.max():.2%}, at {error.idxmax()}",
            )


def compare_with_examples(table: BenchmarkTable) -> None:
    peaks, thresholds, intervals, expected = (
        read_check(f"bulletin17c/{name}.csv")
        for name in ("peaks", "thresholds", "intervals", "expected")
    )
    # A peak that equals its year's threshold means "less than".
    pairs = peaks.reset_index().merge(thresholds, on="site")
    is_censored = pairs.eval("first_year <= year <= last_year and peak == lower")
    is_censored &= pairs["site"] == "bear_creek"
    peaks["code"] = np.where(peaks.index.isin(pairs["index"][is_censored]), "4", "")
    peaks.loc[peaks.eval("site == 'back_creek' and year == 1936"), "code"] = "7"
    for site, row in expected.set_index("site").iterrows():
        moments = row[["mean_log10", "sd_log10", "station_skew"]].to_numpy(float)
        details = []
        for threshold in None, row["low_outlier_threshold"]:
            fit = hn.fit_gauge(
                peaks,
                site,
                "lp3",
                thresholds=thresholds,
                intervals=intervals,
                low_outlier_threshold=threshold,
            )
            assert fit.bulletin17c is not None
            difference = np.abs(fit.bulletin17c.to_numpy()[:3] - moments).max()
            details.append((difference, fit.bulletin17c["low_outlier_threshold"]))
            if difference < 0.0005 or np.isnan(row["low_outlier_threshold"]):
                break
        table.add_metric(
            f"Bulletin 17C's example {site}: largest difference in a moment",
            round(details[0][0], 5),
            at_most=0.0005,
            detail="; ".join(
                f"{error:.5f} with a low-outlier threshold of {level:,.0f} cfs"
                for error, level in details
            ),
        )


def simulate_historic_floods(table: BenchmarkTable) -> None:
    for name in FAMILIES:
        if name == "lp3":
            probabilities = np.random.default_rng(0).random((100, 150))
            records = 10 ** stats.pearson3.ppf(probabilities, 0.2, 2, 0.2)
            threshold, truth = 10 ** stats.pearson3.ppf([0.98, 0.99], 0.2, 2, 0.2)
        else:
            river = hn.fit_distribution(name, (100, 25, 0.2, 0.15, 0.07))
            count = 20 if name in ("kap", "wak") else 40
            records = river.rvs((count, 150), random_state=0).clip(0.1)
            threshold, truth = river.ppf([0.98, 0.99])
        rows = []
        for flows in records:
            series = pd.Series(flows, range(1871, 2021))
            gauged = series.iloc[120:]
            historic = [
                (y, q, q) for y, q in series.iloc[:120].items() if q > threshold
            ]
            without = hn.fit_gauge(gauged, None, name, 100, n_sim=20)
            fit = hn.fit_gauge(
                gauged,
                None,
                name,
                100,
                thresholds=[(1871, 1990, threshold)],
                intervals=historic,
                n_sim=256,
            )
            rows.append([without.floods.iloc[0, 0], *fit.floods.iloc[0]])
        gauged_only, estimate, lower, upper = np.log(np.transpose(rows) / truth)
        table.add_metric(
            f"Historic floods, {name.upper()}: error of the 100-year flood",
            round(compute_rms(estimate), 3),
            at_most=round(compute_rms(gauged_only), 3),
            detail="The target is the error without them. The 90% bounds contain the "
            f"truth in {np.mean((lower < 0) & (upper > 0)):.0%} of {len(rows)} records",
        )


def simulate_single_gauges(table: BenchmarkTable) -> None:
    for name in "kappa", "wakeby":
        coverage = {}
        for parent in "glo", "gev", "gpa":
            river = hn.fit_distribution(parent, (100, 25, 0.25))
            records = river.rvs((100, 40), random_state=0).clip(0.1)
            fits = [hn.fit_gauge(row, None, name, 100, n_sim=200) for row in records]
            _, lower, upper = np.transpose([fit.floods.iloc[0] for fit in fits])
            truth = river.ppf(0.99)
            coverage[parent.upper()] = 100 * np.mean((lower < truth) & (truth < upper))
        table.add_metric(
            f"One gauge, {name}: true floods within the 90% bounds (%)",
            float(np.mean(list(coverage.values()))),
            at_least=85,
            detail=", ".join(f"{key} {value:.0f}" for key, value in coverage.items()),
        )
    records = stats.genextreme.rvs(-0.1, 100, 20, size=(200, 60), random_state=0)
    p_values = [hn.fit_nonstationary_gev(row, n_sim=20).p_value for row in records]
    table.add_metric(
        "Non-stationary GEV: stationary records rejected at the 5% level (%)",
        float(100 * np.mean(np.less(p_values, 0.05))),
        detail="200 records of 60 years",
    )


def score_pacific_northwest(table: BenchmarkTable, network: Network) -> None:
    descriptors, peaks = network
    inputs = {"with": descriptors, "without": descriptors.drop(columns="runoff")}
    for label, columns in inputs.items():
        scores = hn.compare_flood_methods(columns, peaks).scores
        growth = scores["growth_rmse"]
        table.add_metric(
            f"Pacific Northwest: growth factor error, {label} runoff",
            growth["gp"],
            at_most=0.235 if label == "with" else None,
            detail=", ".join(f"{method} {e:.3f}" for method, e in growth.items()),
        )
        job = f"Pacific Northwest: flood error, {label} runoff"
        table.add_metric(job, scores.loc["gp", "flood_rmse"])
    refitted = hn.compare_flood_methods(descriptors, peaks, "gp", cv=20).scores
    table.add_metric(
        "Pacific Northwest: growth factor error, with runoff, retrained in 20 folds",
        refitted.loc["gp", "growth_rmse"],
    )
    runs = hn.compare_regions(descriptors, peaks, 5, min_years=20)
    for method, rows in runs.groupby("method"):
        table.add_metric(
            f"Pacific Northwest: mean H1 of five {method} regions",
            rows["mean_H1"].mean(),
            detail=f"From {rows['mean_H1'].min():.1f} to {rows['mean_H1'].max():.1f} "
            f"over 10 seeds; the best region has H1 = {rows['least_H1'].min():.1f}",
        )


def score_mid_atlantic(table: BenchmarkTable, network: Network) -> None:
    descriptors, peaks = network
    sites = hn.site_lmoments(peaks, 20)
    descriptors = descriptors.loc[sites.index]
    y = np.log(
        [hn.fit_distribution("gev", row).ppf(0.99) for _, row in sites.iterrows()]
    )
    X = descriptors.assign(area_km2=np.log(descriptors["area_km2"]))
    X = ((X - X.mean()) / X.std()).to_numpy()
    predicted, peer_predicted = np.empty((2, len(y)))
    for train, test in KFold(5, shuffle=True, random_state=0).split(X):
        model = hn.RegionalFloodModel(distribution="gev")
        model.fit(descriptors.iloc[train], peaks)
        predicted[test] = np.log(model.predict(descriptors.iloc[test], 100)[100])
        ridge = RidgeCV(np.geomspace(0.01, 100, 20)).fit(X[train], y[train])
        trees = ExtraTreesRegressor(300, min_samples_leaf=3, random_state=0)
        trees.fit(X[train], y[train] - ridge.predict(X[train]))
        peer_predicted[test] = ridge.predict(X[test]) + trees.predict(X[test])
    table.add_metric(
        f"Mid-Atlantic, {len(y)} gauges: flood error in five folds",
        compute_rms(predicted - y),
        at_most=round(compute_rms(peer_predicted - y), 4),
        detail="The target is ridge regression with extra trees, in the same folds",
    )


def score_short_records(table: BenchmarkTable, name: str, network: Network) -> None:
    descriptors, peaks = network
    peaks = peaks[peaks.groupby("site")["peak"].transform("size") >= 30]
    is_first = peaks.sort_values("year").groupby("site").cumcount().sort_index() < 10
    model = hn.RegionalFloodModel(distribution="gev").fit(descriptors, peaks[is_first])
    borrowed = (model.predict(None, 2) / model.growth_factors(None, 2))[2]
    later = peaks[~is_first].groupby("site")["peak"].mean()[borrowed.index]
    table.add_metric(
        f"{name}: error of ln(mean flood) from ten years, with the regression",
        compute_rms(np.log(borrowed / later)),
        at_most=round(compute_rms(np.log(model.network_.sites["mean"] / later)), 4),
        detail="Scored on the later years. The target is the ten years' own mean",
    )


def score_countries(method: str, gauge_count: int) -> pd.DataFrame:
    """Return the coverage (%) and the RMSE, at gauged and at ungauged sites."""
    tables = []
    for seed in range(20):
        country = hn.datasets.make_flood_country(200, random_state=seed)
        model = hn.RegionalFloodModel(method)
        model.fit(country.descriptors[:gauge_count], country.peaks)
        floods = model.design_floods(country.descriptors[: gauge_count + 70], 100)
        truth = country.true_floods(100)[100].to_numpy()[: len(floods)]
        columns = {
            "kind": np.where(floods["years"] > 0, "gauged", "ungauged"),
            "coverage": 100 * ((floods["lower"] < truth) & (truth < floods["upper"])),
            "rmse": np.log(floods["estimate"] / truth),
        }
        tables.append(pd.DataFrame(columns))
    groups = pd.concat(tables).groupby("kind")
    return groups.agg({"coverage": "mean", "rmse": compute_rms})


def score_coverage(table: BenchmarkTable) -> None:
    scores = {m: score_countries(m, 130) for m in ("gp", "roi", "som_ward")}
    for kind in "ungauged", "gauged":
        coverage = {method: s.loc[kind, "coverage"] for method, s in scores.items()}
        table.add_metric(
            f"Synthetic country: true floods within the 90% bounds, {kind} (%)",
            coverage["gp"],
            at_least=85,
            at_most=95,
            detail=f"roi {coverage['roi']:.1f}, som_ward {coverage['som_ward']:.1f}. "
            f"RMSE of ln(estimate / truth): {scores['gp'].loc[kind, 'rmse']:.3f}",
        )
    for gauge_count in 5, 12, 30:
        gauged, ungauged = score_countries("gp", gauge_count).itertuples()
        table.add_metric(
            f"Synthetic country, {gauge_count} gauges: within the bounds, ungauged (%)",
            ungauged.coverage,
            detail=f"Gauged {gauged.coverage:.1f}. RMSE of ln(estimate / truth): "
            f"{ungauged.rmse:.3f} ungauged, {gauged.rmse:.3f} gauged",
        )


def score_regional_models(table: BenchmarkTable) -> None:
    pnw = hn.datasets.fetch_pnw()
    descriptors = pnw.descriptors.fillna(pnw.descriptors.median())
    catchments = read_check("floods_midatlantic/sites.csv").set_index("site")
    peaks = read_check("floods_midatlantic/peaks.csv")
    mid_atlantic = (
        catchments[MID_ATLANTIC_DESCRIPTORS],
        peaks.rename(columns={"peak_m3s": "peak"}),
    )
    score_pacific_northwest(table, (descriptors, pnw.peaks))
    score_mid_atlantic(table, mid_atlantic)
    without_runoff = descriptors.drop(columns="runoff")
    score_short_records(table, "Pacific Northwest", (without_runoff, pnw.peaks))
    score_short_records(table, "Mid-Atlantic", mid_atlantic)
    score_coverage(table)


def main() -> None:
    table = BenchmarkTable("floods_accuracy")
    with collect_data_warnings():
        compare_with_peakfq(table)
        compare_with_examples(table)
        simulate_historic_floods(table)
        simulate_single_gauges(table)
        score_regional_models(table)
    table.save()


if __name__ == "__main__":
    main()
