"""Scoring models and the two baselines on the same pairs."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.yaw.classical import classical
from hyperray.yaw.confidence import judge_turns
from hyperray.yaw.labels import AXES, OUTPUTS, angle_between, axis_errors, rotation_of_label
from hyperray.yaw.pairs import Pairs
from hyperray.yaw.photographs import resized
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.refine import refine

GROSS_ERROR = 5.0  # degrees

_Answers = tuple[Floats, NDArray[np.bool_]]  # `predicted` and `confident`, for one batch


class Worst(NamedTuple):
    """The pairs with the first method's largest mean errors, the worst first."""

    places: NDArray[np.intp]  # among all pairs
    images: NDArray[np.uint8]  # (N, S, 2S, 3), A on the left


class Figures(TypedDict):
    mae_degrees: dict[str, float]
    max_degrees: dict[str, float]
    rmse_degrees: float
    median_degrees: float
    above_5_degrees: int
    mae: dict[str, float]
    max: dict[str, float]
    mse: float
    confident: NotRequired[int]  # of models
    confident_above_5_degrees: NotRequired[int]


@dataclass(frozen=True)
class Results:
    methods: list[str]
    predicted: Floats  # (methods, N, 3) labels
    confident: NDArray[np.bool_]  # (methods less the baselines, N)
    true: Floats  # (N, 3)
    fov: Floats  # (N,)
    source: NDArray[np.int64]  # (N,): which scene, panorama or recording
    worst: Worst

    @functools.cached_property
    def axis_errors(self) -> Floats:
        """(methods, N, 3) degrees."""
        return axis_errors(self.predicted, self.true, self.fov)

    @functools.cached_property
    def errors(self) -> Floats:
        """(methods, N) degrees between the predicted and the true rotation."""
        return angle_between(*(rotation_of_label(x, self.fov) for x in (self.predicted, self.true)))

    def summary(self, source: int | None = None) -> dict[str, Figures]:
        """Figures by method, over one source or all."""
        kept = slice(None) if source is None else self.source == source
        in_labels, in_degrees = abs(self.predicted - self.true), abs(self.axis_errors)
        figures = {
            name: _figures(in_labels[i, kept], in_degrees[i, kept], self.errors[i, kept])
            for i, name in enumerate(self.methods)
        }
        for name, confident, errors in zip(self.methods, self.confident, self.errors, strict=False):
            believed = errors[kept][confident[kept]]
            figures[name]["confident"] = len(believed)
            figures[name]["confident_above_5_degrees"] = int((believed > GROSS_ERROR).sum())
        return figures


def evaluate(
    batches: Iterable[Pairs],
    models: dict[str, YawPredictor],
    *,
    refined: bool = False,
    max_angle: float = 30.0,
    worst: int = 100,
    threads: int = 1,
    on_progress: Callable[[int], object] = lambda _: None,
) -> Results:
    """Each model, then refined if asked; then the baselines. `on_progress` hears of pairs done."""
    endings = ("", " refined") if refined else ("",)
    methods = [name + ending for name in models for ending in endings] + ["classical", "zero"]

    def predict(pairs: Pairs) -> _Answers:
        a, b, _, fov, _ = pairs
        labels: list[NDArray[np.floating]] = []
        for model in models.values():
            labels.append(model(resized(a, model.size), resized(b, model.size), fov))
            if refined:
                labels.append(refine(a, b, labels[-1], fov))
        confident = np.stack([judge_turns(a, b, each, fov).confident for each in labels])
        baselines = classical(a, b, fov, max_angle), np.zeros((len(a), 3))
        return np.stack([*labels, *baselines]), confident

    parts, done = [], 0
    kept: list[tuple[float, int, NDArray[np.uint8]]] = []
    for pairs, (predicted, confident) in _in_order(predict, batches, threads):
        parts.append((predicted.swapaxes(0, 1), confident.T, pairs.labels, pairs.fov, pairs.scene))
        means = abs(axis_errors(predicted[0], pairs.labels, pairs.fov)).mean(axis=1)
        both = [np.hstack(pair) for pair in zip(pairs.a, pairs.b, strict=True)]
        kept += zip(-means, range(done, done + len(both)), both, strict=True)
        kept = sorted(kept)[:worst]
        on_progress(done := done + len(both))
    guesses, believed, true, fov, source = map(np.concatenate, zip(*parts, strict=True))
    worst_pairs = Worst(np.array([k[1] for k in kept], np.intp), np.array([k[2] for k in kept]))
    return Results(methods, guesses.swapaxes(0, 1), believed.T, true, fov, source, worst_pairs)


def _in_order(
    work: Callable[[Pairs], _Answers], batches: Iterable[Pairs], threads: int
) -> Iterator[tuple[Pairs, _Answers]]:
    """Like Executor.map, but with only a few batches in memory."""
    waiting: deque[tuple[Pairs, Future[_Answers]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            waiting.append((batch, pool.submit(work, batch)))
            if len(waiting) >= threads:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        for oldest, future in waiting:
            yield oldest, future.result()


def _figures(labels: Floats, degrees: Floats, angles: Floats) -> Figures:
    return {
        "mae_degrees": _named(AXES, degrees.mean(axis=0)),
        "max_degrees": _named(AXES, degrees.max(axis=0)),
        "rmse_degrees": float(np.sqrt((degrees**2).mean())),
        "median_degrees": float(np.median(angles)),
        "above_5_degrees": int((angles > GROSS_ERROR).sum()),
        "mae": _named(OUTPUTS, labels.mean(axis=0)),
        "max": _named(OUTPUTS, labels.max(axis=0)),
        "mse": float((labels**2).mean()),
    }


def _named(names: Sequence[str], values: Floats) -> dict[str, float]:
    return dict(zip(names, values.tolist(), strict=True))
