"""Time environment steps in tensor mode and in NumPy mode, on one back end. Prints JSON lines."""

import argparse
import contextlib
import json
import time
from typing import Any

import gymnasium
import torch

from hyperray.envs.tensors import TensorEnv


def timed(env: Any, steps: int) -> tuple[float, float]:
    """The seconds of the first three steps, which plan and capture, and of each later one."""
    env.action_space.seed(0)
    actions = [0.3 * env.action_space.sample() for _ in range(8)]
    if isinstance(env, TensorEnv):
        actions = [torch.from_numpy(each).to(env.device) for each in actions]
    start = time.perf_counter()
    env.reset(seed=0)
    for each in actions[:3]:
        float(env.step(each)[1][0])
    ready = time.perf_counter()
    for step in range(steps):
        rewards = env.step(actions[step % len(actions)])[1]
    float(rewards[0])  # waits for the device
    return ready - start, (time.perf_counter() - ready) / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", default="cuda")
    parser.add_argument("--worlds", type=int, default=256)
    parser.add_argument("--size", type=int, default=64)
    parser.add_argument("--steps", type=int, default=64)
    parser.add_argument("--scenes", default="house:0")
    options = parser.parse_args()
    tasks = {"Hover": {}, "MovingGate": {"scenes": options.scenes, "size": options.size}}
    for task, own in tasks.items():
        result = {"task": task, "backend": options.backend, "worlds": options.worlds}
        for mode in ("numpy", "tensor"):
            env = gymnasium.make_vec(
                f"hyperray/{task}-v0", options.worlds, backend=options.backend, **own
            )
            with contextlib.closing(TensorEnv(env) if mode == "tensor" else env) as chosen:
                start, each = timed(chosen, options.steps)
            result[f"{mode}_start_seconds"] = round(start, 3)
            result[f"{mode}_steps_per_second"] = round(options.worlds / each)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
