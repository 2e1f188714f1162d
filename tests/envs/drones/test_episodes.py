"""Resets, seeds, saved states and replays."""

import gc
import json
import weakref

import numpy as np
import pytest

import hyperray as hr
from hyperray.envs.drones import Drone, Variation, sites
from hyperray.envs.drones.tasks.hover import Hover
from hyperray.envs.drones.tasks.moving_gate import MovingGate
from tests.envs.catalog import assert_same
from tests.envs.drones.halls import Roam, fresh_render, hall, make, new_hall, place, wander

EVERYTHING = {
    "scenes": [hall(0), hall(1), hall(2)],
    "drones": ["crazyflie", Drone("savagebee_pusher", parameters={"drag": 0.01})],
    "variation": Variation(fov=5, offset=0.01, rotation=0.1, gain=0.2, tint=0.3, light_color=0.2),
    "randomization": hr.Randomization(mass=(0.03, 0.1)),
    "imu": "x500_fpv_imu",
    "action_noise": 0.05,
    "observation_noise": {"position": 0.01},
    "state": "Position.Imu.ActionHistory(2).AngularVelocityDelayed(3)",
    "outputs": ("rgb", "flow"),
    "privileged": True,
    "draw_drone": True,
    "history": 2,
    "blur": 2,
    "size": 8,
    "seconds": 0.4,
}


def rollout(env, steps, first=0):
    return [env.step(wander(env, first + step)) for step in range(steps)]


@pytest.mark.parametrize("kind", ["NextStep", "SameStep", "Disabled", "all", "replay"])
def test_the_image_after_a_reset_is_a_fresh_render_without_flow_or_blur(kind):
    scenes, mode = [hall(0), hall(1)], kind if kind[0].isupper() else "Disabled"
    options = {"outputs": ("rgb", "flow"), "blur": 4, "history": 2, "seconds": 0.3}
    env = make(MovingGate, scenes=scenes, autoreset_mode=mode, **options)
    records, rows = env.spawn_records(), np.array([True, kind != "Disabled", True])
    moving, _, last = (step[0] for step in rollout(env, 3))
    assert abs(moving["flow"]).max() > 0.5
    seen = {
        "NextStep": lambda: env.step(wander(env, 0))[0],
        "SameStep": lambda: last,
        "Disabled": lambda: env.reset(options={"reset_mask": rows})[0],
        "all": lambda: env.reset()[0],
        "replay": lambda: env.reset(options={"spawns": records})[0],
    }[kind]()
    fresh = fresh_render(env, scenes)["rgb"]
    assert_same(seen["rgb"][rows], np.concatenate([fresh, fresh], axis=-1)[rows])
    assert not seen["flow"][rows].any()
    assert_same(seen["rgb"][~rows], last["rgb"][~rows])


def test_the_final_observation_shows_the_terminal_state_and_survives():
    same, twin = (make(MovingGate, seconds=0.3, autoreset_mode=m) for m in ("SameStep", "Disabled"))
    final, terminal = rollout(same, 3)[-1][4]["final_obs"], rollout(twin, 3)[-1][0]
    rollout(same, 4)
    assert_same(np.stack([each["rgb"] for each in final]), fresh_render(twin)["rgb"])
    assert_same(np.stack([each["state"] for each in final]), terminal["state"])


def test_one_seed_fixes_everything_whatever_the_batch():
    env, alone = make(worlds=4, seed=5, **EVERYTHING), make(worlds=1, seed=7, **EVERYTHING)
    first, scenes = rollout(env, 12), env.state_records()["scene"]
    for step, (observation, reward, *_) in enumerate(first):
        own = alone.step(wander(env, step)[2:3])
        assert_same(own[:2], ({name: rows[2:3] for name, rows in observation.items()}, reward[2:3]))
    env.reset(seed=5)
    assert_same(rollout(env, 12), first)
    assert_same(env.state_records()["scene"], scenes)
    env.reset(seed=50)
    other = rollout(env, 1)[0][0]
    assert all((other[name] != first[0][0][name]).any() for name in other)


