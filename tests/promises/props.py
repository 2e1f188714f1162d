"""The scene, sensors and commands that the program and the stored files share."""

import json

import numpy as np
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app

CPU = {"backend": "cpu", "threads": 1}
RULES = {
    "version": 1,
    "taxonomy": "hall",
    "classes": {"unknown": 0, "wall": 10, "crate": 20},
    "rules": {"wall*": "wall", "crate": "crate"},
}
POSES = hr.look_at([(-2.1, -0.93, 0.31), (1.9, 1.13, -0.27)], (0.4, 0.1, -0.6))


def hall():
    """Seeded draws follow a scene's digest, so its numbers are exact on every processor."""
    size, things = np.array([6, 4, 3]), []
    for number, side in enumerate([*np.eye(3), *-np.eye(3)]):
        wall = hr.shapes.box(np.where(side, 0.125, size), hr.Material(0.5 + 0.375 * side))
        things.append(hr.Instance(wall, side * size / 2, name=f"wall {number}", class_id=1))
    squares = (np.arange(48).reshape(4, 4, 3) * 37 % 256).astype(np.uint8)
    crate = hr.shapes.box(0.75, hr.Material((1, 1, 1), color_texture=hr.Texture(squares)))
    return hr.Scene(
        [*things, hr.Instance(crate, (0.5, 0.25, -1.125), name="crate", class_id=2)],
        lights=[hr.Light("point", position=(-0.5, 0.5, 1), intensity=6)],
        classes={1: "wall", 2: "crate"},
        name="hall",
    )


def rig():
    """Distorted, unaligned and out of step."""
    left = hr.Camera.pinhole(12, 8, (9, 9.5, 5.25, 3.75), (-0.125, 0.03125, 0, 0))
    right = hr.RigCamera(hr.Camera(12, 8), (0, -0.125, 0, 1, 0, 0, 0.02), rate=1, time_shift=0.01)
    return hr.Rig({"left": hr.RigCamera(left, rate=1), "right": right}, {"imu": hr.RigImu(rate=2)})


def command(line):
    """What a command prints; parsed, if it was asked for JSON."""
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in line else result.stdout


def played(env, steps=4):
    """Observations, rewards and endings under fixed actions."""
    space, log = env.action_space, []
    waves = 0.8 * np.sin(np.arange(steps * np.prod(space.shape))).reshape(steps, *space.shape)
    for actions in waves.astype(space.dtype):
        observation, *outcome, _ = env.step(actions)
        log.append(outcome)
    return {"observation": observation, "outcomes": np.array(log, float)}
