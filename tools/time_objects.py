#!/usr/bin/env python3
"""What placing a model costs a dataset: its rate against that of the same recipe without it.

    python tools/time_objects.py jet-fighter.glb house-v2:0-3 forest:0

Loading the scenes and the model is timed too. The two take turns, and the best of each counts.
"""

import argparse
import json
import tempfile
import time

from hyperray import datasets


def seconds(scenes: str, **keys: object) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        datasets.generate(scenes, folder, **keys)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--frames", type=int, default=1000)
    parser.add_argument("--format", default="webdataset")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    keys = {"frames": options.frames, "format": options.format}
    for scenes in options.scenes:
        turns = [
            [seconds(scenes, objects=objects, **keys) for objects in ((), options.model)]
            for _ in range(options.turns)
        ]
        plain, placed = (options.frames / min(each) for each in zip(*turns, strict=True))
        rates = {
            "without": round(plain, 1),
            "with": round(placed, 1),
            "ratio": round(placed / plain, 2),
        }
        print(json.dumps({"scenes": scenes, "frames_per_s": rates}), flush=True)


if __name__ == "__main__":
    main()
