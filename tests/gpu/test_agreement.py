"""Whole scenes, against the CPU."""

import functools

import numpy as np
import pytest

import hyperray as hr
from hyperray.core.rigid import compose
from hyperray.render.outputs import OUTPUTS, QUALITIES
from tests.conformance.scenes import random_poses, showroom
from tests.gpu.variants import on, on_every_gpu
from tests.shared_data import SHARED_DATA, needs_shared_data

CAMERA = hr.Camera(48, 48)
SCENES = ["bookstore", "small_house", "small_warehouse", "sponza", "vr_gallery"]
MODELS = ["Lights", "NormalTangentTest", "AlphaBlendModeTest"]


def qualities_of(name):
    """Each Renderer works out a scene's light afresh, which takes seconds in a large one."""
    return QUALITIES[:4] if name in SCENES else QUALITIES


@functools.lru_cache(1)
def seen_by_cpu(name):
    if name == "showroom":
        scene, poses = showroom(), random_poses(12, seed=0, low=0.2, high=1.2)
    elif name in SCENES:
        scene = hr.load_scene(SHARED_DATA / "scenes" / f"{name}.glb")
        poses = random_poses(12, seed=0)
        poses[:, :3] = hr.sample_free_space(scene, len(poses), clearance=0.3, seed=0)
    else:
        scene = hr.load_scene(min((SHARED_DATA / "gltf").glob(f"**/{name}.gl*")))
        low, high = np.asarray(scene.bounds)
        around = np.random.default_rng(0).normal(size=(12, 3))
        around *= 0.6 * np.linalg.norm(high - low) / np.linalg.norm(around, axis=1, keepdims=True)
        poses = hr.look_at((low + high) / 2 + around, (low + high) / 2)
    renderer = hr.Renderer(scene, "cpu")  # left open, which keeps its packed textures for sharing
    return renderer, poses, render_all(renderer, poses, qualities_of(name))


def render_all(renderer, poses, qualities):
    frames = renderer.render(CAMERA, poses, outputs=("depth", "instance"))
    for quality in qualities:
        frames[quality] = renderer.render(CAMERA, poses, quality=quality, samples=1)["rgb"]
    return {name: np.asarray(frame) for name, frame in frames.items()}


def agreement(open_renderer, name):
    cpu, poses, expected = seen_by_cpu(name)
    with open_renderer(cpu.scenes[0]) as renderer:
        found = render_all(renderer, poses, qualities_of(name))
    assert np.isfinite(expected["depth"]).mean() > 0.05
    same = found["instance"] == expected["instance"]
    shares = {"labels": (same & np.isclose(found["depth"], expected["depth"], 1e-3, 0)).mean()}
    for quality in qualities_of(name):
        shares[quality] = (abs(found[quality] - expected[quality].astype(int)).max(-1) <= 2).mean()
    return shares


def assert_agrees(shares):
    assert shares["labels"] >= 0.999, shares
    assert min(shares.values()) >= 0.995, shares


@on_every_gpu
def test_the_showroom(open_renderer):
    assert_agrees(agreement(open_renderer, "showroom"))


@needs_shared_data
@pytest.mark.parametrize("name", SCENES + MODELS, scope="module")
@on_every_gpu
def test_public_scenes(open_renderer, name):
    assert_agrees(agreement(open_renderer, name))


@on("webgpu")
@pytest.mark.parametrize(("count", "width", "height"), [(4096, 64, 64), (1, 3840, 2160)])
def test_large_launches_fit_the_baseline_limits(open_renderer, count, width, height):
    """The device is opened with those limits, so wgpu would refuse anything past them."""
    scene = hr.Scene([hr.Instance(hr.shapes.box(4))])
    camera, poses = hr.Camera(width, height), random_poses(count, seed=1)
    flows = "flow", "flow_forward"
    previous = compose(poses, (0.1, 0.3, -0.2, 0.98, 0.05, -0.08, 0.17))
    with open_renderer(scene) as renderer, hr.Renderer(scene, "cpu") as cpu:
        found = renderer.render(camera, poses, previous=previous, outputs=OUTPUTS)
        for name, frame in cpu.render(camera, poses, previous=previous, outputs=OUTPUTS).items():
            # A point beside the other camera flows by thousands of pixels.
            margins = (1e-3, 0.01) if name in flows else (0, 1 if name == "rgb" else 1e-4)
            same = np.isclose(found[name][:, ::7, ::7], 1.0 * frame[:, ::7, ::7], *margins)
            assert same.mean() > 0.9999, name
