"""What drones observe: cameras, histories, layouts, and the pictures for people."""

import json

import gymnasium
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.core.rigid import compose
from hyperray.envs.drones import Bounds, Drone, Mount, Reward, Variation
from hyperray.envs.drones.tasks.hover import Hover
from hyperray.envs.drones.tasks.moving_gate import MovingGate
from hyperray.envs.drones.tasks.track import Track
from tests.envs.catalog import assert_same
from tests.envs.drones.halls import Roam, fresh_render, hall, make, place, wander

BACKWARD = Mount((-0.25, 0, 0), (0, 0, 0, 1), fov=40)


def test_each_camera_looks_from_its_mount():
    env = make(cameras=[Mount(), BACKWARD], outputs=("depth",), size=(8, 6), fov=30, far=4)
    depth = place(env, (1, 0, 0))["depth"]
    assert depth.shape == (3, 2, 6, 8, 1)
    assert depth[:, 0] == pytest.approx(2.5, abs=1e-4)
    assert (depth[:, 1] == 4).all()  # the wall is 4.25 m away
    assert place(env, (-1, 0, 0))["depth"][:, 1] == pytest.approx(2.25, abs=1e-4)


def test_another_lens_is_used_as_it_is():
    env = make(
        lens=(lens := hr.Camera.fisheye(12, 10, fov=190)), render_mode="rgb_array", view_size=20
    )
    assert_same(env.observe()["rgb"], fresh_render(env, camera=lens)["rgb"])
    assert env.render()[0].shape == (20, 44, 3)


def test_a_history_is_newest_first_and_stops_at_the_episodes_first_frame():
    env, plain = make(history=3, history_stride=2), make()
    frames = [plain.observe()["rgb"]]
    for step in range(1, 9):
        frames.append(plain.step(wander(env, step))[0]["rgb"])
        wanted = np.concatenate([frames[max(step - age, 0)] for age in (0, 2, 4)], axis=-1)
        assert_same(env.step(wander(env, step))[0]["rgb"], wanted)


def test_frames_can_come_slower_than_steps_and_each_is_rendered_once(monkeypatch):
    env, plain, rendered = make(frame_every=3, state="FrameAge"), make(), []
    frames, render = [plain.observe()["rgb"]], env._renderer.render
    monkeypatch.setattr(
        env._renderer, "render", lambda *a, **k: rendered.append(len(a[1])) or render(*a, **k)
    )
    for step in range(1, 8):
        frames.append(plain.step(wander(env, step))[0]["rgb"])
        env.step(wander(env, step))
        assert_same(env.observe()["rgb"], frames[step - step % 3])
        assert env.observe()["state"][0] == pytest.approx([step % 3 / 3, int(step % 3 == 0)])
    assert rendered == [3, 3]


def test_flow_spans_the_step_and_blur_the_shutters_share_of_it():
    env = make(worlds=1, outputs=("rgb", "flow"), blur=8, size=32)
    env.reset(options={"spawns": env.spawn_records()[0] | {"origin": [0, 0, 0], "shutter": 0.5}})
    for _ in range(8):
        before = env.state_records()["state"][:, :7]
        seen = env.step([[0, 1, 0, 1]])[0]
    half, whole, none = (
        fresh_render(env, previous=before, shutter=hr.Shutter(share), outputs=("rgb", "flow"))
        for share in (0.5, 1, 0)
    )
    assert_same(seen["flow"], none["flow"])
    errors = [abs(seen["rgb"] - each["rgb"].astype(int)).mean() for each in (half, whole, none)]
    assert errors[0] < 0.1 * min(errors[1:])


