"""Time hyperray's multirotor step against PyPI's l2f in one run, and print one JSON line.

    python tools/compare_dynamics.py [--drones 4096] [--peer-python PYTHON_WITH_L2F]

Both step the same number of Crazyflies through their Python call, with the same actions. l2f is
timed in each way that it can batch them, on one thread and on all, and its best rate counts.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

SMALLEST_PEER_BATCH = 256
TURNS = 4
# Every force of the air, a battery, and a delay that cuts each step in two.
REALISTIC = {
    "wind": {"mean": (3, 0, 0), "gust": 1},
    "parameters": {
        "battery_cells": 1,
        "battery_capacity": 0.25,
        "battery_resistance": 0.2,
        "full_power": 15,
    },
    "action_delay": 0.025,
}


def best_rate(step: Callable[[], object], drones: int) -> float:
    """Drone steps a second, in the fastest of several rounds."""
    rounds = []
    for _ in range(8):
        start = time.perf_counter()
        for _ in range(20):
            step()
        rounds.append(time.perf_counter() - start)
    return 20 * drones / min(rounds)


def near_hover_actions(drones: int) -> NDArray[np.float32]:
    return np.random.default_rng(0).uniform(0.55, 0.65, (drones, 4)).astype(np.float32)


def l2f_rate(drones: int, batch: int) -> float:
    import l2f

    vector, device = l2f.vector_selector[batch], l2f.Device()
    rng, env = vector.VectorRng(), vector.VectorEnvironment()
    vector.initialize_rng(device, rng, 0)
    vector.initialize_environment(device, env)
    groups = []
    for actions in near_hover_actions(drones).reshape(-1, batch, 4):
        parameters, states = vector.VectorParameters(), [vector.VectorState() for _ in range(2)]
        vector.initial_parameters(device, env, parameters)
        vector.initial_state(device, env, parameters, states[0])
        groups.append((parameters, states, actions))

    def step() -> None:
        for parameters, states, actions in groups:
            vector.step(device, env, parameters, states[0], actions, states[1], rng)
            states.reverse()  # cheaper than the copy that l2f's own example makes

    return best_rate(step, drones)


def hyperray_rate(drones: int, **options: Any) -> float:
    import hyperray as hr

    batch, actions = hr.Multirotor("crazyflie", count=drones, **options), near_hover_actions(drones)
    return best_rate(lambda: batch.step(actions), drones)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--drones", type=int, default=4096, choices=[2**n for n in range(8, 14)])
    parser.add_argument("--peer-python", default=sys.executable, help="a Python that has l2f")
    parser.add_argument("--peer-only", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.peer_only:
        batches = [2**n for n in range(14) if SMALLEST_PEER_BATCH <= 2**n <= args.drones]
        print(max(l2f_rate(args.drones, batch) for batch in batches))
        return

    # The two take turns, since a shared machine's speed drifts.
    peer: dict[int, int] = {}
    ours = realistic = 0
    for threads in sorted({1, os.cpu_count() or 1}) * TURNS:
        command = [args.peer_python, __file__, "--peer-only", "--drones", str(args.drones)]
        environment = os.environ | {"OMP_NUM_THREADS": str(threads)}
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        if result.returncode:
            sys.exit(f"{args.peer_python} cannot run l2f (pip install l2f):\n{result.stderr}")
        peer[threads] = max(peer.get(threads, 0), round(float(result.stdout.split()[-1])))
        ours = max(ours, round(hyperray_rate(args.drones)))
        realistic = max(realistic, round(hyperray_rate(args.drones, **REALISTIC)))
    report = {
        "drones": args.drones,
        "hyperray_steps_per_s": ours,
        "l2f_steps_per_s_by_threads": peer,
        "ratio": round(ours / max(peer.values()), 2),
        "with_air_battery_and_delay": realistic,
        "its_ratio": round(realistic / max(peer.values()), 2),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
