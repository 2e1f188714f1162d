"""Navigate, in a hall whose shortest paths are known on paper."""

import functools
import gc

import numpy as np
import pytest

import hyperray as hr
from hyperray.envs.drones.tasks import distance_field
from hyperray.envs.drones.tasks.navigate import Navigate
from hyperray.planning.free_space import FreeSpace
from tests.envs.drones.halls import SIZE, hall, make, wander

EDGE = np.array([0.0, 1.8])


@functools.cache
def divided(end=EDGE[1]):
    """A sheet on x = 0 runs from one wall to y = `end`."""
    sheet = hr.Instance(hr.shapes.box((0.002, end + 3, 3)), (0, (end - 3) / 2, 0))
    return hr.Scene([*hall().instances, sheet], name=f"divided at {end}")


def navigate(worlds, **options):
    return make(Navigate, worlds, **{"scenes": divided(), "outputs": (), "goals": 4} | options)


def shortest(starts, goals):
    """For a point: straight, or around the sheet's edge."""
    a, b = starts[:, :2], goals[:, :2]
    crossing = a[:, 1] + (b - a)[:, 1] * a[:, 0] / (a - b)[:, 0]
    blocked = (a[:, 0] * b[:, 0] < 0) & (crossing < EDGE[1])
    around = np.linalg.norm(a - EDGE, axis=1) + np.linalg.norm(b - EDGE, axis=1)
    level = np.where(blocked, around, np.linalg.norm(a - b, axis=1))
    return np.hypot(level, (starts - goals)[:, 2]), blocked


def assert_shortest(found, env):
    """The lattice and the drone's width can only lengthen a path."""
    exact, _ = shortest(env.state_records()["state"][:, :3], env.now["destination"])
    assert (found > exact - 0.15).all()
    assert (found < 1.04 * exact + 0.5).all()
    assert np.median(found / exact) < 1.05


def test_goals_lie_3_to_10_metres_away_around_the_wall():
    env = navigate(300, privileged="PathLength.PathDirection")
    seen = env.observe()
    assert_shortest(seen["privileged"][:, 0], env)
    assert 3 <= seen["privileged"][:, 0].min() < 8 < seen["privileged"][:, 0].max() <= 10
    assert 0.65 < abs(np.arctan2(*seen["privileged"][:, [2, 1]].T)).max() < 0.7001
    worlds = env.state_records()
    assert shortest(worlds["origin"], env.now["destination"])[1].mean() > 0.5
    offset = env.now["destination"] - worlds["origin"]
    ahead = (offset[:, 0] + 1j * offset[:, 1]) * np.exp(-1j * worlds["heading"])
    expected = np.column_stack([ahead.real, ahead.imag, offset[:, 2]])
    assert seen["state"][:, :3] == pytest.approx(expected, abs=1e-5)


def test_the_path_is_right_from_anywhere_even_beside_the_sheet():
    env = navigate(400)
    places = np.random.default_rng(0).uniform(0.1 - SIZE / 2, SIZE / 2 - 0.1, (400, 3))
    places[:, 0] = np.where(abs(places[:, 0]) < 1.5, 0.08 * np.sign(places[:, 0]), places[:, 0])
    env.now["origin"] = places
    env.step(np.zeros((400, 4)))
    assert_shortest(env.now["remaining"], env)


def test_rewards_add_up_to_the_progress_and_spl_follows_its_definition():
    env = navigate(24, bearing=np.pi, autoreset_mode="NextStep")
    running, earned, flown, found = np.ones(24, bool), np.zeros(24), np.zeros(24), {}
    while running.any():
        before, goals = env.now.position, env.task.marker(env.now)
        actions = env.expert_actions()
        moving = np.linalg.norm(actions[:, :2], axis=1) > 0.3
        assert (actions[moving, 0] > 0.7 * abs(actions[moving, 1])).all()  # it looks where it flies
        _, reward, terminated, truncated, info = env.step(actions)
        earned += running * reward
        flown += running * np.linalg.norm(env.now.position - before, axis=1)
        for world in np.flatnonzero(running & (terminated | truncated)):
            found[world] = {name: values[world] for name, values in info.items()}
            assert 0.25 < np.linalg.norm(goals[world] - env.now.position[world]) < 0.4
            running[world] = False
    for world, last in found.items():
        assert last["is_success"]
        assert earned[world] == pytest.approx(10 + last["shortest_path"] - last["distance"])
        assert last["path_length"] == pytest.approx(flown[world], rel=1e-5)
        assert last["spl"] == pytest.approx(min(1, last["shortest_path"] / flown[world]), rel=1e-5)
    assert 0.7 < min(last["spl"] for last in found.values()) < 1


def test_a_crash_costs_one_and_has_no_spl():
    env, crashes = navigate(16), 0
    for step in range(25):
        _, reward, terminated, _, info = env.step(wander(env, step) + np.array([0, 0, 1, 0]))
        if terminated.any():
            assert (reward[terminated] == -1).all()
            assert not info["spl"].any()
            crashes += terminated.sum()
    assert crashes > 10


def test_no_episode_needs_a_gap_that_is_too_narrow():
    env = navigate(100, scenes=divided(2.7), goals=8)
    assert (env.now["origin"][:, 0] * env.now["destination"][:, 0] > 0).all()


def test_distance_fields_come_and_go_with_their_scenes_and_a_state_finds_its_own():
    options = {"scenes": [divided(), hall(), divided(2.7)], "resident_scenes": 1, "goals": 2}
    env, other = navigate(4, **options), navigate(4, **options)
    env.rotate_scenes()
    env.reset(options={"reset_mask": np.array([True, True, False, False])})
    env.rotate_scenes()
    other.set_state(env.get_state())
    actions = env.expert_actions()
    assert other.expert_actions().tolist() == actions.tolist()
    assert other.step(actions)[1].tolist() == env.step(actions)[1].tolist()
    env.reset()
    gc.collect()
    assert len(env.task._fields._fields) == 1


def test_a_large_scene_is_covered_in_part(monkeypatch):
    monkeypatch.setattr(distance_field, "_MOST_POINTS", 3000)
    made = distance_field.distance_field(FreeSpace(hall()), 0.06, 0.4, 2)
    assert 2000 < len(made.tables["room"]) <= 3001


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenes": None}, "needs scenes="),
        ({"distance": (50, 60)}, "found no room"),
        ({"distance": 3}, "distance"),
        ({"goals": 0}, "goals"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(hr.InputError, match=message):
        navigate(1, **options)