def test_the_gate_has_flow_before_a_still_camera():
    env = make(MovingGate, outputs=("flow", "instance"), size=32, amplitude=(0.4, 0.4))
    before = env.state_records()["objects"][:, 0]
    seen, worlds = env.step(np.zeros((3, 4)))[0], env.state_records()
    for flow, ids, state, now, then in zip(
        seen["flow"],
        seen["instance"],
        worlds["state"],
        worlds["objects"][:, 0],
        before,
        strict=True,
    ):
        pixels = env.settings.camera.project([then[:3], now[:3]], state[:7])
        gate = ids[..., 0] == 1
        assert np.median(flow[gate], axis=0) == pytest.approx(pixels[0] - pixels[1], abs=0.05)
        assert abs(flow[~gate]).max() < 1e-3


@pytest.mark.parametrize("drawn", [False, True])
def test_agents_see_each_other_and_themselves_only_if_drawn(drawn):
    env = make(
        worlds=2, agents=2, drones="x500", draw_drone=drawn, outputs="instance", size=48, fov=100
    )
    poses = [[-0.7, 0, 0, 1, 0, 0, 0], [0.7, 0, 0, 0, 0, 0, 1]]
    ids = place(env, (0, 0, 0), poses=poses)["instance"]
    assert [set(np.unique(ids[:, agent])) for agent in range(2)] == (
        [{0, 1, 2}] * 2 if drawn else [{0, 2}, {0, 1}]
    )


def test_each_agent_draws_a_drone_with_its_own_dynamics_and_camera():
    table = [Drone("crazyflie"), Drone("mrs", cameras=[BACKWARD])]
    env = make(worlds=100, drones=table, outputs="depth", size=1, command="motors")
    depth, index = place(env, (1, 0, 0))["depth"].ravel(), env.now["drone"]
    assert 35 < index.sum() < 65
    assert depth == pytest.approx(np.where(index, 4.25, 2.5), abs=1e-4)
    hover = [hr.Multirotor(each.airframe).airframe.hover_action for each in table]
    for _ in range(20):
        env.step(np.take(hover, index)[:, None].repeat(4, axis=1))
    assert abs(env.now.position).max() < 1e-4


def test_cameras_and_brightness_vary_within_their_ranges():
    varied = Variation(fov=10, offset=(0.1, 0, 0.2), rotation=(0.1, 0.2, 0.3), gain=0.3)
    env = make(worlds=300, variation=varied, fov=60, size=4)
    mounts, fov, gain = env.now["mounts"][:, 0], env.now["fov"][:, 0], env.now["gain"]
    angles = Rotation.from_quat(mounts[:, 3:], scalar_first=True).as_euler("xyz")
    drawn = np.column_stack([fov - 60, mounts[:, :3], angles, gain - 1])
    ranges = np.array([10, 0.1, 0, 0.2, 0.1, 0.2, 0.3, 0.3])
    assert drawn.max(axis=0) == pytest.approx(ranges, rel=0.05)
    assert drawn.min(axis=0) == pytest.approx(-ranges, rel=0.05)
    plain = fresh_render(env, poses=compose(env.state_records()["state"][:, :7], mounts), fov=fov)
    wanted = np.minimum(plain["rgb"] * gain[:, None, None, None], 255)
    assert abs(env.observe()["rgb"] - wanted).max() <= 0.501


@pytest.mark.parametrize("name", ["light_strength", "light_color", "tint"])
def test_each_episode_has_a_look_of_its_own(name):
    env = make(variation=Variation(**{name: 0.5}), quality="high", size=4)
    first = place(env, (0, 0, 0))["rgb"]
    assert len(np.unique(first, axis=0)) == 3
    assert_same(env.step(np.zeros((3, 4)))[0]["rgb"], first)


class Postcard(Roam):
    def plan(self, draw):
        pose, turn = (0.1, 0, 0, 1, 0, 0, 0), (0, 1, 0, 0)
        goal = {"goal_pose": pose, "goal_turn": turn, "goal_gain": 0.5}
        return {name: np.array([value] * len(draw), float) for name, value in goal.items()}


