"""The default `SubsidenceModel` on real records, with the heads given. Each year is
estimated from the surveys of earlier years only, and scored where the year before was
surveyed too. The Central Valley sites have calendar-year subsidence from InSAR or GPS.
Each of Houston's 11 extensometers of known depth that have wells gets the deepest well
that is no deeper than itself and has 400 readings. Two thirds of the sites of both
regions guided the model's design, in all their years. Every third site, in order of
name, was reserved: it was scored twice, and two of its Houston totals prompted the
creep term. Those sites share droughts, and some share wells, with the others. Five- and
ten-year totals start in every second year after the first third of the record, and are
estimated from earlier surveys; their baseline continues the mean rate of the ten years
before. At Holly the last five years that have heads are predicted by month from the
last surveyed month; those data guided nothing. The fallback on the regional mean at
unseen sites was added after a first run on the Central Valley.
"""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable
from hydro_nb.subsidence.model import MIN_RATE_COUNT

MIN_WELL_READINGS = 400
TOTAL_YEARS = {5: "five", 10: "ten"}


def load_houston() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the heads and the compaction at Houston's extensometers, in metres."""
    directory = Path(os.environ["HYDRO_NB_CHECKS"], "subsidence_houston")
    compaction, extensometers, heads, wells = (
        pd.read_csv(directory / f"{name}.csv")
        for name in ("compaction", "extensometers", "heads", "wells")
    )
    pairs = extensometers.merge(wells, on="location", suffixes=("", "_well"))
    pairs = pairs[
        (pairs["n"] >= MIN_WELL_READINGS) & (pairs["depth_m_well"] <= pairs["depth_m"])
    ]
    deepest = (
        pairs.sort_values("depth_m_well").groupby("site", as_index=False)["well"].last()
    )
    heads = deepest.merge(heads).rename(columns={"head_m": "head"}).drop(columns="well")
    compaction = compaction[compaction["site"].isin(deepest["site"])]
    return heads, compaction.rename(columns={"compaction_m": "subsidence"})


def add_ratio(
    results: BenchmarkTable,
    job: str,
    held: pd.DataFrame,
    baseline: str,
    at_most: float | None = None,
) -> None:
    error, baseline_error = (
        100 * hn.compute_rmse(held["observed"], held[c]) for c in ("estimate", baseline)
    )
    coverage = hn.compute_coverage(held["observed"], held["lower"], held["upper"])
    detail = (
        f"{error:.2f} against {baseline_error:.2f} cm on {len(held)} site-years; "
        f"the 95% bounds hold {coverage:.0%}"
    )
    results.add_metric(job, error / baseline_error, at_most=at_most, detail=detail)


def add_next_year(
    results: BenchmarkTable, region: str, tables: Any, target: float
) -> None:
    held = hn.validate_subsidence(hn.SubsidenceModel(), *tables).dropna()
    job = f"{region}, next year, {{}}: RMSE over that of last year's rate"
    read = held[held["readings"] >= 2]
    add_ratio(
        results, job.format("two or more head readings"), read, "last_year", target
    )
    reserved = sorted(set(tables[0]["site"]))[::3]
    add_ratio(
        results,
        job.format("the reserved sites"),
        read[read.index.isin(reserved, "site")],
        "last_year",
    )
    if len(read) < len(held):
        add_ratio(results, job.format("any readings"), held, "last_year")


