"""Spawns, collisions, rewards, and the bundled tasks with their experts."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import hyperray as hr
from hyperray.envs.drones import Bounds, Reward, Setpoint
from hyperray.envs.drones.tasks.hover import Hover
from hyperray.envs.drones.tasks.moving_gate import MovingGate
from hyperray.envs.drones.tasks.track import Track
from tests.envs.drones.halls import SIZE, Roam, hall, make, place, wander

SURVEY = runpy.run_path(str(Path(__file__).parents[3] / "tools/survey_tasks.py"))
BLIND = {"outputs": (), "state": "Position", "autoreset_mode": "Disabled"}
OPEN_AIR = BLIND | {"scenes": None}
FREE = Bounds(position=None, velocity=None, rates=None)


def success_rate(env, policy):
    return SURVEY["first_episodes"](env, SURVEY[policy], 0)[0].mean()


def throw(env, velocity):
    """One step at that velocity, with the weight carried."""
    env._dynamics.drones.state[:, 7:10] = velocity
    return env.step(np.full(env.action_space.shape, hr.Multirotor().airframe.hover_action))


def test_spawns_fill_the_free_space_and_start_clear():
    env = make(worlds=1000, start=90, agents=2, **BLIND)
    worlds, state = env.state_records(), env.now.state
    assert abs(worlds["origin"]).max(axis=0) == pytest.approx(SIZE / 2 - 0.4, abs=0.03)
    assert np.histogram(worlds["heading"], 4, (0, 2 * np.pi))[0] == pytest.approx([250] * 4, abs=45)
    assert (SIZE / 2 - abs(worlds["state"][..., :3])).min() > env.now["radius"][0]
    assert np.linalg.norm(np.diff(worlds["state"][..., :3], axis=1), axis=-1).min() > 0.15
    assert (state[:, 7:13] == 0).all(axis=1).mean() == pytest.approx(0.1, abs=0.03)
    assert np.degrees(2 * np.arccos(state[:, 3])).max() == pytest.approx(90, abs=1)
    assert (state[:, 13:].max(), abs(state[:, 7:13]).max()) == pytest.approx((0.5, 1), abs=0.01)


def test_the_bounding_sphere_ends_a_flight_at_the_wall():
    env = make(worlds=2, command="motors", frame_skip=10, bounds=FREE, **BLIND)
    place(env, (3, 0, 0))
    radius = env.now["radius"][0]
    assert 0.028 * 2**0.5 < radius < 0.07
    *_, ended, _, info = throw(
        env, np.outer((0.5 - radius + np.array([-0.002, 0.002])) * 10, (1, 0, 0))
    )
    assert ended.tolist() == info["crashed"].tolist() == [False, True]


@pytest.mark.parametrize("speed", [10, 30])
def test_no_drone_tunnels_through_a_sheet_or_past_its_edge(speed):
    sheet = hr.Instance(hr.shapes.box((0.001, 1, 1)), (-2.5, 0, 0))
    env = make(
        scenes=hr.Scene([*hall().instances, sheet]),
        command="motors",
        frame_skip=10,
        bounds=FREE,
        **BLIND,
    )
    radius = env.now["radius"][0]
    records = [
        record | {"origin": [-3, side, 0], "heading": 0}
        for record, side in zip(
            env.spawn_records(), (0, 0.5 + radius / 5, 0.5 + 1.05 * radius), strict=True
        )
    ]
    env.reset(options={"spawns": records})
    assert throw(env, (speed, 0, 0))[2].tolist() == [True, True, False]


def test_a_moving_object_hits_a_still_drone():
    class Pelted(Roam):
        def assets(self):
            return [hr.Asset(hr.shapes.box(0.2))]

        def plan(self, draw):
            return {"side": np.where(draw.keys[:, 0] == 0, 0.15, 0.18)}

        def poses(self, now):
            zeros = np.zeros(len(now.state))
            return np.stack([now.steps - 0.5, now["side"], zeros, zeros + 1, *[zeros] * 3], 1)[
                :, None
            ]

    assert make(Pelted, 2, **OPEN_AIR).step(np.zeros((2, 4)))[2].tolist() == [True, False]


def test_agents_that_pass_too_near_end_their_world_and_share_its_reward():
    env = make(worlds=2, agents=2, command="motors", frame_skip=10, **OPEN_AIR)
    records = [
        record | {"poses": [[0, 0, 0, 1, 0, 0, 0], [0.4, side, 0, 1, 0, 0, 0]]}
        for record, side in zip(env.spawn_records(), (0.14, 0.16), strict=True)
    ]
    env.reset(options={"spawns": records})
    _, reward, ended, *_ = throw(env, [(8, 0, 0), (0, 0, 0)] * 2)
    assert ended.tolist() == [True, False]
    assert reward == pytest.approx([0.6, 0.6], abs=1e-4)


@pytest.mark.parametrize(
    ("column", "inside", "outside"), [(1, 0.99, 1.01), (8, -1.95, -2.05), (12, 34, 36)]
)
def test_each_bound_is_on_one_component(column, inside, outside):
    env = make(Hover, 2, start="hover", **OPEN_AIR)
    env._dynamics.drones.state[:, column] = inside, outside
    env._dynamics.drones.state[:, 0] = 0.9
    assert throw(env, env._dynamics.drones.state[:, 7:10])[2].tolist() == [False, True]


def test_the_reward_is_the_weighted_costs_of_the_state_before_the_step():
    weights = {"position": 1, "orientation": 0.1, "linear_velocity": 0.3, "angular_velocity": 0.05}
    weights |= {"linear_acceleration": 0.01, "angular_acceleration": 0.002, "action": 0.4}
    weights |= {"action_change": 0.7, "position_integral": 2}
    env = make(
        Hover, 8, reward=Reward(scale=0.5, constant=2, **weights), log_costs=True, **OPEN_AIR
    )
    env.step(first := wander(env, 0))
    before = env.now.state.astype(float)
    _, reward, _, _, info = env.step(second := wander(env, 1))
    after, norm = env.now.state.astype(float), lambda rows: np.linalg.norm(rows, axis=1)
    costs = [
        *(norm(before[:, :3]), 2 * np.arccos(1 - abs(before[:, 6]))),
        *(norm(before[:, 7:10]), norm(before[:, 10:13])),
        *(norm((after - before)[:, 7:10]) / 0.01, norm((after - before)[:, 10:13]) / 0.01),
        norm((second + 1) / 2 - hr.Multirotor().airframe.hover_state) ** 2,
        norm(second - first) ** 2,
        np.sqrt(norm(0.01 * (before + after)[:, :3]) ** 2 + 1e-4),
    ]
    weighted = np.array(list(weights.values()))[:, None] * costs
    assert reward == pytest.approx(2 - 0.5 * weighted.sum(axis=0), abs=1e-4)
    assert info["share/action"] == pytest.approx(weighted[6] / weighted.sum(axis=0), abs=1e-4)


@pytest.mark.parametrize(("name", "wanted"), [("smooth", -100), ("squared", 0), ("constant", 0)])
def test_a_crash_gets_the_termination_reward(name, wanted):
    env = make(Hover, 1, reward=name, start="hover", **OPEN_AIR)
    assert throw(env, (3, 0, 0))[1].tolist() == [wanted]


@pytest.mark.parametrize("command", ["motors", "rates", "ideal_rates", "velocity", "position"])
@pytest.mark.parametrize("task", [Hover, Track, MovingGate])
def test_experts_succeed_in_every_command_mode(task, command):
    env = make(task, 64, command=command, scenes=None, outputs=(), state="Position")
    assert success_rate(env, "expert") >= 0.95


@pytest.mark.parametrize("task", [Hover, Track, MovingGate])
def test_in_a_generated_house_experts_succeed_and_chance_fails(task, house):
    env = make(task, 100, scenes=house, outputs=(), state="Position")
    assert success_rate(env, "expert") >= 0.95
    assert success_rate(env, "random") < 0.1
    if task is MovingGate:
        assert success_rate(env, "straight") < 0.25


@pytest.fixture(scope="module")
def house():
    return hr.load_scene("house:1")


def test_hover_needs_the_whole_last_second():
    env = make(Hover, 3, start="hover", command="velocity", seconds=2, **OPEN_AIR)
    for step in range(1, 41):
        env._dynamics.drones.state[:, 0] = 0.14, 0.16 * (step <= 20), 0.16 * (step == 21)
        info = env.step(np.zeros((3, 4)))[4]
    assert info["is_success"].tolist() == [True, True, False]


def test_track_observes_and_scores_its_error_from_the_figure():
    env = make(Track, 2, start="hover", command="velocity", seconds=1, scenes=None, outputs=())
    errors = []
    for step in range(1, 21):
        seen, _, _, _, info = env.step(env.expert_actions() * [[1], [0.4]])
        phase = 2 * np.pi * step * 0.05 / 6.5
        error = env.now.position - (0.5 * np.sin(2 * phase), np.sin(phase), 0)
        assert seen[:, :3] == pytest.approx(error, abs=1e-5)
        errors.append(np.linalg.norm(error, axis=1))
    assert info["mean_error"] == pytest.approx(np.mean(errors, axis=0), abs=1e-5)
    assert info["is_success"].tolist() == (np.mean(errors, axis=0) < 0.2).tolist()


def test_the_gate_stands_in_view_with_room_to_move():
    env = make(MovingGate, 300, **BLIND | {"privileged": True, "autoreset_mode": "NextStep"})
    centre, amplitude = env.now["centre"], env.now["amplitude"]
    distance, worlds = np.linalg.norm(centre, axis=1), env.state_records()
    assert 2 <= distance.min() < 2.1 < 4.5 < distance.max() <= 5
    assert 0.2 <= amplitude.min() < 0.22 < 0.58 < amplitude.max() <= 0.6
    assert 0.5 < abs(np.arctan2(centre[:, 1], centre[:, 0])).max() < np.radians(40)
    outer = 0.4 + env.now["radius"] + 0.18
    assert (abs(worlds["origin"][:, 2] + centre[:, 2]) + amplitude + outer).max() < SIZE[2] / 2
    first, second = env.observe()["privileged"], env.step(np.zeros((300, 4)))[0]["privileged"]
    assert (second - first)[:, 20] / 0.1 == pytest.approx((first + second)[:, 23] / 2, abs=0.01)
    assert first[:, 20] == pytest.approx(centre[:, 2] + amplitude * first[:, 24], abs=1e-5)


def test_a_crossing_passes_only_within_reach_of_the_axis():
    # Without a frame near the axis, nothing but the rule decides.
    gate = hr.Asset(hr.Instance(hr.shapes.box(0.1), (0, 3, 0)))
    env = make(MovingGate, gate=gate, amplitude=(0, 0), command="motors", frame_skip=10, **OPEN_AIR)
    cos, sin = np.cos(env.now["gate_yaw"]), np.sin(env.now["gate_yaw"])
    normal = np.column_stack([cos, sin, 0 * cos])
    start = (
        env.now["centre"]
        + normal * [[-0.05], [-0.05], [-0.5]]
        + np.outer((0.39, 0.41, 0), (0, 0, 1))
    )
    state = env.get_state()
    state["drones.state"][:, :3] = start
    env.set_state(state)
    _, reward, ended, _, info = throw(env, normal)
    assert ended.tolist() == [True, True, False]
    assert info["is_success"].tolist() == [True, False, False]
    assert reward == pytest.approx([10, -1, 0.1], abs=1e-4)


def test_a_gate_can_come_from_a_file(tmp_path):
    # A solid square, which OBJ's upward Y leaves facing +X.
    corners = "".join(f"v 0 {y} {z}\n" for y, z in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    (tmp_path / "wall.obj").write_text(corners + "f 1 2 3 4\n")
    env = make(MovingGate, 8, gate=tmp_path / "wall.obj", outputs="instance")
    assert (env.observe()["instance"] == 1).any(axis=(1, 2, 3)).all()
    assert success_rate(env, "expert") == 0


def test_a_scene_too_small_for_the_task_is_named():
    with pytest.raises(hr.InputError, match="no room in hall 0 for an episode of MovingGate"):
        make(MovingGate, distance=(9, 10))


def test_a_cramped_scene_among_others_is_passed_over():
    large = hr.Scene([hr.Instance(hr.shapes.box((14, 12, 3)))])
    with pytest.warns(hr.SceneWarning, match="no room in hall 0.*passed over"):
        env = make(MovingGate, 8, scenes=[hall(), large], distance=(9, 10), **BLIND)
    assert env.state_records()["scene"].tolist() == [1] * 8


def test_two_agents_pass_the_gate_side_by_side():
    env = make(MovingGate, 50, agents=2, scenes=hall(), outputs=())
    assert success_rate(env, "expert") >= 0.9


@pytest.mark.parametrize("autopilot", [False, True])
def test_a_piloted_task_has_no_action(autopilot):
    class Ferry(Roam):
        piloted = True

        def expert(self, now):
            return Setpoint(now.station + np.array([0.5, -0.3, 0.2]), yaw=0.5)

    env = make(Ferry, 2, command="position", autopilot=autopilot, drones="x500", **OPEN_AIR)
    for _ in range(50):
        env.step(env.expert_actions())
    assert env.action_space.shape == (2, 0)
    assert abs(env.now.position - (0.5, -0.3, 0.2)).max() < 0.05
    assert env.now.yaw == pytest.approx(0.5, abs=0.05)


def test_a_plan_of_the_wrong_shape_or_name_is_named():
    class Careless(Roam):
        def __init__(self, plan):
            self.plan = plan

    with pytest.raises(hr.InputError, match="'goal' needs a row for each"):
        make(Careless(lambda draw: {"goal": 1.0}))
    for name in ("origin", "radius", "motors", "goal"):
        with pytest.raises(hr.InputError, match=f"cannot be named '{name}'"):
            make(Careless(lambda draw, name=name: {name: draw.heading}))
