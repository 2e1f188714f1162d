#!/usr/bin/env python3
"""Compare `photo` on the CPU with Mitsuba 3 and Cycles: the pictures, and the time to equal error.

    python -m venv build/mitsuba && build/mitsuba/bin/pip install mitsuba
    python -m venv build/cycles && build/cycles/bin/pip install 'bpy==4.5.*'
    export DRJIT_LIBLLVM_PATH=$PWD/build/gpu/vulkan/lib/libLLVM-23.so    # from .ci/gpu-setup
    python tools/compare_path_tracers.py                               # everything
    python tools/compare_path_tracers.py room --only time --cycles ''  # one race, with Mitsuba

The reference is two independent renders by Mitsuba, A and B, kept in build/path_tracers. A
picture's error is its relative mean squared error: the mean of (x − A)(x − B) / (r² + ε), where r
is the mean of A and B, and √ε a quarter of r's mean. The product leaves out the reference's own
noise. `noise` is the same measure between turns, so what `error` has beyond it is bias.

For agreement, `photo` takes as many samples as the reference. `worst_block` is its largest relative
difference from r in a channel's mean over 16 × 16 pixels.

In the timed scenes the contenders take turns at 4, 16 and 64 samples, with a new seed for each
turn. Errors are means and times are minima. The goal is Mitsuba's error at 64 samples, and the time
to reach it is interpolated in logarithms. A peer's fixed cost for a call (tracing its kernel,
syncing its scene, writing its file) is taken off its times, and ours is not. Mitsuba has the
sampler and the roulette depth that reach an error soonest, which --tune shows.
"""

import argparse
import contextlib
import hashlib
import itertools
import json
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from path_tracers.peer import Peer
from path_tracers.stages import BOUNCES, FOV, STAGES, TIMED, Stage, exported
from scipy.interpolate import make_interp_spline

import hyperray as hr
from hyperray.core.poses import Floats

Contender = Callable[[int, int], tuple[float, Floats]]  # from samples and a seed

BUILD = Path(__file__).parents[1] / "build"
LADDER = np.array([4, 16, 64])
BLOCK = 16
REFERENCE_PASS = 256  # samples at a time
MITSUBA_BEST = {"room": ("multijitter", 5), "bookstore": ("multijitter", 3)}


class Reference:
    def __init__(self, halves: Floats) -> None:
        self.halves, self.image = halves, halves.mean(axis=0)
        self._weights = 1 / (self.image**2 + (self.image.mean() / 4) ** 2)

    def error(self, images: Floats) -> float:
        return float(np.mean((images - self.halves[0]) * (images - self.halves[1]) * self._weights))

    def noise(self, images: Floats) -> float:
        return float(np.mean(images.var(axis=0, ddof=1) * self._weights))

    def agreement(self, image: Floats) -> dict[str, float]:
        def worst(image: Floats) -> float:
            return float(abs(block_means(image) / block_means(self.image) - 1).max())

        return {
            "mean_ratio": float(image.mean() / self.image.mean()),
            "worst_block": worst(image),
            "reference_noise_in_worst_block": worst(self.halves[0]),
        }