def test_no_world_sees_anothers_drone_or_its_shadow():
    options = {"drones": "x500", "draw_drone": True, "quality": "very_high", "size": 32, "fov": 120}
    above, facing = [[0, 0, 0, 1, 0, 0, 0]], [[-1, 0, -0.5, 1, 0, 0, 0]]
    crowd, alone = make(worlds=2, **options), make(worlds=1, **options)
    pair = make(worlds=1, agents=2, **options)
    records = [
        record | {"origin": [0.5, 0, 0.5], "heading": 0, "poses": poses}
        for record, poses in zip(crowd.spawn_records(), (facing, above), strict=True)
    ]
    seen = crowd.reset(options={"spawns": records})[0]["rgb"][0]
    assert_same(seen, place(alone, (0.5, 0, 0.5), poses=facing)["rgb"][0])
    # In one world, the same two places do see each other.
    assert (place(pair, (0.5, 0, 0.5), poses=facing + above)["rgb"][0, 0] != seen).mean() > 0.01


@pytest.mark.parametrize(
    "options",
    [
        EVERYTHING | {"resident_scenes": 1, "rotate_every": 3, "agents": 2},
        {"command": "position", "autopilot": True, "seconds": 0.4, "frame_every": 2},
    ],
    ids=["everything", "autopilot"],
)
def test_a_saved_state_continues_bit_for_bit_in_another_environment(options, tmp_path):
    env, other = make(**options), make(seed=9, **options)
    last = rollout(env, 7)[-1][0]
    np.savez(tmp_path / "state.npz", **env.get_state())
    expected = rollout(env, 14, 7)
    with np.load(tmp_path / "state.npz") as saved:
        other.set_state(dict(saved))
    assert_same(other.observe(), last)
    assert_same(rollout(other, 14, 7), expected)


def test_a_state_from_other_scenes_is_refused_and_changes_nothing():
    env, before = make(scenes=hall(1)), make().get_state()
    kept = env.get_state()
    with pytest.raises(hr.InputError, match=r"another scene.*hall 1"):
        env.set_state(before)
    assert_same(env.get_state(), kept)


@pytest.mark.parametrize(
    "other", [{"drones": "x500"}, {"command": "position"}, {"dt": 0.005}, {"frame_skip": 3}]
)
def test_a_state_of_another_drone_or_pace_is_refused(other):
    with pytest.raises(hr.InputError, match="of Roam with crazyflie under velocity commands"):
        make(**other).set_state(make().get_state())


def test_scenes_that_would_never_be_flown_in_are_warned_of():
    with pytest.warns(hr.SceneWarning, match="first 64 of 65 scenes"):
        make(scenes=[hall()] * 65, outputs=())
    make(scenes=[hall()] * 65, outputs=(), resident_scenes=1)


def test_a_spawn_record_replays_its_episode_in_any_world():
    options = EVERYTHING | {"seconds": 2, "drones": ["crazyflie", "crazyflie_openmv"]}
    env, other = make(MovingGate, seed=3, **options), make(MovingGate, 1, 99, **options)
    start, _ = env.reset()
    record = json.loads(json.dumps(env.spawn_records()[1]))
    assert_same(other.reset(options={"spawns": record})[0], {n: a[1:2] for n, a in start.items()})
    for step in range(3):
        ours, theirs = other.step(wander(env, step)[1:2]), env.step(wander(env, step))
        assert_same(ours[0], {name: rows[1:2] for name, rows in theirs[0].items()})
    assert other.spawn_records() == [record]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scene": hall(1).digest}, "world 0: it was made in another scene"),
        ({"scene": None}, "another scene"),
        ({"version": 2}, "version"),
        ({"poses": [[0] * 7]}, "zero quaternion"),
        ({"drones": [1]}, "drones"),
        ({"origin": [0, 0, float("nan")]}, "origin"),
        ({"origin": [3.45, 0, 0]}, "no room in hall 0 for a replayed spawn"),
        ({"speed": 1}, "speed"),
    ],
)
def test_a_wrong_spawn_record_is_refused_and_changes_nothing(change, message):
    env = make(worlds=1)
    kept = env.get_state()
    with pytest.raises(hr.InputError, match=message):
        env.reset(options={"spawns": env.spawn_records()[0] | change})
    assert_same(env.get_state(), kept)


