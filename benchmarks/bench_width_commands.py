"""Each report from the command line, in a new process with the kernels already
compiled, on synthetic CSV files of a typical size and of ten times that.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.datasets import make_blobs

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable
from benchmarks.releases import Release, get_current_release
from benchmarks.scaling import SEED, add_scaling_rows

type Files = dict[str, pd.DataFrame]  # by the name of the command's option


def make_som_files(row_count: int) -> Files:
    points, _ = make_blobs(row_count, 9, centers=5, cluster_std=3, random_state=SEED)
    return {"data": pd.DataFrame(points).add_prefix("x")}


def make_flood_files(gauge_count: int) -> Files:
    country = hn.datasets.make_flood_country(gauge_count, random_state=SEED)
    return {"peaks": country.peaks, "descriptors": country.descriptors.reset_index()}


def make_head_files(well_count: int) -> Files:
    district = hn.datasets.make_district(random_state=SEED)
    heads = {f"W{index}": district.heads + index for index in range(well_count)}
    return {
        "heads": pd.DataFrame(heads).reset_index(),
        "forcing": district.forcing.reset_index(),
    }


def make_subsidence_files(site_count: int) -> Files:
    fan = hn.datasets.make_alluvial_fan(site_count, random_state=SEED)
    return {"heads": fan.heads, "subsidence": fan.subsidence, "sites": fan.sites}


def make_potential_files(well_count: int) -> Files:
    island = hn.datasets.make_island(
        wells_per_region=well_count // 9, random_state=SEED
    )
    return {"wells": island.wells.reset_index(), "heads": island.heads.reset_index()}


def make_quality_files(sample_count: int) -> Files:
    river = hn.datasets.make_river(sample_count // 36, 36, random_state=SEED)
    return {"samples": river}


def measure_report(
    release: Release, family: str, make_files: Callable[[int], Files], size: int
) -> dict[str, float]:
    with TemporaryDirectory() as directory:
        arguments = ["run", family, "--out", str(Path(directory, "reports"))]
        for option, content in make_files(size).items():
            path = Path(directory, f"{option}.csv")
            content.to_csv(path, index=False)
            arguments += [f"--{option}", str(path)]
        return {f"hydro-nb run {family}": release.time_command(*arguments)}


def main() -> None:
    table = BenchmarkTable("width_commands")
    with TemporaryDirectory() as directory:
        release = get_current_release(Path(directory))
        for family, make_files, typical_size, unit in [
            ("som", make_som_files, 500, "rows"),
            ("floods", make_flood_files, 60, "gauges"),
            ("heads", make_head_files, 5, "wells"),
            ("subsidence", make_subsidence_files, 20, "sites"),
            ("potential", make_potential_files, 270, "wells"),
            ("quality", make_quality_files, 360, "samples"),
        ]:
            measure = partial(measure_report, release, family, make_files)
            measure(typical_size)  # compiles
            add_scaling_rows(table, measure, typical_size, unit)
    table.save()


if __name__ == "__main__":
    main()
