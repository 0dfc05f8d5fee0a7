"""Every library trains a rectangular map of the same size for the same epochs, with
both cores open to it, from our PCA initialisation (which only our time includes). The
radius decreases geometrically from a quarter of the side to 0.5, and the learning rate
from 0.5 to 0.01. The ratio is against the fastest peer. The same code computes every
library's errors, on all rows. The large table is synthetic: twelve overlapping Gaussian
groups.

On the large table our default subsamples all batch epochs but the last; the peers use
all rows. The "exact" row is `subsample=False`, which does the same work as they do.

numbasom's initialisation and schedule can't be set, and torchsom has a mini-batch rule
with its own schedule, here in batches of 8,192 rows, so their errors are not compared.
MiniSom, which would take over a minute on the large table, is timed on Wine only.

Two differences in error have known causes. Mushroom's yes/no columns leave ties that
each library breaks its own way. Online, we use each row once an epoch, and the peers
draw rows with replacement, which on Wine gives them about 1% less quantisation error.
"""

import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property, partial
from io import StringIO
from typing import Any

import fastersom
import minisom
import numbasom
import numpy as np
import pandas as pd
import sparse_som
import torch
import torchsom
import xpysom
from scipy.sparse import csr_matrix
from sklearn.datasets import make_blobs
from sklearn.preprocessing import scale

import hydro_nb as hn
from benchmarks.harness import BenchmarkTable, measure_best_time
from hydro_nb.core.validation import Array

FIRST_RATE = 0.5
LAST_RATE = 0.01
LAST_SIGMA = 0.5
SPARSE_SOM_STD = 0.3  # its sigma, as a fraction of the radius at which it truncates
TORCHSOM_BATCH_SIZE = 8192
WARM_UP_ROW_COUNT = 50


@dataclass(frozen=True)
class Job:
    """A table, and the square map to train on it."""

    name: str
    X: Array
    side: int
    epoch_count: int

    @property
    def first_sigma(self) -> float:
        return self.side / 4

    @property
    def limit_sigma(self) -> float:
        """The radius one epoch past the last: the batch peers' final parameter."""
        exponent = self.epoch_count / (self.epoch_count - 1)
        return float(self.first_sigma * (LAST_SIGMA / self.first_sigma) ** exponent)

    @cached_property
    def initial(self) -> Array:
        """Our PCA initialisation, of shape (side, side, n_features)."""
        return train_hydro_nb(self, n_epochs=0).reshape(self.side, self.side, -1)


def train_hydro_nb(job: Job, **options: Any) -> Array:
    shape = (job.side, job.side)
    som = hn.SOM(shape, "rectangular", n_epochs=job.epoch_count, random_state=0)
    return som.set_params(**options).fit(job.X).codebook_


def train_minisom(job: Job) -> Array:
    def make_decay(last: float) -> Callable[[float, int, int], float]:
        return lambda first, step, count: first * (last / first) ** (step / count)

    som = minisom.MiniSom(
        *job.initial.shape,
        sigma=job.first_sigma,
        learning_rate=FIRST_RATE,
        decay_function=make_decay(LAST_RATE),
        random_seed=0,
    )
    som._sigma_decay_function = make_decay(LAST_SIGMA)
    som._weights = job.initial.copy()
    som.train(job.X, job.epoch_count * len(job.X), random_order=True)
    return som.get_weights()


def train_numbasom(job: Job) -> Array:
    som = numbasom.SOM((job.side, job.side))
    with redirect_stdout(StringIO()):
        return som.train(job.X, job.epoch_count * len(job.X))


def train_sparse_som(job: Job) -> Array:
    som = sparse_som.Som(*job.initial.shape, sparse_som.topology.RECT)
    som.codebook = job.initial.astype(np.float32)
    som.train(
        csr_matrix(job.X, dtype=np.float32),
        tmax=job.epoch_count * len(job.X),
        r0=job.first_sigma / SPARSE_SOM_STD,
        rN=LAST_SIGMA / SPARSE_SOM_STD,
        a0=FIRST_RATE,
        aN=LAST_RATE,
        std=SPARSE_SOM_STD,
        rcool=sparse_som.cooling.EXPONENTIAL,
        acool=sparse_som.cooling.EXPONENTIAL,
    )
    return np.array(som.codebook)


def train_xpysom(job: Job) -> Array:
    som = xpysom.XPySom(
        *job.initial.shape, job.first_sigma, job.limit_sigma, std_coeff=1
    )
    som._weights = job.initial.copy()
    som.train(job.X, job.epoch_count)
    return som.get_weights()


def train_fastersom(job: Job) -> Array:
    som = fastersom.SOM(
        job.side,
        job.side,
        n_epochs=job.epoch_count,
        sigma_initial=job.first_sigma,
        sigma_final=job.limit_sigma,
        init=job.initial,
    )
    return som.fit(job.X).weights_


def train_torchsom(job: Job) -> Array:
    som = torchsom.SOM(
        *job.initial.shape,
        epochs=job.epoch_count,
        batch_size=TORCHSOM_BATCH_SIZE,
        sigma=job.first_sigma,
        device="cpu",
    )
    som.weights.data = torch.tensor(job.initial, dtype=torch.float32)
    som.fit(torch.tensor(job.X, dtype=torch.float32), verbose=False)
    return som.weights.detach().numpy()