@pytest.mark.parametrize("value", [np.nan, np.inf, 3e38])
@pytest.mark.parametrize("scenes", [None, hall()], ids=["open", "indoors"])
def test_one_diverging_drone_never_spoils_the_others(value, scenes):
    options = {"scenes": scenes, "outputs": scenes and "rgb", "imu": hr.Imu(), "privileged": True}
    env, twin = make(Hover, **options), make(Hover, **options)
    env._dynamics.drones.state[1] = value
    for step in range(3):
        ours, theirs = env.step(wander(env, step)), twin.step(wander(env, step))
        assert ours[2].tolist() == [False, step == 0, False]
        assert all(np.isfinite(array).all() for array in (*ours[0].values(), ours[1]))
        assert_same([a[::2] for a in ours[0].values()], [a[::2] for a in theirs[0].values()])
        assert_same(ours[1][::2], theirs[1][::2])


def test_rotation_lets_episodes_finish_and_then_frees_their_scenes(monkeypatch):
    alive = weakref.WeakSet()

    def load(name, dome, sun):
        alive.add(scene := new_hall(int(name.partition(":")[2])))
        return scene

    monkeypatch.setattr(sites, "_scene_of", load)
    monkeypatch.setattr(sites, "_SPAWN_POINTS", 64)
    env = make(worlds=16, scenes="house:0-4", resident_scenes=2, seconds=0.2, size=4)
    for wanted in ({2, 3}, {4, 0}, {1, 2}):
        running = env.state_records()["scene"]
        env.rotate_scenes()
        for _ in range(2):
            env.step(np.zeros((16, 4)))
            assert_same(env.state_records()["scene"], running)
        env.step(np.zeros((16, 4)))
        assert set(env.state_records()["scene"]) == wanted
        gc.collect()
        assert {scene.name for scene in alive} == {f"hall {number}" for number in wanted}
    env.close()
    gc.collect()
    assert not alive


def test_scheduled_rotation_holds_two_sets_at_most_and_a_seed_restarts_it():
    scenes = [hall(number) for number in range(3)]
    env = make(worlds=1, scenes=scenes, resident_scenes=1, rotate_every=1, seconds=0.3, size=4)
    visited = []
    for _ in range(12):
        env.step(np.zeros((1, 4)))
        visited += env.state_records()["scene"].tolist()
        assert len(env._renderer.scenes) <= 2
    assert visited == [0] * 3 + [1] * 4 + [2] * 4 + [0]
    rollout(env, 5)
    env.reset(seed=0)
    assert env.state_records()["scene"].tolist() == [0]


def test_observing_renders_nothing_and_a_moment_is_never_changed(monkeypatch):
    env = make(frame_every=2, history=2, outputs=("rgb", "flow"), autoreset_mode="same_step")
    for step in range(3):
        observation = env.step(wander(env, step))[0]
    saved, moment = env.get_state(), env.now
    with monkeypatch.context() as patch:
        patch.setattr(env._renderer, "render", None)
        assert_same(env.observe(), observation)
        assert_same(env.get_state(), saved)
    kept = moment.state.copy(), moment.steps.copy(), moment.action.copy()
    env.step(wander(env, 3))
    env.reset()
    assert_same((moment.state, moment.steps, moment.action), kept)


def test_a_plan_may_leave_early_when_it_refuses_every_candidate():
    class Choosy(Roam):
        def plan(self, draw):
            draw.require(draw.keys[:, 2] >= 9)
            return {"attempts": draw.keys[:, 2] + 1} if draw.valid.any() else {}

    assert make(Choosy).now["attempts"].tolist() == [10] * 3
