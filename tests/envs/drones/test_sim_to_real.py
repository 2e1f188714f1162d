"""Noise, tilt, lenses and dyed objects, and what a task may do during a step."""

import numpy as np
import pytest

import hyperray as hr
from hyperray.envs.drones import Mount, Noise, Outcome
from hyperray.envs.drones.tasks.moving_gate import MovingGate
from tests.envs.catalog import FIELD, assert_same
from tests.envs.drones.halls import SIZE, Roam, fresh_render, make, place

DOWN = (0.5**0.5, 0, 0.5**0.5, 0)


def test_depth_noise_grows_with_the_square_of_the_distance():
    options = {"outputs": "depth", "size": 64, "fov": 20}
    env = make(noise=Noise(depth=0.004, dropout=0.05), **options)
    for distance in (1, 4):
        depth = place(env, (SIZE[0] / 2 - distance, 0, 0))["depth"]
        is_lost = depth == 20
        assert is_lost.mean() == pytest.approx(0.05, abs=0.01)
        assert depth[~is_lost].mean() == pytest.approx(distance, rel=2e-3)
        assert depth[~is_lost].std() == pytest.approx(0.004 * distance**2, rel=0.05)


def test_image_noise_is_that_of_counted_electrons():
    clean, noisy = (
        make(size=64, noise=noise).reset(seed=0)[0]["rgb"]
        for noise in (None, Noise(full_well=400, read_noise=0))
    )
    clean, noisy = (400 * ((image / 255 + 0.055) / 1.055) ** 2.4 for image in (clean, noisy))
    lit = (clean > 30) & (clean < 300)
    assert ((noisy - clean)[lit] / clean[lit] ** 0.5).std() == pytest.approx(1, abs=0.06)


def test_noise_is_new_in_each_frame_and_depends_on_no_other_world():
    env, alone = make(noise=True), make(worlds=1, seed=2, noise=True)
    frames = [
        [each.step(0 * each.action_space.low)[0]["rgb"][-1] for each in (env, alone)] for _ in "ab"
    ]
    np.testing.assert_array_equal(*np.swapaxes(frames, 0, 1))
    assert (frames[0][0] != frames[1][0]).mean() > 0.5


@pytest.mark.parametrize("tilt", [-30, 25])
def test_a_tilted_camera_looks_up_by_that_angle(tilt):
    seen = place(make(camera_tilt=tilt, outputs="range", size=1), (0, 0, 0.5))["range"]
    to_surface = 1 if tilt > 0 else 2  # the ceiling, or the floor, which the wall hides
    expected = min(to_surface / abs(np.sin(np.radians(tilt))), 3.5 / np.cos(np.radians(tilt)))
    np.testing.assert_allclose(seen, expected, rtol=1e-4)


def test_a_rangefinder_sits_beside_a_camera():
    beam = Mount(quaternion=DOWN, lens=hr.Camera(1, 1, 5), outputs="range")
    env = make(cameras=[Mount(), beam])
    seen = place(env, (1, 0, 0.25))
    assert env.observation_space.contains(seen)
    np.testing.assert_allclose(seen["range_1"], np.full((3, 1, 1, 1), 1.75), rtol=1e-5)
    np.testing.assert_array_equal(seen["rgb"], fresh_render(env)["rgb"])


@pytest.mark.parametrize("output", ["depth", "range"])
def test_rays_that_end_at_the_far_limit_give_the_same_distances(output):
    env = make(worlds=12, outputs=output, far=3.0, size=40)
    whole = fresh_render(env, outputs=output)[output]
    assert 0.1 < (whole > 3).mean() < 0.9
    np.testing.assert_allclose(env.reset(seed=0)[0][output][..., 0], whole.clip(0, 3), atol=1e-5)


def test_gates_come_in_any_colour_and_several_shapes():
    env = make(MovingGate, 24, size=32, outputs=("rgb", "instance"), variation={"object_color": 1})
    seen = env.reset(seed=0)[0]
    is_gate = seen["instance"] == seen["instance"].max()
    colours = (seen["rgb"] * is_gate).sum(axis=(1, 2))
    assert set(colours.argmax(axis=1)) == {0, 1, 2}
    shaped = make(MovingGate, 24, variation={"object_shape": True})
    in_use = shaped.state_records()["objects"][..., 2] > -100
    assert (in_use.sum(axis=1) == 1).all()
    assert in_use.any(axis=0).tolist() == [True] * 3


def test_the_preset_continues_from_a_saved_state():
    env, twin = (make(MovingGate, preset="sim_to_real", quality="high", seed=n) for n in (0, 1))
    assert all([env.settings.noise, env.settings.wind, env.settings.spread])
    env.step(env.expert_actions())
    twin.set_state(env.get_state())
    for _ in range(3):
        assert_same(*(each.step(each.expert_actions())[:4] for each in (env, twin)))


class Dropped(Roam):
    """Its motors are off whatever it is told, and a rope pulls along +X."""

    def applied_actions(self, now, actions):
        return 0 * actions - 1

    def wrench(self, now):
        return np.tile([0.01, 0, 0, 0, 0, 0], (len(now.state), 1))

    def blocks(self, now):
        below = now.raycast(now.position, 0 * now.position + (0, 0, -1))
        return {"Room": np.stack([below, now.clearance(now.position)], axis=1)}

    def outcome(self, before, now, crashed):
        return Outcome(0.5)


def test_a_task_changes_actions_adds_forces_and_casts_rays():
    options = {"command": "motors", "start": "rest", "frame_skip": 10, "outputs": ()}
    env = make(Dropped, state="Room", parameters={"mass": 0.025}, **options)
    np.testing.assert_allclose(place(env, (0, 0, 0.5)), [(2, 1)] * 3, atol=1e-5)
    seen, rewards, *_ = env.step(np.ones((3, 4)))
    assert rewards.tolist() == [0.5] * 3
    np.testing.assert_allclose(env.now.velocity[:, 0], 0.01 / 0.025 * 0.1, rtol=0.01)
    assert (env.now.velocity[:, 2] < -0.5).all()
    np.testing.assert_allclose(seen, [2, 1] + env.now.position[:, 2:] * (1, -1), atol=1e-5)


def test_a_task_may_use_the_name_of_a_later_hook_for_something_else():
    class Older(Roam):
        wrench = 0.1

        def applied_actions(self):
            raise AssertionError

        def _plot(self):
            raise AssertionError

    options = {"scenes": FIELD, "outputs": ()}
    with pytest.warns(UserWarning, match=r"applied_actions .*\(now, actions\)"):
        older = make(Older, **options)
    seen, usual = (env.step(np.ones((3, 4)))[0] for env in (older, make(**options)))
    np.testing.assert_array_equal(seen, usual)


def test_the_least_noise_is_none():
    assert_same(*(make(noise=noise).reset(seed=0)[0] for noise in (1e-200, None)))


def test_a_ground_beyond_the_bounds_is_named():
    options = {"scenes": FIELD, "outputs": (), "contact": True, "start": "ground"}
    with pytest.raises(hr.HyperrayError, match="position bound of 1 m"):
        make(bounds="default", altitude=3, **options)
    assert (make(altitude=3, **options).state_records()["state"][:, 2] < 0.05).all()
