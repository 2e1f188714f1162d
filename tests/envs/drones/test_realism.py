"""Airframes, delays, air, contact and sensors as options of an environment."""

import dataclasses

import gymnasium
import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from hyperray.core.rigid import compose
from hyperray.envs.drones import Drone, DroneEnv, Mount, Outcome, Task
from hyperray.envs.drones.task import Setpoint

G = 9.81
HALL = hr.Scene([hr.Instance(shapes.box((8, 8, 3)), (0, 0, 1.5))])
BATTERY = {"battery_cells": 4, "battery_capacity": 1, "battery_resistance": 0.02, "full_power": 700}
EVERYTHING = {
    "drones": "hexacopter",
    "parameters": BATTERY | {"vibration": (1, 0.1)},
    "spread": 0.05,
    "action_delay": (0, 0.02),
    "state_delay": 0.015,
    "camera_delay": (0.01, 0.04),
    "wind": {"mean": (1, 0, 0), "gust": 0.3, "variation": 1},
    "contact": True,
    "state": "Position.Imu.Gnss.Barometer.Magnetometer.Rangefinder.BatteryVoltage.ActionHistory(2)",
    "privileged": "Wind.Position",
    "outputs": "depth",
    "size": 4,
}


def make(task="Hover", worlds=3, **options):
    env = gymnasium.make_vec(f"hyperray/{task}-v0", worlds, backend="cpu", **options)
    return env, env.reset(seed=0)[0]


@pytest.mark.parametrize(
    "task", ["Hover", "Track", "PositionHold", "MovingGate", "TargetFrame", "Navigate"]
)
def test_every_task_takes_it_all_and_continues_from_a_saved_state(task):
    options = EVERYTHING | {"drones": "racer", "scenes": "house:7", "seconds": 0.3}
    (env, _), (twin, _) = make(task, **options), make(task, **options)
    for _ in range(4):
        env.step(env.expert_actions())
    twin.set_state(env.get_state())
    for _ in range(32):
        np.testing.assert_equal(*(each.step(each.expert_actions())[:4] for each in (env, twin)))


@pytest.mark.parametrize("command", ["motors", "rates", "position"])
def test_the_expert_hovers_a_hexacopter_in_any_batch(command):
    options = EVERYTHING | {"command": command, "scenes": [HALL], "start": "hover", "seconds": 2}
    options |= {"spread": 0.01, "agents": 2, "downwash": True, "wind": {"gust": 0.3}}
    (env, _), (alone, _) = make(**options), make(worlds=1, **options)
    alone.reset(seed=2)
    assert env.single_action_space.shape == (2, 6 if command == "motors" else 4)
    for _ in range(env.max_episode_steps):
        (seen, *_, info), (own, *_) = (each.step(each.expert_actions()) for each in (env, alone))
        np.testing.assert_equal({name: rows[2:] for name, rows in seen.items()}, own)
    assert info["is_success"].all()
    assert env.mosaic().any()
    assert env.state_records()["state"].shape == (3, 2, 19)


def test_each_camera_sees_the_world_as_it_was_its_own_delay_ago():
    mounts = [Mount(delay=0.0), Mount((0, 0, 0.1)), Mount(delay=0.04)]
    options = {"scenes": [HALL], "outputs": "depth", "size": 8, "bounds": "travel"}
    env, seen = make(cameras=mounts, camera_delay=0.015, **options)
    poses = [env.state_records()["state"][:, :7]] * 5
    with hr.Renderer(HALL, "cpu") as renderer:
        for _ in range(8):
            raised = compose((poses[-2] + poses[-3]) / 2, (0, 0, 0.1, 1, 0, 0, 0))
            for camera, pose in enumerate([poses[-1], raised, poses[-5]]):
                expected = renderer.render(hr.Camera(8, 8, 63.7817), pose, outputs="depth")
                np.testing.assert_allclose(
                    seen["depth"][:, camera, ..., 0], expected["depth"], 1e-3
                )
            seen = env.step(env.expert_actions())[0]
            poses.append(env.state_records()["state"][:, :7])


def test_a_late_camera_has_the_late_frames_of_a_prompt_one_with_its_objects_and_flow():
    options = {"scenes": "house:7", "outputs": ("depth", "flow"), "size": 12, "frame_skip": 2}
    (late, _), (prompt, first) = (make("MovingGate", camera_delay=s, **options) for s in (0.04, 0))
    frames = [first] * 2
    for _ in range(6):
        frames.append(prompt.step(actions := prompt.expert_actions())[0])
        seen = late.step(actions)[0]
        for name in options["outputs"]:
            np.testing.assert_allclose(seen[name], frames[-3][name], atol=2e-3)


