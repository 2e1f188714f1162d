"""Each tutorial runs as printed, at a smaller size, and makes the files that it shows."""

import re

import pytest

from tests.manual import text_of
from tools.run_tutorial import PICTURES, TUTORIALS, follow

SMALLER = {
    "film": {
        "house-v2:3": "builtin:20_objects",
        "--seconds 10": "--seconds 0.2",
    },
    "detector": {
        "--quality photo": "--quality photo --samples 1",
        "house-v2:0-9": "house:0-2",
        "--frames 1200 --size 192": "--frames 30 --size 64",
        "--epochs 3": "--epochs 1",
        "--quality baked": "",
    },
    "policy": {
        "--seconds 4": "--seconds 0.1",
        "--steps 1500000": "--steps 1 --set num_envs=4 --set evaluation_episodes=1 --no-video",
        "eval hover": "eval hover --episodes 2",
    },
}
PRINTED = {
    "film": r"6 frames; the nearest surface in view is \d+\.\d\d m away",
    "detector": r"AP50 on data, test: \d\.\d+\n(?s:.*)(photos/\S+: \d+ found\n(  score .*\n)*){3}",
    "policy": (
        r"then hover_drone_step\n.*\npassed.*\n"
        r"After 4 s the drone is \d+\.\d\d m from the target"
    ),
}


@pytest.mark.parametrize("name", [page.stem for page in sorted(TUTORIALS.glob("*.md"))])
def test_a_tutorial_runs(name, tmp_path):
    assert re.search(PRINTED[name], follow(name, tmp_path, SMALLER[name]))
    page = text_of(TUTORIALS / f"{name}.md")
    assert re.findall(rf"\({name}-(\w+)\.webp\)", page) == list(PICTURES[name])
    for source, *_ in PICTURES[name].values():
        assert (tmp_path / "local" / name / source).stat().st_size