def block_means(images: Floats) -> Floats:
    return images.reshape(-1, BLOCK, images.shape[2] // BLOCK, BLOCK, 3).mean(axis=(1, 3))


def reference_for(name: str, stage: Stage, mitsuba: Peer, options: argparse.Namespace) -> Reference:
    passes = options.reference // (2 * REFERENCE_PASS)
    recipe = repr((stage.scene.digest, stage.poses.tolist(), options.width, FOV, BOUNCES, passes))
    path = BUILD / "path_tracers" / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.npy"
    if not path.exists():
        seeds = range(1000, 1000 + 2 * passes)
        images = np.array([mitsuba(REFERENCE_PASS, seed, "multijitter", 5)[1] for seed in seeds])
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(draft := path.with_name("draft.npy"), np.mean(np.split(images, 2), axis=1))
        draft.replace(path)
    return Reference(np.load(path).astype(np.float64))


def race(
    contenders: Mapping[str, Contender], reference: Reference, turns: int
) -> dict[str, dict[str, Any]]:
    runs: dict[tuple[str, int], list[tuple[float, Floats]]] = {}
    # The first turn may compile, but only the quickest counts.
    for turn, samples, name in itertools.product(range(turns), LADDER.tolist(), contenders):
        runs.setdefault((name, samples), []).append(contenders[name](samples, 100 * turn + samples))
    results = {}
    for name in contenders:
        seconds = np.array([min(run[0] for run in runs[name, count]) for count in LADDER])
        images = np.array([[run[1] for run in runs[name, count]] for count in LADDER], np.float64)
        if name != "hyperray":
            seconds = LADDER * (seconds[-1] - seconds[0]) / (LADDER[-1] - LADDER[0])
        results[name] = {
            "seconds": seconds.tolist(),
            "error": list(map(reference.error, images)),
            "noise": list(map(reference.noise, images)),
            "million_paths_per_s": reference.image[..., 0].size * LADDER[-1] / seconds[-1] / 1e6,
            "mean_ratio": images[-1].mean() / reference.image.mean(),
        }
    goal = results["mitsuba"]
    for result in results.values():
        errors, seconds = np.log([result["error"], result["seconds"]])
        needed = np.exp(make_interp_spline(-errors, seconds, k=1)(-np.log(goal["error"][-1])))
        result["seconds_to_goal"] = float(needed)
        result["times_mitsuba"] = float(goal["seconds"][-1] / needed)
    return results


def compare(name: str, options: argparse.Namespace) -> None:
    stage, camera = STAGES[name](), hr.Camera(options.width, options.width * 3 // 4, fov=FOV)
    for_peers = exported(stage, camera), options.threads
    with contextlib.ExitStack() as stack:
        mitsuba = stack.enter_context(Peer("mitsuba", options.mitsuba, *for_peers))
        reference = reference_for(name, stage, mitsuba, options)
        start = time.perf_counter()
        renderer = stack.enter_context(hr.Renderer(stage.scene, "cpu", threads=options.threads))

        def photo(samples: int, seed: int) -> tuple[float, Floats]:
            start, paths = time.perf_counter(), {"samples": samples, "bounces": BOUNCES}
            frames = renderer.render(
                camera, stage.poses, outputs="radiance", quality="photo", seed=seed, **paths
            )
            return time.perf_counter() - start, frames["radiance"]

        def tuned(*settings: object) -> Contender:
            return lambda samples, seed: mitsuba(samples, seed, *settings)

        photo(1, 0)
        preparation = time.perf_counter() - start
        if options.only != "time":
            report(name, "agreement", reference.agreement(photo(options.reference, 0)[1]))
        if options.only == "agreement" or name not in TIMED:
            return
        contenders = {"hyperray": photo, "mitsuba": tuned(*MITSUBA_BEST[name])}
        if options.tune:
            samplers = "independent", "stratified", "multijitter", "ldsampler"
            for sampler, depth in itertools.product(samplers, (2, 3, 5, 8)):
                contenders[f"mitsuba {sampler} {depth}"] = tuned(sampler, depth)
        if options.cycles:
            contenders["cycles"] = stack.enter_context(Peer("cycles", options.cycles, *for_peers))
        results = race(contenders, reference, options.turns)
        results["hyperray"]["preparation_seconds"] = preparation
        for tracer, result in results.items():
            report(name, tracer, result)


def report(scene: str, subject: str, result: Mapping[str, Any]) -> None:
    line = json.dumps({"scene": scene, "of": subject, **result})
    rounded = json.loads(line, parse_float=lambda text: float(f"{float(text):.4g}"))
    print(json.dumps(rounded), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("scenes", nargs="*", help=f"default: {' '.join(STAGES)}")
    for peer in ("mitsuba", "cycles"):
        parser.add_argument(f"--{peer}", default=BUILD / peer / "bin/python", help="its Python")
    for name, default in {"width": 128, "reference": 1024, "threads": 2, "turns": 4}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--only", choices=("agreement", "time"))
    parser.add_argument("--tune", action="store_true", help="race Mitsuba's settings too")
    options = parser.parse_args()
    if unknown := set(options.scenes) - set(STAGES):
        parser.error(f"the scenes are {', '.join(STAGES)}, not {', '.join(unknown)}")
    if options.width % (4 * BLOCK) or options.reference % (2 * REFERENCE_PASS):
        parser.error(f"--width goes in steps of {4 * BLOCK}, --reference of {2 * REFERENCE_PASS}")
    if options.turns < 2:
        parser.error("--turns must be 2 or more")
    for scene in options.scenes or STAGES:
        compare(scene, options)


if __name__ == "__main__":
    main()
