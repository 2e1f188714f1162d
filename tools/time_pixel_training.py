#!/usr/bin/env python3
"""Steps for each CPU second of PPO from pixels, in this hyperray and in another.

    python tools/time_pixel_training.py OTHER/bin/python

The two take turns on one thread, with MovingGate's usual network and settings. Setting up is not
timed, and the best turn of each counts.
"""

import argparse
import json
import subprocess
import sys
import tempfile

TURN = """
import sys, time
from hyperray import learn

times = {}
off = ("evaluation", "checkpoint", "trajectories", "analytics")
settings = {f"{name}_interval": 0 for name in off} | {"curriculum_interval": 1, "video": False}
settings |= dict.fromkeys(sys.argv[1:], True)
learn.train(
    "MovingGate", steps=30_720, run="run", quiet=True, settings=settings | {"threads": 1},
    options={"scenes": "house:0-3", "threads": 1, "backend": "cpu"},
    curriculum=lambda status: times.update({status.step: time.process_time()}),
)
first, last = sorted(times)[2], max(times)
print((last - first) / (times[last] - times[first]))
"""


def rate(python: str, *switches: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return float(subprocess.check_output([python, "-c", TURN, *switches], cwd=folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="of an environment that has the other hyperray")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    cases = {
        "other": [options.python],
        "float32": [sys.executable],
        "bfloat16": [sys.executable, "bfloat16"],
    }
    turns = [{name: rate(*case) for name, case in cases.items()} for _ in range(options.turns)]
    print(json.dumps({name: round(max(turn[name] for turn in turns)) for name in cases}))