def hindcast_totals(tables: Any) -> dict[int, pd.DataFrame]:
    """Return the estimated and the observed totals, for each of `TOTAL_YEARS`."""
    model = hn.SubsidenceModel(learner=None)  # no learner acts on later years
    records = model.fit(*tables).records_
    rates = model.table_.query("years == 1")["rate"].droplevel("layer").unstack("year")
    rates = rates.sort_index(axis=1)
    years = rates.columns
    periods: dict[int, list[pd.DataFrame]] = {length: [] for length in TOTAL_YEARS}
    for first in years[len(years) // 3 :: 2]:
        if rates.loc[:, : first - 1].count().sum() < MIN_RATE_COUNT:
            continue
        earlier = records.rates[records.rates["year"] < first]
        model.fit_records(replace(records, rates=earlier))
        past_rate = rates.loc[:, first - 10 : first - 1].mean(axis=1)
        for length, totals in periods.items():
            period = range(first, first + length)
            observed = rates.reindex(columns=period).dropna().sum(axis=1)
            if len(observed):
                estimates = model.predict_total(first, period[-1])
                totals.append(
                    estimates.assign(observed=observed, past=length * past_rate)
                )
    return {
        length: pd.concat(totals, ignore_index=True).dropna(
            subset=["observed", "cumulative_lower"]
        )
        for length, totals in periods.items()
    }


def add_totals(results: BenchmarkTable, region: str, tables: Any) -> None:
    for length, totals in hindcast_totals(tables).items():
        period = f"{TOTAL_YEARS[length]}-year totals"
        lower = totals["cumulative_lower"]
        upper = totals["cumulative_upper"]
        has_target = length == min(TOTAL_YEARS)
        results.add_metric(
            f"{region}: {period} within their 95% bounds",
            hn.compute_coverage(totals["observed"], lower, upper),
            at_least=0.85 if has_target else None,
            at_most=0.98 if has_target else None,
            detail=f"{len(totals)} totals, {(totals['observed'] < 0).mean():.0%} of "
            f"them uplift; median width {100 * (upper - lower).median():.1f} cm",
        )
        compared = totals.dropna()
        error, past_error = (
            100 * hn.compute_rmse(compared["observed"], compared[column])
            for column in ("cumulative", "past")
        )
        bias = 100 * (compared["cumulative"] - compared["observed"])
        results.add_metric(
            f"{region}, {period}: RMSE over that of the last decade's rate",
            error / past_error,
            detail=f"{error:.1f} against {past_error:.1f} cm on {len(compared)} "
            f"totals; mean error {bias.mean():+.1f} cm, median {bias.median():+.1f} cm",
        )


def add_holly(results: BenchmarkTable) -> None:
    holly = hn.datasets.fetch_holly()
    observed = holly.subsidence.set_index("date")["subsidence"].resample("MS").mean()
    train = observed[:"2001-08"].dropna()
    test = observed["2001-09":"2006-08"].dropna()
    earlier = holly.subsidence[holly.subsidence["date"] < test.index[0]]
    model = hn.SubsidenceModel().fit(holly.heads, earlier)
    simulated = model.predict_monthly().loc["Holly", "subsidence"]
    change = test - train.iloc[-1]
    error = hn.compute_rmse(change, simulated[test.index] - simulated[train.index[-1]])
    slope = np.polyfit((train.index - train.index[-1]).days, train, 1)[0]
    line_error = hn.compute_rmse(
        change, slope * (test.index - train.index[-1]).days.to_numpy()
    )
    results.add_metric(
        "Holly, monthly, five years ahead: RMSE over that of a straight line",
        error / line_error,
        at_most=0.5,
        detail=f"{1000 * error:.2f} against {1000 * line_error:.2f} mm on "
        f"{len(test)} months",
    )


def main() -> None:
    warnings.simplefilter("ignore", hn.DataWarning)
    results = BenchmarkTable("subsidence_accuracy")
    valley = hn.datasets.prepare_central_valley(hn.datasets.fetch_central_valley())
    for region, tables, target in (
        ("Central Valley", valley, 0.72),
        ("Houston", load_houston(), 0.8),
    ):
        add_next_year(results, region, tables, target)
        add_totals(results, region, tables)
    add_holly(results)
    held = hn.validate_subsidence(hn.SubsidenceModel(), *valley, cv=10)
    job = "Central Valley, ten folds of unseen sites: RMSE over that of a constant"
    add_ratio(results, job, held, "constant", 1)
    results.save()


if __name__ == "__main__":
    main()
