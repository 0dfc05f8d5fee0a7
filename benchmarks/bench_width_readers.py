"""Each kind of file, with ten years of daily values and with a hundred; and one
with a column for each of many wells. The files are synthetic, in each agency's layout.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time
from benchmarks.scaling import SEED, Calls, add_scaling_rows

# The text before the values, and the format of the line with one date and one value.
SERIES_LAYOUTS = {
    "USGS Water Data API": (
        "monitoring_location_id,parameter_code,statistic_id,time,value,"
        "unit_of_measure,approval_status,qualifier",
        "USGS-01,72019,00003,{0:%Y-%m-%d},{1},ft,Approved,",
    ),
    "USGS RDB": (
        "#\nagency_cd\tsite_no\tdatetime\t1_72019_00003\t1_72019_00003_cd\n"
        "5s\t15s\t20d\t14n\t10s",
        "USGS\t01542500\t{0:%Y-%m-%d}\t{1}\tA",
    ),
    "TOA5": (
        '"TOA5","Logger"\n"TIMESTAMP","RECORD","Level"\n"TS","RN","m"\n"","","Avg"',
        '"{0:%Y-%m-%d %H:%M:%S}",{2},{1}',
    ),
    "HYDAT": (
        "Daily Discharge (m3/s) (PARAM = 1) and Daily Water Level (m) (PARAM = 2)\n"
        " ID,PARAM,Date,Value,SYM",
        "99ZZ001,1,{0:%Y/%m/%d},{1},",
    ),
    "GRDC": (
        "# Title: synthetic\n# GRDC-No.: 9000001\n# Unit of measure: m³/s\n# DATA\n"
        "YYYY-MM-DD;hh:mm; Value",
        "{0:%Y-%m-%d};--:--; {1}",
    ),
    "KNMI": ("# STN,YYYYMMDD,   RH\n", "  999,{0:%Y%m%d}, {1:.0f}"),
    "DWD": ("STATIONS_ID;MESS_DATUM;QN_4; RSK;eor", "9001;{0:%Y%m%d};3;{1};eor"),
    "DINOloket": (
        "Titel:,,\nReferentie:,NAP,\n\nLocatie,Filternummer,Peildatum,Stand (cm t.o.v. "
        "MP),Stand (cm t.o.v. MV),Stand (cm t.o.v. NAP),Bijzonderheid,Opmerking",
        "B99Z0001,001,{0:%d-%m-%Y},120,95,{1:.0f},,",
    ),
    "KISTERS": (
        "#ts_id;1\n#station_name;A\n#ts_unitsymbol;m\n#Timestamp;Value;Quality Code",
        "{0:%Y-%m-%dT%H:%M:%S}.000+01:00;{1};200",
    ),
}


def write_series_files(series: pd.DataFrame, directory: Path) -> dict[str, Path]:
    """Write `series` in every format, and return the paths by name of format."""
    paths = {
        "CSV": directory / "series.csv",
        "gzip": directory / "series.csv.gz",
        "zip": directory / "series.zip",
        "xlsx": directory / "series.xlsx",
        "Parquet": directory / "series.parquet",
    }
    for name in "CSV", "gzip", "zip":
        series.to_csv(paths[name])
    series.to_excel(paths["xlsx"])
    series.reset_index().to_parquet(paths["Parquet"])
    readings = list(enumerate(series["W1"].items()))
    for name, (header, line) in SERIES_LAYOUTS.items():
        lines = [line.format(*reading, index) for index, reading in readings]
        paths[name] = directory / f"{name}.txt"
        paths[name].write_text("\n".join([header, *lines, ""]), encoding="utf-8")
    return paths


def list_reader_calls(row_count: int, directory: Path) -> Calls:
    dates = pd.date_range("1920-01-01", periods=row_count, name="date")
    levels = np.random.default_rng(SEED).uniform(10, 90, (row_count, 3)).round(2)
    series = pd.DataFrame(levels, dates, ["W1", "W2", "W3"])
    paths = write_series_files(series, directory)
    for name, path in paths.items():
        assert len(hn.read_series(path)) == row_count, name
    peaks_path, samples_path = directory / "peaks.csv", directory / "samples.csv"
    country = hn.datasets.make_flood_country(row_count // 40, random_state=SEED)
    country.peaks.to_csv(peaks_path, index=False)
    hn.datasets.make_river(row_count // 36, 36).to_csv(samples_path, index=False)
    return {
        f"read_series, {name}": partial(hn.read_series, path)
        for name, path in paths.items()
    } | {
        "read_series, DataFrame": partial(hn.read_series, series.reset_index()),
        "read_table": partial(hn.read_table, paths["CSV"]),
        "read_peaks": partial(hn.read_peaks, peaks_path),
        "read_samples": partial(hn.read_samples, samples_path),
        "extract_annual_maxima": partial(hn.extract_annual_maxima, series),
    }


def measure_readers(row_count: int) -> dict[str, float]:
    with TemporaryDirectory() as directory:
        calls = list_reader_calls(row_count, Path(directory))
        return {name: measure_best_time(call, 3)[0] for name, call in calls.items()}


def measure_wide_file(well_count: int) -> dict[str, float]:
    dates = pd.date_range("1990-01-01", periods=360, freq="MS", name="date")
    levels = np.random.default_rng(SEED).uniform(10, 90, (360, well_count)).round(2)
    with TemporaryDirectory() as directory:
        path = Path(directory, "wells.csv")
        pd.DataFrame(levels, dates).add_prefix("W").to_csv(path)
        seconds, _ = measure_best_time(partial(hn.read_series, path), 3)
    return {"read_series, 360 months": seconds}


def main() -> None:
    table = BenchmarkTable("width_readers")
    add_scaling_rows(table, measure_readers, 3650, "rows")
    add_scaling_rows(table, measure_wide_file, 270, "wells")
    table.save()


if __name__ == "__main__":
    main()
