"""These tests have many scenes, so they share renderers, and light each scene only once."""

import contextlib

import numpy as np
import pytest

import hyperray as hr
from hyperray.render.lighting import prepare
from hyperray.scene.fields import Record

PROBE = hr.Camera(4, 4, fov=0.05)
SEEDS = 16


@pytest.fixture(scope="module")
def kept():
    """Renderers by back end, and lit scenes by test and content."""
    renderers = {}
    yield renderers, {}
    for renderer in renderers.values():
        renderer.close()


class Stage:
    """One scene at a time, on one back end."""

    def __init__(self, renderer, stack):
        self.renderer, self._stack = renderer, stack

    def set(self, scene):
        self._stack.close()
        self._stack.callback(self.renderer.remove_scene, self.renderer.add_scene(scene))
        return self

    def asset(self, *meshes):
        index = self.renderer.add_asset(hr.Asset(*meshes))
        self._stack.callback(self.renderer.remove_asset, index)
        return index

    def render(self, camera, poses, **options):
        frames = self.renderer.render(camera, poses, **{"quality": "photo"} | options)
        return {name: np.array(frame) for name, frame in frames.items()}

    def radiance(self, camera, poses, **options):
        return self.render(camera, poses, outputs="radiance", **options)["radiance"]

    def seen(self, poses, **options):
        """(N, 3): the radiance along each pose's axis."""
        return self.radiance(PROBE, poses, **options).mean(axis=(1, 2), dtype=np.float64)

    def expect(self, poses, expected, rtol=0.01, atol=1e-6, **options):
        """Holds `photo` to (N,) greys or (N, 3) colours, whatever its estimator.

        It takes samples until the standard error among seeds is a fifth of the tolerance.
        """
        poses, expected = np.atleast_2d(poses), np.asarray(expected, np.float64)
        expected = np.broadcast_to(expected.T, (3, len(poses))).T
        allowed, seen = rtol * expected + atol, np.empty((len(poses), SEEDS, 3))
        samples, unsure = 4, np.ones(len(poses), bool)
        while unsure.any():
            assert samples <= 4096, f"too noisy to judge: probes {np.flatnonzero(unsure)}"
            cameras = poses[unsure].repeat(SEEDS, axis=0)
            paths = {"samples": samples, "seed": np.arange(len(cameras)) + samples}
            seen[unsure] = self.seen(cameras, **paths, **options).reshape(-1, SEEDS, 3)
            error = seen.std(axis=1, ddof=1) / SEEDS**0.5
            # A rare path, such as a reflection, may be missing from all of the first few samples.
            if samples > 4 or not error.any():
                unsure = (error > allowed / 5).any(axis=1)
            samples *= 4
        mean = seen.mean(axis=1)
        wrong = ~(abs(mean - expected) <= allowed).all(axis=1)
        assert not wrong.any(), f"probes {np.flatnonzero(wrong)}:\n{mean[wrong]}\n{expected[wrong]}"


@pytest.fixture
def stage(open_renderer, kept, request, monkeypatch):
    renderers, scenes = kept
    if open_renderer not in renderers:
        renderers[open_renderer] = open_renderer([])
    case = repr(request.node.callspec.params | {"open_renderer": request.node.originalname})

    def light_once(scene, *arguments, light=prepare.lit_scene):
        key = case, Record.digest.func(scene), arguments
        if key not in scenes:
            scenes[key] = light(scene, *arguments)
        return scenes[key]

    monkeypatch.setattr(prepare, "lit_scene", light_once)
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "0")
    with contextlib.ExitStack() as stack:
        yield Stage(renderers[open_renderer], stack)
