"""Each reader gets a clean, synthetic CSV file of a million rows. The peer is
`pandas.read_csv`, told which column holds dates and which holds names, on one thread
like ours. It does not look for titles or missing-value codes, check for duplicates,
sort or reshape, so the target is half its speed. The workbook's peer is
`pandas.read_excel` with openpyxl. Growth is the time for a million rows over that for a
quarter of them: 4 is linear.
"""

import gzip
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time
from hydro_nb.io.sources import MAX_FILE_BYTES
from hydro_nb.io.workbooks import MAX_UNPACKED_BYTES

type Reader = Callable[[Path], pd.DataFrame]
ROW_COUNT = 1_000_000
WORKBOOK_ROW_COUNT = 20_000
rng = np.random.default_rng(0)


def make_wide_table(row_count: int, well_count: int = 1) -> pd.DataFrame:
    """Return readings at every quarter of an hour, with a column for each well."""
    names = ["value", *(f"W{index}" for index in range(1, well_count))]
    heads = rng.normal(10, 3, (row_count, well_count)).round(3)
    table = pd.DataFrame(heads, columns=names)
    table.insert(0, "date", pd.date_range("1990", periods=row_count, freq="15min"))
    return table


def make_long_table(row_count: int, dates: pd.DatetimeIndex) -> pd.DataFrame:
    """Return a value on each of `dates` for as many sites as fill `row_count` rows."""
    sites = [f"{index:08}" for index in range(row_count // len(dates))]
    return pd.DataFrame(
        {
            "site": np.repeat(sites, len(dates)),
            "date": np.tile(dates, len(sites)),
            "value": rng.gamma(3, 30, row_count).round(2),
        }
    )


def compare_with_pandas(
    results: BenchmarkTable,
    job: str,
    read: Reader,
    table: pd.DataFrame,
    path: Path,
    style: dict[str, Any],
) -> None:
    """Write `table` in `style`, time both readers, and check the sum of the values."""
    table.to_csv(path, index=False, **style)
    peer = partial(pd.read_csv, parse_dates=["date"], dtype={"site": str}, **style)
    seconds, result = measure_best_time(partial(read, path), time_limit=1.5)
    peer_seconds, _ = measure_best_time(partial(peer, path), time_limit=1.5)
    expected_sum = table.select_dtypes(float).to_numpy().sum()
    assert np.isclose(np.nansum(result.select_dtypes(float)), expected_sum), job
    results.add_speed(job, seconds, "pandas.read_csv", peer_seconds, target=0.5)


def measure_workbook(results: BenchmarkTable, path: Path) -> None:
    make_wide_table(WORKBOOK_ROW_COUNT, 5).to_excel(path, index=False)
    seconds, _ = measure_best_time(partial(hn.read_series, path))
    peer = partial(pd.read_excel, path, engine="openpyxl")
    job = f"read_series, a workbook of {WORKBOOK_ROW_COUNT:,} rows"
    peer_seconds, _ = measure_best_time(peer, repeats=3)
    results.add_speed(job, seconds, "pandas.read_excel", peer_seconds, target=3)


def measure_growth(results: BenchmarkTable, table: pd.DataFrame, path: Path) -> None:
    durations = []
    for row_count in ROW_COUNT // 4, ROW_COUNT:
        table.head(row_count).to_csv(path, index=False)
        durations.append(measure_best_time(partial(hn.read_series, path))[0])
    growth = round(durations[1] / durations[0], 1)
    results.add_metric("read_series: growth of time", growth, at_most=6)


def measure_manual_readings(results: BenchmarkTable, path: Path) -> None:
    """Time 500 wells that were each read 300 times, at clock times of their own."""
    table = make_long_table(150_000, pd.date_range("1995", periods=300, freq="MS"))
    table["date"] += pd.to_timedelta(np.arange(len(table)) // 300 + 480, "min")
    table.to_csv(path, index=False)
    seconds, result = measure_best_time(partial(hn.read_series, path), repeats=2)
    assert result.shape == (150_000, 500)
    job = "read_series, 500 wells at 150,000 distinct times (s)"
    results.add_metric(job, round(seconds, 2))


def measure_refusals(results: BenchmarkTable, directory: Path) -> None:
    def is_refused(path: Path) -> bool:
        try:
            hn.read_table(path)
        except hn.InputError:
            return True
        return False

    with (directory / "file").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with gzip.open(directory / "gzip file", "wb", compresslevel=1) as compressed:
        compressed.write(bytes(MAX_FILE_BYTES + 1))
    for name, member, size in [
        ("zip file", "table.csv", MAX_FILE_BYTES + 1),
        ("workbook", "xl/workbook.xml", MAX_UNPACKED_BYTES + 1),
    ]:
        with zipfile.ZipFile(directory / name, "w") as archive:
            archive.writestr(member, bytes(size), zipfile.ZIP_DEFLATED, 1)
    for name in "file", "gzip file", "zip file", "workbook":
        seconds, refused = measure_best_time(partial(is_refused, directory / name))
        assert refused, name
        job = f"Refusing a {name} past its limit (ms)"
        results.add_metric(job, round(seconds * 1000, 2))


def main() -> None:
    results = BenchmarkTable("readers")
    wells = make_long_table(ROW_COUNT, pd.date_range("1990", periods=10_000))
    peak_dates = pd.date_range("1920", periods=100, freq="YS-MAR")
    peaks = make_long_table(ROW_COUNT, peak_dates)
    german = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y"}
    day_first = {"date_format": "%d/%m/%Y %H:%M"}
    year_first = {"date_format": "%Y/%m/%d %H:%M"}
    logger = make_wide_table(ROW_COUNT)
    jobs: list[tuple[str, Reader, pd.DataFrame, dict[str, str]]] = [
        ("read_series, one well", hn.read_series, logger, {}),
        ("read_series, five wells", hn.read_series, make_wide_table(ROW_COUNT, 5), {}),
        ("read_series, 100 wells, long", hn.read_series, wells, {}),
        ("read_series, long, 13.04.2020;10,5", hn.read_series, wells, german),
        ("read_series, one well, 13/04/2020 06:30", hn.read_series, logger, day_first),
        ("read_series, one well, 2020/04/13 06:30", hn.read_series, logger, year_first),
        ("read_table", hn.read_table, wells, {}),
        ("read_peaks, 10,000 sites", hn.read_peaks, peaks, {}),
    ]
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        path = directory / "table.csv"
        for job, read, table, style in jobs:
            compare_with_pandas(results, job, read, table, path, style)
        measure_workbook(results, directory / "table.xlsx")
        measure_growth(results, wells, path)
        measure_manual_readings(results, path)
        measure_refusals(results, directory)
    results.save()


if __name__ == "__main__":
    main()
