"""Fly many tours, and print one JSON line a scene with the worst of what was flown.

python tools/survey_flights.py SCENE... [--seeds 10] [--seconds 20]
"""

import argparse
import json
import time

import numpy as np
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone.flight import fly_tour
from hyperray.render.probe import Probe

FPS = 50


def survey(source: str, seeds: int, seconds: float) -> dict[str, object]:
    scene = hr.load_scene(source)
    probe = Probe(scene)
    flights, durations = [], []
    for seed in range(seeds):
        start = time.perf_counter()
        flights.append(fly_tour(scene, round(seconds * FPS), FPS, seed=seed).poses)
        durations.append(time.perf_counter() - start)
    poses = np.array(flights)
    speeds = np.linalg.norm(np.diff(poses[..., :3], axis=1), axis=-1) * FPS
    turns = Rotation.from_quat(poses[..., 3:].reshape(-1, 4), scalar_first=True)
    angles = turns.as_euler("ZYX").reshape(seeds, -1, 3)
    figures = {
        "least_clearance_m": probe.clearance(poses[..., :3]).min(),
        "mean_speed_m_per_s": speeds.mean(),
        "fastest_turn_deg_per_s": np.degrees(np.abs(np.diff(np.unwrap(angles[..., 0]))).max())
        * FPS,
        "steepest_tilt_deg": np.degrees(np.linalg.norm(angles[..., 1:], axis=-1).max()),
        "median_planning_s": np.median(durations),
    }
    return {"scene": scene.name} | {name: round(float(value), 2) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("scenes", nargs="+", metavar="SCENE")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    for source in args.scenes:
        print(json.dumps(survey(source, args.seeds, args.seconds)), flush=True)


if __name__ == "__main__":
    main()
