"""Film the bundled policy for docs/training/gate.webp: python tools/gate_picture.py"""

from pathlib import Path

import gymnasium
from PIL import Image

from hyperray.policy import load_policy

WORLDS, STEPS, MILLISECONDS = 2, 50, 100

policy = load_policy("moving-gate")
env = gymnasium.make_vec(
    "hyperray.envs:hyperray/MovingGate-v0",
    WORLDS,
    scenes="house:1000-1003",
    variation={"object_color": 1},
    autoreset_mode="SameStep",
)
observation, _ = env.reset(seed=0)
frames = []
for _ in range(STEPS):
    frames.append(Image.fromarray(env.mosaic(columns=WORLDS)))
    observation, _, terminated, truncated, _ = env.step(policy(observation))
    policy.reset(terminated | truncated)
env.close()

path = Path(__file__).parents[1] / "docs/training/gate.webp"
frames[0].save(path, quality=60, save_all=True, append_images=frames[1:], duration=MILLISECONDS)
