"""Splitting, submitting, and the life of device memory."""

import dataclasses
from unittest import mock

import numpy as np
import pytest

import hyperray as hr
from hyperray.render.backends.gpu import passes
from hyperray.render.backends.gpu.ranges import Ranges
from tests.conformance.scenes import (
    EVERY_OUTPUT,
    glowing,
    noise,
    random_poses,
    scene_of,
    triangle_soup,
    wall,
)
from tests.gpu.variants import on, on_every_backend, on_every_gpu

CAMERA = hr.Camera(13, 11)
AHEAD = [0, 0, 0, 1, 0, 0, 0]


def assert_same(found, expected):
    assert list(found) == list(expected)
    for name in expected:
        np.testing.assert_array_equal(np.asarray(found[name]), np.asarray(expected[name]))


def depth_of(renderer, **options):
    return float(renderer.render(CAMERA, AHEAD, outputs="depth", **options)["depth"][0, 5, 6])


@on_every_gpu
@pytest.mark.parametrize("pixels", [1, 40, 300])
def test_splitting_changes_nothing(open_renderer, pixels):
    poses = random_poses(5, seed=0)
    with open_renderer(triangle_soup(0)) as renderer:
        whole = renderer.render(CAMERA, poses, outputs=EVERY_OUTPUT)
        renderer._backend.session.max_rays = pixels
        assert_same(renderer.render(CAMERA, poses, outputs=EVERY_OUTPUT), whole)
        on_host = {name: np.zeros_like(np.asarray(frame)) for name, frame in whole.items()}
        assert_same(renderer.render(CAMERA, poses, out=on_host), whole)