def test_the_goal_image_is_taken_once_from_the_tasks_pose():
    env = make(Postcard, seconds=0.2)
    for _ in range(2):
        there = compose(env.state_records()["state"][:, :7], (0.1, 0, 0, 1, 0, 0, 0))
        wanted = 0.5 * fresh_render(env, poses=there)["rgb"][:, ::-1, ::-1]
        for step in range(3):
            assert abs(env.observe()["goal"] - wanted).max() <= 1.01
            env.step(wander(env, step))


def test_the_state_is_relative_to_the_spawn_and_the_privileged_has_no_noise():
    env = make(
        Hover, agents=2, privileged=True, observation_noise={"position": 0.01}, start="hover"
    )
    actions = [0.1 * wander(env, step) for step in range(3)]
    seen, worlds = [env.step(each)[0] for each in actions][-1], env.state_records()
    back = Rotation.from_rotvec(np.outer(-worlds["heading"].repeat(2), (0, 0, 1)))
    state = worlds["state"].reshape(6, 17)
    attitude = back * Rotation.from_quat(state[:, 3:7], scalar_first=True)
    place_ = back.apply(state[:, :3] - worlds["origin"].repeat(2, axis=0))
    truth = [
        place_,
        attitude.as_matrix().reshape(6, 9),
        back.apply(state[:, 7:10]),
        state[:, 10:13],
    ]
    assert seen["privileged"] == pytest.approx(np.hstack(truth).reshape(3, 36), abs=1e-5)
    own = seen["state"].reshape(6, 82)
    assert 0.003 < (own[:, :3] - (place_ - env.now.station)).std() < 0.02
    assert own[:, 18:30] == pytest.approx(np.concatenate(actions[::-1], axis=-1).reshape(6, 12))
    assert own[:, 30:] == pytest.approx(hr.Multirotor().airframe.hover_action)


def test_a_skipping_step_is_so_many_plain_ones_and_averages_their_imu():
    options = {"state": "Imu.Position", "outputs": (), "imu": "x500_fpv_imu"}
    env, plain = make(frame_skip=5, **options), make(frame_skip=1, **options)
    seen, each = env.step(wander(env, 0))[0], [plain.step(wander(env, 0))[0] for _ in range(5)]
    assert_same(seen[:, 6:], each[-1][:, 6:])
    assert seen[:, :6] == pytest.approx(np.mean(each, axis=0)[:, :6], abs=1e-5)
    assert (env.dt, env.max_episode_steps) == (pytest.approx(0.05), 100)


def test_the_description_locates_every_block():
    env = make(MovingGate, agents=2, privileged=True)
    described = json.loads(json.dumps(env.describe()))
    blocks = described["observation"]["privileged"]["layout"]
    block = next(b for b in blocks if (b["name"], b["agent"]) == ("GateOffset", 1))
    worlds = env.state_records()
    offset = worlds["objects"][:, 0, :3] - worlds["state"][:, 1, :3]
    assert env.observe()["privileged"][:, block["start"] :][:, :3] == pytest.approx(
        offset, abs=1e-5
    )
    assert (block["size"], block["units"], block["frame"]) == (3, "m", "scene")
    assert [part["high"] for part in described["action"]["layout"]] == [2, 2, 2, 1.5]


@pytest.mark.parametrize(
    ("preset", "airframe", "dt", "steps", "drawn"),
    [
        ("crazyflie", "crazyflie", 0.01, 500, False),
        ("x500_fpv", "x500", 0.01, 500, True),
        ("x500_fpv_imu", "x500", 0.005, 2000, True),
    ],
)
def test_presets(preset, airframe, dt, steps, drawn):
    class Plain(Roam):
        defaults = {"state": "Imu", "outputs": "instance"}  # noqa: RUF012

    env = make(Plain, preset=preset, size=32, fov=100)
    assert (env.dt, env.max_episode_steps) == (dt, steps)
    assert env.describe()["drones"][0]["airframe"] == airframe
    assert env.observe()["instance"].any() == drawn
    resting = (env.now.state == [0, 0, 0, 1, *[0] * 9, *[0.5] * 4]).all()
    gyro = env.step(wander(env, 0))[0]["state"][:, 3:]
    assert resting == (abs(gyro - env.now.rates).max() > 0.01) == preset.endswith("imu")