def test_the_policy_sees_a_late_state_and_the_critic_the_true_one():
    layout = "Position.LinearVelocity"
    env, first = make(state=layout, privileged=layout, state_delay=0.02)
    truths = [first["privileged"]] * 2
    for _ in range(5):
        seen = env.step(env.expert_actions())[0]
        truths.append(seen["privileged"])
        np.testing.assert_allclose(seen["state"], truths[-3], atol=1e-6)


def test_a_drone_takes_off_from_the_ground():
    env, seen = make(
        scenes=[HALL],
        contact=True,
        start="ground",
        state="Rangefinder",
        rangefinder={"noise": 0},
        seconds=3,
    )
    np.testing.assert_allclose(seen, hr.Multirotor().airframe.rest_height, atol=1e-5)
    for _ in range(20):
        assert not env.step(np.full((3, 4), -1))[2].any()
    assert (env.now.contact.part == hr.Contact.FEET).all()
    for _ in range(280):
        *_, info = env.step(env.expert_actions())
    assert info["is_success"].all()
    with pytest.raises(hr.InputError, match="contact=True"):
        make(scenes=[HALL], start="ground")


@dataclasses.dataclass
class Land(Task):
    sink: float = 0.5
    defaults = {"outputs": (), "state": "Position", "contact": True, "start": "hover"}  # noqa: RUF012

    def assets(self):
        return [hr.Asset([hr.Link([shapes.box((3, 3, 0.1))])])]

    def poses(self, now):
        return (now.time[:, None] * np.eye(7)[0] * 0.5 + (0, 0, -1.5, 1, 0, 0, 0))[:, None]

    def target(self, now):
        return Setpoint(velocity=np.array([0.5, 0, -self.sink]))

    def outcome(self, before, now, crashed):
        landed = (now.contact.part == hr.Contact.FEET) & (now.contact.obstacle == 0)
        return Outcome(
            now.contact.speed / (1e-9 - before.velocity[:, 2]), success=landed, finished=landed
        )


@pytest.mark.parametrize("frame_skip", [1, 4])
@pytest.mark.parametrize(("sink", "limit", "crashes"), [(0.5, 1.5, 0), (1.9, 1.5, 1), (1.9, 3, 0)])
def test_a_task_tells_a_landing_from_a_crash(sink, limit, crashes, frame_skip):
    options = {"command": "velocity", "frame_skip": frame_skip, "bounds": "travel"}
    env = DroneEnv(Land(sink), 2, crash_speed=(limit, 0, 0), **options)
    env.reset(seed=0)
    ended = np.False_
    while not ended.any():
        _, share, ended, _, info = env.step(env.expert_actions())
    np.testing.assert_allclose(share, 1, rtol=0.05)
    assert (info["crashed"] == crashes).all()
    assert (info["is_success"] != crashes).all()


def test_a_task_may_change_its_push():
    class Shove(Task):
        def plan(self, draw):
            return {"push": np.zeros((len(draw), 3))}

        def outcome(self, before, now, crashed):
            now["push"] = (1, 0, 0)
            return Outcome(now.time)

    env = DroneEnv(Shove, outputs=(), state="LinearVelocity", start="hover")
    env.reset(seed=0)
    for _ in range(11):
        seen = env.step(np.full((1, 4), hr.Multirotor().airframe.hover_action))[0]
    np.testing.assert_allclose(seen, [(0.1, 0, 0)], atol=1e-5)


def test_the_shape_and_the_description_follow_the_parameters_and_not_their_base():
    own = hr.Multirotor("racer").parameters
    names = "mass", "inertia", "rotor_positions", "thrust_curve"
    radii = []
    for base in "crazyflie", "arpl", "x500":
        env, _ = make(drones=Drone(base, parameters={name: own[name][0] for name in names}))
        radii.append(env.now["radius"][0])
        (drone,) = env.describe()["drones"]
        again = hr.Multirotor(drone["parameters"]).parameters
        np.testing.assert_equal(*({name: each[name] for name in names} for each in (own, again)))
    assert radii[0] == radii[1] == radii[2] > 0.113 + 0.06
    assert "parameters" not in make(drones="racer")[0].describe()["drones"][0]
