"""What lenses, motion and worlds add to a launch: their tables, and float32's share of the work."""

import gc
from unittest import mock

import numpy as np
import pytest

import hyperray as hr
from hyperray.core.rigid import compose
from hyperray.render.backends.gpu import passes, trial
from hyperray.render.outputs import OUTPUTS
from tests.conformance.scenes import AHEAD, at, random_poses, scene_of, triangle_soup, wall
from tests.gpu.variants import on_every_gpu

pytestmark = on_every_gpu


@pytest.mark.parametrize(("samples", "size"), [(40, 1 << 26), (1 << 20, 8000)])
def test_each_pass_takes_its_own_worlds(open_renderer, samples, size):
    camera, poses = hr.Camera.fisheye(9, 7, fov=170), random_poses(5, seed=0)
    places = random_poses(8, seed=1).reshape(4, 2, 7)
    with open_renderer([triangle_soup(0, 5), triangle_soup(1, 5)]) as renderer:
        box = renderer.add_asset(hr.Asset(hr.shapes.box(1.5)))
        assets = [[box, box], [-1, -1], [-1, box], [box, box]]
        options = {
            "previous": compose(poses, at(0.1, 0.2)[0]),
            "shutter": hr.Shutter(0.5, 2, 0.5),
            "world": [3, 0, 1, 2, 3],
            "scene_index": [0, 1, 1, 0],
            "objects": hr.Objects(assets, places, previous_poses=places[::-1], class_id=9),
            "appearance": hr.Appearance(color_jitter=0.9, seed=range(4)),
            "outputs": OUTPUTS,
        }
        whole = renderer.render(camera, poses, **options)
        renderer._backend.session.max_rays = samples
        with mock.patch.object(passes, "MAX_PASS_BYTES", size):
            split = renderer.render(camera, poses, **options)
    assert (np.asarray(whole["semantic"]) == 9).any()
    for name in OUTPUTS:
        np.testing.assert_array_equal(np.asarray(split[name]), np.asarray(whole[name]))


def test_a_ray_table_is_stored_once_and_freed_with_its_lens(open_renderer):
    camera = hr.Camera.fisheye(7, 5, fov=123)
    with open_renderer(scene_of(wall(2))) as renderer:
        session, stored = renderer._backend.session, renderer._backend._lenses._stored
        with mock.patch.object(session, "store", wraps=session.store) as store:
            pending = [renderer.submit(camera, AHEAD, outputs="depth") for _ in range(3)]
        assert store.call_count == len(stored) == 1

        del camera
        kept = hr.Camera.fisheye(7, 5, fov=45)
        renderer.render(kept, AHEAD, outputs="depth")
        np.testing.assert_allclose(pending[2].wait()["depth"][0, 2], 2, 1e-5)
        gc.collect()
        renderer.render(kept, AHEAD, outputs="depth")
        assert len(stored) == 1
    assert not stored


@pytest.mark.parametrize("turn", [0, 1e-9, 1e-5, 1e-2, 3.1])
def test_a_small_step_far_from_the_origin_flows_as_in_doubles(open_renderer, turn):
    # Floats are 0.5 mm apart here, which is half a pixel. The camera rolls about its axis.
    camera, now = hr.Camera(16, 12, fov=0.9), at(y=5000.1, z=-3000.7)
    before = compose(now, (0, 3e-4, -2e-4, np.cos(turn / 2), np.sin(turn / 2), 0, 0))
    scene = hr.Scene(hr.Instance(wall(1), now[0, :3]))
    options = {"previous": before, "shutter": hr.Shutter(readout=0.05), "outputs": "flow"}
    with open_renderer(scene) as renderer, hr.Renderer(scene, "cpu") as cpu:
        found, expected = (each.render(camera, now, **options)["flow"] for each in (renderer, cpu))
    assert abs(expected).max() > 0.25
    np.testing.assert_allclose(np.asarray(found), expected, atol=2e-3)


def test_the_trial_tells_a_sound_back_end_from_one_whose_depth_is_off(open_renderer, monkeypatch):
    with open_renderer([]) as renderer:
        backend, render = renderer._backend, renderer._backend.render
        trial.require_agreement(backend)

        def render_too_far(launch, targets):
            render(launch, targets)
            for name in {"depth", "range"} & set(targets):
                targets[name] *= 1.01

        monkeypatch.setattr(backend, "render", render_too_far)
        with pytest.raises(hr.BackendError, match="depth differs from the CPU's"):
            trial.require_agreement(backend)