PEERS = {
    "batch": {
        "fastersom": train_fastersom,
        "XPySom": train_xpysom,
        "torchsom": train_torchsom,
    },
    "online": {
        "numbasom": train_numbasom,
        "sparse-som": train_sparse_som,
        "MiniSom": train_minisom,
    },
}
PEERS_WITH_OTHER_SCHEDULE = {"numbasom", "torchsom"}


@dataclass(frozen=True)
class Measurement:
    """One library's best time on a job, and the errors of its map."""

    seconds: float
    quantization_error: float
    topographic_error: float

    def format_errors(self) -> str:
        return f"{self.quantization_error:.3f} / {self.topographic_error:.3f}"


def measure_training(job: Job, train: Callable[[Job], Array]) -> Measurement:
    train(Job("warm-up", job.X[:WARM_UP_ROW_COUNT], job.side, 2))
    seconds, codebook = measure_best_time(partial(train, job), 15, time_limit=1.0)
    som = hn.SOM((job.side, job.side), "rectangular", n_epochs=0, init=codebook)
    som.fit(job.X)
    errors = som.quantization_error(job.X), som.topographic_error(job.X)
    return Measurement(seconds, *errors)


def measure_peers(job: Job, algorithm: str) -> dict[str, Measurement]:
    return {
        name: measure_training(job, train)
        for name, train in PEERS[algorithm].items()
        if name != "MiniSom" or job.name == "Wine"
    }


def add_comparison(
    table: BenchmarkTable,
    job: Job,
    variant: str,
    hydro_nb_result: Measurement,
    peers: dict[str, Measurement],
    target: float,
) -> None:
    fastest, *slower = sorted(peers, key=lambda name: peers[name].seconds)
    ratios = [
        f"{peers[name].seconds / hydro_nb_result.seconds:.1f}x {name}"
        for name in slower
    ]
    errors = [
        f"{name} {measurement.format_errors()}"
        for name, measurement in {"ours": hydro_nb_result, **peers}.items()
        if name not in PEERS_WITH_OTHER_SCHEDULE
    ]
    table.add_speed(
        f"{job.name}, {job.side}×{job.side}, {job.epoch_count} epochs, {variant}",
        hydro_nb_result.seconds,
        fastest,
        peers[fastest].seconds,
        target,
        f"{', '.join(ratios)}. Quantisation / topographic error: {', '.join(errors)}",
    )


def add_large_batch(table: BenchmarkTable, job: Job) -> None:
    peers = measure_peers(job, "batch")
    default = measure_training(job, train_hydro_nb)
    exact = measure_training(job, partial(train_hydro_nb, subsample=False))
    add_comparison(table, job, "batch", default, peers, target=10)
    add_comparison(table, job, "batch, exact", exact, peers, target=2)
    peer = peers["fastersom"]
    table.add_metric(
        f"{job.name}, batch: quantisation error above fastersom's (%)",
        round(100 * (default.quantization_error / peer.quantization_error - 1), 2),
        at_most=1,
    )
    table.add_metric(
        f"{job.name}, batch: topographic error above fastersom's",
        round(default.topographic_error - peer.topographic_error, 3),
        at_most=0.02,
    )


def measure_peak_megabytes(algorithm: str) -> float:
    """Return the peak memory of a fit to a million rows, beyond that of the rows."""
    script = f"""
import numpy as np, hydro_nb as hn
def read_kilobytes(field):
    lines = open("/proc/self/status").read().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field))
som = hn.SOM((20, 20), algorithm="{algorithm}", n_epochs=2)
X = np.random.default_rng(0).normal(size=(1_000_000, 16))
som.fit(X[:100]).predict(X[:100])
baseline = read_kilobytes("VmRSS")
som.fit(X).quantization_error(X)
print((read_kilobytes("VmHWM") - baseline) * 1024 / 1e6)
"""
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    table = BenchmarkTable("som")
    wine_rows = scale(hn.datasets.load_wine().drop(columns="class"))
    indicators = pd.get_dummies(hn.datasets.load_mushroom().drop(columns="class"))
    blobs, _ = make_blobs(100_000, 16, centers=12, cluster_std=4, random_state=0)
    wine = Job("Wine", wine_rows, 8, 100)
    mushroom = Job("Mushroom", np.ascontiguousarray(indicators, dtype=float), 15, 10)
    large = Job("100,000 × 16", scale(blobs), 20, 10)

    add_large_batch(table, large)
    for job, algorithm, target in [
        (wine, "batch", 2),
        (mushroom, "batch", 2),
        (wine, "online", 2),
        (mushroom, "online", 3),
        (large, "online", 5),
    ]:
        hydro_nb_result = measure_training(
            job, partial(train_hydro_nb, algorithm=algorithm)
        )
        peers = measure_peers(job, algorithm)
        add_comparison(table, job, algorithm, hydro_nb_result, peers, target)
    for algorithm in PEERS:
        table.add_metric(
            f"A million rows, {algorithm}: peak memory beyond the data (MB)",
            round(measure_peak_megabytes(algorithm)),
            at_most=300,
        )
        table.add_compile_time(
            f"SOM, {algorithm}",
            "import numpy as np; from hydro_nb import SOM; X = np.eye(9)",
            f"SOM(algorithm='{algorithm}').fit(X).predict(X)",
        )
    seconds, _ = measure_best_time(lambda: hn.input_order(large.X, "mds"), 2)
    table.add_metric(f"MDS order of {large.name} (s)", round(seconds, 2), at_most=1)
    table.save()


if __name__ == "__main__":
    main()