def test_views_show_the_drones_own_image_and_the_drone_from_behind():
    env = make(
        worlds=5, render_mode="rgb_array", view_size=48, quality="high", antialias=2, size=48
    )
    frames = np.array(env.render())
    assert_same(frames[:, :, :48], env.observe()["rgb"])
    marker = frames[:, 20:40, 62:82].astype(int)
    assert ((marker[..., 1] - marker[..., ::2].max(axis=-1) > 50).sum(axis=(1, 2)) > 3).all()
    mosaic = env.mosaic(4, columns=2)
    assert mosaic.shape == (100, 196, 3)
    assert_same(mosaic[52:, 100:], frames[3])


def test_a_task_without_a_scene_is_drawn_without_changing_its_course():
    options = {"render_mode": "rgb_array", "view": "chase", "view_size": 32, "start": "hover"}
    env, twin = (gymnasium.make_vec("hyperray/Hover-v0", 1, **options) for _ in range(2))
    env.reset(seed=0), twin.reset(seed=0)
    frame = env.render()[0].astype(int)
    assert frame[0, :, 2].mean() > frame[0, :, 0].mean() + 10  # the sky
    assert frame[12:24, 8:24].min() < 90 < frame[-2:].min()  # the drone, and the floor
    assert_same(env.step(wander(env, 0)), twin.step(wander(env, 0)))


def test_dictionaries_stand_for_the_classes_of_options():
    def flown(build):
        camera = build(Mount, position=[0.1, 0, 0], fov=50)
        env = make(
            Track,
            drones=[build(Drone, airframe="crazyflie_openmv", cameras=[camera])],
            outputs=np.array(["rgb"]),
            state="Imu.TrackingPosition",
            variation=build(Variation, gain=0.3),
            bounds=build(Bounds, velocity=0.1),
            imu=build(hr.Imu, gyro_noise=0.1),
            randomization=build(hr.Randomization, mass=[0.03, 0.04]),
            reward=build(Reward, termination=-7),
            reference=build(hr.Lissajous, period=9),
            all_starts=True,
        )
        return env.step(wander(env, 0))

    plain = flown(lambda kind, **fields: fields)
    assert_same(plain, flown(lambda kind, **fields: kind(**fields)))
    assert -7 in plain[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"histroy": 2}, "Did you mean 'history'"),
        ({"history": 0}, "history must be"),
        ({"variation": {"tnit": 0.1}}, "Did you mean 'tint'"),
        ({"size": "8x6"}, r"\(width, height\)"),
        ({"state": "Positon"}, "Did you mean 'Position'"),
        ({"state": "ActionHistory"}, "brackets"),
        ({"state": "Imu(2)"}, "Imu"),
        ({"state": "", "outputs": ()}, "nothing to observe"),
        ({"size": (1, 2, 3)}, "size"),
        ({"outputs": "colour"}, "output"),
        ({"drones": []}, "one or more"),
        ({"drones": [Drone(), Drone(cameras=[Mount()] * 2)]}, "equally many cameras"),
        ({"parameters": {"mass": [0.03, 0.04, 0.05]}}, "mass"),
        ({"lens": hr.Camera.equirectangular(8, 4), "variation": Variation(fov=1)}, "intrinsics"),
        ({"command": "motors", "action_scale": 2}, "action_scale"),
        ({"autopilot": True}, "position"),
        ({"scenes": []}, "empty"),
        ({"scenes": "missing.glb"}, r"missing\.glb"),
        ({"scenes": None, "outputs": (), "rotate_every": 5}, "scenes"),
        ({"clearance": 2}, "spans 7 × 6 × 3 m"),
        ({"size": 30_000, "history": 200}, "GiB"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(hr.HyperrayError, match=message):
        make(**{"scenes": hall()} | options)
