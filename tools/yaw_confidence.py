"""Measures how often a yaw prediction is called confident, and prints the table of docs/yaw.md.

    python tools/yaw_confidence.py --panoramas FOLDER
    python tools/yaw_confidence.py --fit

With --fit it prints the WEIGHTS of hyperray/yaw/confidence.py instead, from other houses.
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from hyperray.core.streams import random_stream
from hyperray.yaw import Augmentation, PanoramaPairs, Sampling, ScenePairs, YawPredictor
from hyperray.yaw.augmentation import augmented
from hyperray.yaw.confidence import evidence, judge_turns
from hyperray.yaw.evaluation import GROSS_ERROR
from hyperray.yaw.labels import angle_between, rotation_of_angles, rotation_of_label
from hyperray.yaw.pairs import _BODY_AXES, PairSource, Views

CALIBRATION_HOUSES, UNSEEN_HOUSES = "house:2000-2023", "house:1000-1009"
KINDS = ("in range", "unrelated", "blank", "covered", "60°")
CLEAN, NOISY = Augmentation(), Augmentation(noise=10, blur=1.2, always=True)
VARIED = Augmentation(color=1, noise=12, blur=1.4)
ANTIALIASED = Augmentation(antialias=2)
BATCH = 50


class Case(NamedTuple):
    kind: str
    a: np.ndarray
    b: np.ndarray
    predicted: np.ndarray
    fov: np.ndarray
    is_right: np.ndarray


def plain(kind: str, reference: np.ndarray, stream: np.random.Generator) -> list[np.ndarray]:
    """A wall under uneven light, or a finger on the lens. In every other pair, A shows it too."""
    count, size = reference.shape[:2]
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j][..., None]

    def draw(low: float, high: float, channels: int = 1) -> np.ndarray:
        return stream.uniform(low, high, (count, 1, 1, channels))

    paint = draw(60, 230) * draw(0.85, 1, 3)
    finger = 120 * draw(0, 1) ** 2 * draw(0.1, 0.6) ** np.array([0, 1, 1])
    light = 1 + draw(-0.15, 0.15) * x + draw(-0.15, 0.15) * y - draw(0, 0.15) * (x * x + y * y)
    levels = (paint if kind == "blank" else finger) * light
    a, b = stream.normal(levels, 1, (2, *reference.shape)).clip(0, 255).round().astype(np.uint8)
    a[1::2] = reference[1::2]
    return [a, b]


def turned_far(
    source: PairSource, scene: np.ndarray, fov: np.ndarray, stream: np.random.Generator
) -> list[np.ndarray]:
    """60° to either side, with up to 10° of pitch and of roll."""
    count = len(scene)
    level = _BODY_AXES @ rotation_of_angles(stream.uniform(0, 360, (count, 1)) * (1, 0, 0))
    angles = np.c_[stream.choice([-60, 60], count), stream.uniform(-10, 10, (count, 2))]
    rotations = np.concatenate([level, level @ rotation_of_angles(angles)])
    views = Views(np.tile(scene, 2), rotations, np.tile(fov, 2).astype(float))
    return np.split(source._images(views, stream), 2)


def cases(
    source: PairSource, number: int, changes: Augmentation, kinds: tuple[str, ...] = KINDS
) -> Iterator[Case]:
    """One batch of each kind. With VARIED, the field of view is also up to 12% wrong."""
    stream, model = random_stream(source.seed, "yaw confidence", number), YawPredictor()
    a, b, labels, fov, scene = source.batch(number, BATCH)
    # Another place in the same house has the same paint, but a panorama has only one place.
    apart = 1 if isinstance(source, ScenePairs) else BATCH // 2
    for kind in kinds:
        if kind in ("blank", "covered"):
            pair = plain(kind, a, stream)
        elif kind == "60°":
            pair = turned_far(source, scene, fov, stream)
        else:
            pair = [a, b if kind == "in range" else np.roll(b, apart, axis=0)]
        first, second = np.split(augmented(np.concatenate(pair), changes, stream), 2)
        told = fov * stream.uniform(0.88, 1.12, BATCH) if changes == VARIED else fov
        predicted = model(first, second, told)
        errors = angle_between(*(rotation_of_label(x, fov) for x in (predicted, labels)))
        is_right = (errors <= GROSS_ERROR) & (kind == "in range")
        yield Case(kind, first, second, predicted, told, is_right)


def fit(batches: int) -> None:
    """Blank pairs never reach the regression, and a wrong turn of a true pair teaches nothing."""
    sampling = Sampling(fov=(50, 70), max_angle=27, augmentation=ANTIALIASED)
    rows, signs = [], []
    with ScenePairs(CALIBRATION_HOUSES, sampling, seed=1, backend="cpu") as source:
        for number in range(batches):
            changes = (CLEAN, NOISY, VARIED)[number % 3]
            for case in cases(source, number, changes, ("in range", "unrelated", "60°")):
                kept = case.is_right | (case.kind != "in range")
                rows.append(evidence(case.a, case.b, case.predicted, case.fov)[kept])
                signs.append(np.where(case.is_right[kept], 1, -1))
    sign = np.concatenate(signs)
    signed = sign[:, None] * np.c_[np.concatenate(rows), np.ones(len(sign))]
    found = minimize(lambda w: np.logaddexp(0, -signed @ w).sum() + 0.025 * w @ w, np.zeros(6))
    print(f"WEIGHTS = {tuple(found.x.round(2).tolist())}  # from {len(sign):,} pairs")


def measure(name: str, source: PairSource, batches: int) -> None:
    for label, changes in (("clean", CLEAN), ("noisy", NOISY)):
        confident, wrong = dict.fromkeys(KINDS, 0), 0
        for number in range(batches):
            for case in cases(source, number, changes):
                believed = judge_turns(case.a, case.b, case.predicted, case.fov).confident
                confident[case.kind] += believed.sum()
                wrong += (believed & ~case.is_right).sum() * (case.kind == "in range")
        shares = [f"{count / (batches * BATCH):.1%}" for count in confident.values()]
        print("|", " | ".join([f"{name}, {label}", *shares, str(wrong)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--panoramas", help="a folder of at least two 360° photographs")
    parser.add_argument("--pairs", type=int, help="of each kind: 500, or 3,000 to fit")
    parser.add_argument("--fov", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fit", action="store_true")
    asked = parser.parse_args()
    batches = -(-(asked.pairs or (3000 if asked.fit else 500)) // BATCH)
    if asked.fit:
        return fit(batches)
    headings = ["Pairs", *map(str.capitalize, KINDS), "In range, confident and 5° wrong"]
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    sampling = Sampling(fov=(asked.fov, asked.fov), max_angle=25, augmentation=ANTIALIASED)
    with ScenePairs(UNSEEN_HOUSES, sampling, seed=asked.seed, backend="cpu") as houses:
        measure("houses", houses, batches)
    if asked.panoramas:
        measure("panoramas", PanoramaPairs(asked.panoramas, sampling, seed=asked.seed), batches)


if __name__ == "__main__":
    main()
