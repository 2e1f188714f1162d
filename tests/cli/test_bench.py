import json

import pytest

import hyperray as hr
from tests.cli.test_render import SCENE, run


def results(options):
    return [json.loads(line) for line in run(f"bench {options} --seconds 0 --json").splitlines()]


def test_the_sweep_keeps_the_total_of_pixels():
    found = results(f"{SCENE} --sweep --outputs depth")
    assert [(item["size"][0], item["cameras"]) for item in found] == [
        (64 << step, 1024 >> 2 * step) for step in range(6)
    ]


def test_a_collection_is_timed_scene_by_scene_and_only_colour_is_antialiased(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    found = results(f"{tmp_path} --cameras 2 --size 8 --quality low --antialias 2")
    assert [(item["scene"], *item["outputs"], item["antialias"]) for item in found] == [
        (name, *case) for name in "ab" for case in [("depth", 1), ("rgb", 2)]
    ]


def test_flow_is_refused_in_the_terms_of_the_command():
    with pytest.raises(hr.InputError, match="--outputs cannot have flow"):
        results(f"{SCENE} --outputs flow")
