"""A world's output depends only on that world."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import hyperray as hr
from tests.conformance.reference import assert_same_bytes
from tests.conformance.scenes import (
    AHEAD,
    EVERY_OUTPUT,
    SHOWROOM_POSES,
    random_poses,
    scene_of,
    showroom,
    triangle_soup,
    wall,
)

CAMERA = hr.Camera(21, 14)
EVERYTHING = {"outputs": EVERY_OUTPUT, "quality": "very_high"}


def test_a_camera_is_unaffected_by_the_rest_of_its_batch(open_renderer):
    scenes = [triangle_soup(0), showroom(), scene_of(wall(3))]
    poses = random_poses(9, 1, 0.3, 1.8)
    scene_index, fov = np.arange(9) % 3, np.linspace(30, 140, 9)
    with open_renderer(scenes) as renderer:
        batch = renderer.render(CAMERA, poses, scene_index=scene_index, fov=fov, **EVERYTHING)
    for index, scene in enumerate(scenes):
        with open_renderer(scene, threads=1) as renderer:
            for row in range(index, 9, 3):
                camera = dataclasses.replace(CAMERA, fov=fov[row])
                assert_same_bytes(batch, renderer.render(camera, poses[row], **EVERYTHING), row)


def test_the_thread_count_changes_nothing(open_renderer):
    scene, poses = triangle_soup(5, count=3000), random_poses(6, 2)
    frames = []
    for threads in (1, 7):
        with open_renderer(scene, threads=threads) as renderer:
            frames.append(renderer.render(CAMERA, poses, **EVERYTHING))
    assert_same_bytes(*frames)


def test_cameras_can_share_a_world(render):
    scenes = [scene_of(wall(2)), scene_of(wall(5))]
    frames = render(
        scenes,
        CAMERA,
        AHEAD.repeat(4, 0),
        outputs="depth",
        world=[2, 0, 2, 1],
        scene_index=[0, 0, 1],
    )
    np.testing.assert_allclose(frames["depth"][:, 0, 0], [5, 2, 5, 2], rtol=1e-5)


def test_scenes_come_and_go_without_disturbing_the_others(open_renderer):
    with open_renderer([triangle_soup(0), showroom()]) as renderer:
        before = renderer.render(CAMERA, SHOWROOM_POSES, scene_index=1, **EVERYTHING)
        renderer.remove_scene(0)
        with pytest.raises(hr.InputError, match="scene 0, which was removed"):
            renderer.render(CAMERA, AHEAD)
        assert [renderer.add_scene(scene) for scene in (scene_of(wall(4)), showroom())] == [0, 2]
        np.testing.assert_allclose(
            renderer.render(CAMERA, AHEAD, outputs="depth")["depth"], 4, rtol=1e-5
        )
        assert_same_bytes(
            renderer.render(CAMERA, SHOWROOM_POSES, scene_index=1, **EVERYTHING), before
        )
        renderer.remove_scene(1)
        assert_same_bytes(
            renderer.render(CAMERA, SHOWROOM_POSES, scene_index=2, **EVERYTHING), before
        )


def test_out_is_filled_in_place_and_other_results_are_the_callers(open_renderer):
    with open_renderer(showroom()) as renderer:
        first = renderer.render(CAMERA, SHOWROOM_POSES, **EVERYTHING)
        kept = {name: frame.copy() for name, frame in first.items()}
        buffers = renderer.render(CAMERA, SHOWROOM_POSES[::-1], **EVERYTHING)
        assert_same_bytes(first, kept)
        again = renderer.render(CAMERA, SHOWROOM_POSES, quality="very_high", out=buffers)
    assert all(again[name] is buffers[name] for name in EVERY_OUTPUT)
    assert_same_bytes(again, kept)


def test_a_batch_may_be_empty(render):
    frames = render(showroom(), CAMERA, np.zeros((0, 7)), outputs=("rgb", "depth"))
    assert (frames["rgb"].shape, frames["depth"].shape) == ((0, 14, 21, 3), (0, 14, 21))


def test_python_threads_can_share_a_renderer(open_renderer):
    batches = [random_poses(8, seed, 0.3, 1.8) for seed in range(6)]
    with open_renderer(showroom()) as renderer, ThreadPoolExecutor(3) as threads:

        def render(poses):
            return renderer.render(CAMERA, poses, outputs=("rgb", "depth"))

        for frames, poses in zip(list(threads.map(render, batches)), batches, strict=True):
            assert_same_bytes(frames, render(poses))