@on("webgpu", "vulkan", "cuda")
@pytest.mark.parametrize(("quality", "rays"), [("medium", 2), ("high", 2), ("very_high", 8)])
def test_a_pass_counts_mirror_and_shadow_rays(open_renderer, quality, rays):
    lamps = [hr.Light("point", position=(0, y, 0), casts_shadows=y > 0) for y in range(4)]
    scenes = [
        scene_of(wall(2, hr.Material(metallic=1)), lights=lamps),
        scene_of(wall(2), lights=lamps[0]),
    ]
    start = mock.patch.object(passes.Pass, "start", autospec=True, side_effect=passes.Pass.start)

    def cameras_per_pass(renderer):
        with start as started:
            renderer.render(CAMERA, [AHEAD] * 8, quality=quality, scene_index=1)
        return {call.args[0].grid.cameras for call in started.call_args_list}

    with open_renderer(scenes) as renderer:
        renderer._backend.session.max_rays = 8 * CAMERA.width * CAMERA.height
        assert cameras_per_pass(renderer) == {8 // rays}
        renderer.remove_scene(0)
        assert cameras_per_pass(renderer) == {8}


@on_every_gpu
def test_more_cameras_than_one_grid_holds(open_renderer):
    poses = np.tile(np.array(AHEAD, float), (passes.MAX_PASS_CAMERAS + 2, 1))
    poses[:, 0] = np.linspace(0, 1, len(poses))
    with open_renderer(scene_of(wall(2))) as renderer:
        depth = renderer.render(hr.Camera(1, 1), poses, outputs="depth")["depth"]
    np.testing.assert_allclose(depth[:, 0, 0], 2 - poses[:, 0], 1e-5)


@on_every_backend
def test_submitted_renders_can_be_awaited_in_any_order_and_after_closing(open_renderer):
    poses = random_poses(7, seed=1)
    with open_renderer(triangle_soup(1)) as renderer:
        expected = [renderer.render(CAMERA, pose, outputs=EVERY_OUTPUT) for pose in poses]
        pending = [renderer.submit(CAMERA, pose, outputs=EVERY_OUTPUT) for pose in poses]
        poses[:] = np.nan
        assert_same(pending[4].wait(), expected[4])
        renderer.remove_scene(0)
    for each, frames in zip(pending, expected, strict=True):
        assert_same(each.wait(), frames)


@on_every_backend
def test_the_last_render_into_an_array_wins(open_renderer):
    out = {"depth": np.zeros((1, 11, 13), np.float32)}
    with open_renderer([scene_of(wall(2)), scene_of(wall(3))]) as renderer:
        first = renderer.submit(CAMERA, AHEAD, out=out)
        renderer.render(CAMERA, AHEAD, out=out, scene_index=1)
        np.testing.assert_allclose(first.wait()["depth"], 3, 1e-5)


@on_every_gpu
def test_shared_data_is_stored_once_and_freed_with_its_last_user(open_renderer):
    pixels = noise(0, (128, 128, 3))
    first = scene_of(wall(2, glowing(color_texture=hr.Texture(pixels))))
    with open_renderer(first) as renderer:
        expected, session = renderer.render(CAMERA, AHEAD), renderer._backend.session
        with mock.patch.object(session, "store", wraps=session.store) as store:
            renderer.add_scene(dataclasses.replace(first, background=(1, 0, 0)))
        assert sum(len(call.args[0]) for call in store.call_args_list) < 2000
        renderer.remove_scene(0)
        renderer.add_scene(scene_of(wall(3, glowing(color_texture=hr.Texture(~pixels)))))
        assert_same(renderer.render(CAMERA, AHEAD, scene_index=1), expected)
        renderer.remove_scene(0)
        renderer.remove_scene(1)
        assert not renderer._backend._scenes._shared


@on("webgpu", "cuda")
def test_adding_scenes_copies_their_table_in_linear_time(open_renderer):
    count, tables = 64, {}
    with open_renderer([]) as renderer:
        for index in range(count):
            renderer.add_scene(scene_of(wall(1 + index)))
            table = renderer._backend._scenes.addresses
            tables[id(table)] = table
        frames = renderer.render(CAMERA, [AHEAD] * count, outputs="depth", scene_index=range(count))
    np.testing.assert_allclose(frames["depth"][:, 5, 6], 1 + np.arange(count), 1e-5)
    assert sum(map(len, tables.values())) <= 4 * count


@on("webgpu", "vulkan")
def test_textures_past_one_binding(open_renderer):
    """Together 170 MiB, which also makes the memory grow under a scene that is in use."""
    pixels = [np.full((4096, 4096, 3), shade, np.uint8) for shade in (60, 200)]
    scenes = [scene_of(wall(2, glowing(color_texture=hr.Texture(each)))) for each in pixels]
    with open_renderer(scenes) as renderer:
        rgb = renderer.render(CAMERA, [AHEAD, AHEAD], scene_index=[0, 1])["rgb"]
    assert [np.unique(frame).tolist() for frame in rgb] == [[60], [200]]


@on_every_gpu
def test_running_out_of_memory_spoils_nothing(open_renderer):
    with open_renderer(scene_of(wall(2))) as renderer:
        session = renderer._backend.session
        with session.active(), pytest.raises(hr.LimitError), mock.MagicMock() as owner:
            session.store(np.broadcast_to(np.uint8(0), 2**46), owner)
        assert depth_of(renderer) == pytest.approx(2)


@on("vulkan")
def test_a_lost_device_is_an_error_and_a_new_renderer_recovers(open_renderer):
    from hyperray.render.backends.vulkan.calls import VulkanError

    with open_renderer(scene_of(wall(2))) as renderer:
        device = renderer._backend.session._device
        with (
            mock.patch.object(device.calls, "QueueSubmit", side_effect=VulkanError("lost")),
            pytest.raises(hr.BackendError, match="lost; a new Renderer"),
        ):
            depth_of(renderer)
    with open_renderer(scene_of(wall(2))) as renderer:
        assert renderer._backend.session._device is not device
    assert device.lost


@on("webgpu")
def test_a_renderer_closes_after_a_loss_that_no_render_has_met(open_renderer):
    with open_renderer(scene_of(wall(2))) as renderer:
        device = renderer._backend.session._device
        device.gpu.destroy()
    assert device.lost


@on("webgpu")
def test_a_destroyed_device_is_an_error_and_a_new_renderer_recovers(open_renderer):
    with open_renderer(scene_of(wall(2))) as renderer:
        depth_of(renderer)
        renderer._backend.session._device.gpu.destroy()
        with pytest.raises(hr.BackendError, match="lost; a new Renderer"):
            depth_of(renderer)
    with open_renderer(scene_of(wall(2))) as renderer:
        assert depth_of(renderer) == pytest.approx(2)


def test_ranges_never_overlap_and_join_again():
    rng, ranges, taken = np.random.default_rng(0), Ranges(), []
    ranges.give(0, 500)
    users = np.zeros(500, int)
    for size in rng.integers(1, 60, 400).tolist():
        if (start := ranges.take(size)) is None:
            start, size = taken.pop(rng.integers(len(taken)))
            ranges.give(start, size)
            users[start : start + size] -= 1
        else:
            taken.append((start, size))
            users[start : start + size] += 1
        assert users.max() <= 1
    for start, size in taken:
        ranges.give(start, size)
    assert ranges.free == [(0, 500)]
