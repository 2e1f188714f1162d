#!/usr/bin/env python3
"""Time depth among a forest's trees, beside a house, and beside Open3D on a plot of that forest.

    pip install open3d mitsuba
    python tools/time_outdoors.py forest:0 forest:1

Open3D has no instancing, so it gets a square that it can hold, and both render just that.
"""

import argparse
import dataclasses
import functools
import json

import numpy as np
from compare_renderers import flattened, open3d_depth, pixel_rays
from turns import best_turns

import hyperray as hr
from hyperray.drone.benchmark import benchmark_poses

CAMERAS, THREADS, CAMERA = 256, 2, hr.Camera(64, 64)


def compare(source: str, options: argparse.Namespace) -> dict[str, object]:
    forest, house = (
        dataclasses.replace(hr.load_scene(name), taxonomy="") for name in (source, options.house)
    )
    near = [x for x in forest.instances if abs(x.transform[:2, 3]).max() < options.plot / 2]
    plot = dataclasses.replace(forest, instances=near)
    candidates = benchmark_poses(forest, 64 * CAMERAS, 0)
    inside = candidates[abs(candidates[:, :2]).max(axis=1) < 0.4 * options.plot][:CAMERAS]
    poses = {
        "house": benchmark_poses(house, CAMERAS, 0),
        "forest": candidates[:CAMERAS],
        "plot": inside,
    }
    with hr.Renderer([house, forest, plot], "cpu", threads=THREADS) as renderer:
        depth = functools.partial(renderer.render, CAMERA, outputs="depth")
        calls = {
            name: functools.partial(depth, each, scene_index=number)
            for number, (name, each) in enumerate(poses.items())
        }
        peer = open3d_depth(flattened(plot), pixel_rays(CAMERA, inside), THREADS)
        same = np.isclose(calls["plot"]()["depth"], peer(), 1e-3, 0).mean()
        best = best_turns({**calls, "open3d": peer}, options.turns)
    return {
        "scene": source,
        "triangles": {"forest": forest.triangles, "plot": plot.triangles},
        "frames_per_s": {name: round(CAMERAS / best[name]) for name in best},
        "cost_in_houses": round(best["forest"] / best["house"], 2),
        "times_open3d": round(best["open3d"] / best["plot"], 2),
        "depth_within_1e-3": same.round(5),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--house", default="house:0")
    parser.add_argument("--plot", type=float, default=80, help="its side, in metres")
    parser.add_argument("--turns", type=int, default=8)
    options = parser.parse_args()
    for source in options.scenes:
        print(json.dumps(compare(source, options)), flush=True)


if __name__ == "__main__":
    main()
