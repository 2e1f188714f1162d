"""Race, Forest and Land."""

import gymnasium
import numpy as np
import pytest

import hyperray as hr
from hyperray import HyperrayError, shapes
from hyperray.envs.drones.tasks.race_track import read_track
from tests.envs.catalog import FIELD

SQUARE = "".join(
    f"[[gates]]\nposition = [{x}, {y}, 2]\n" for x, y in ((6, 0), (0, 6), (-6, 0), (0, -6))
)


def make(task, worlds=4, **options):
    usual = {"scenes": FIELD, "outputs": (), "backend": "cpu", "threads": 1}
    env = gymnasium.make_vec(f"hyperray/{task}-v0", worlds, **usual | options)
    env.reset(seed=0)
    return env


def first_endings(env, act=lambda env: env.expert_actions()):
    """The last info of each world's first episode."""
    found = {}
    while len(found) < env.num_envs:
        *_, terminated, truncated, info = env.step(act(env))
        for world in np.flatnonzero(terminated | truncated):
            found.setdefault(world, {name: values[world] for name, values in info.items()})
    return {name: np.array([found[n][name] for n in sorted(found)]) for name in found[0]}


def saved(tmp_path, text):
    (tmp_path / "track.toml").write_bytes(text.encode())
    return tmp_path / "track.toml"


def test_a_lap_is_timed_from_the_first_gate_to_the_first_gate(tmp_path):
    env, ways = make("Race", 1, track=saved(tmp_path, SQUARE), laps=1), []

    def act(env):
        ways.append(env.state_records()["state"][0, :3])
        return env.expert_actions()

    info = first_endings(env, act)
    x, y, _ = np.transpose(ways)
    (start,) = np.flatnonzero((y[:-1] < 0) & (y[1:] >= 0) & (x[1:] > 0))
    assert info["is_success"].all()
    assert (info["gates"], info["laps"]) == (5, 1)
    assert info["lap_time"] == pytest.approx(0.02 * (len(ways) - start - 1), abs=0.021)
    assert info["best_lap_time"] == info["lap_time"]
    assert info["speed"] * info["lap_time"] == pytest.approx(4 * 6 * 2**0.5)


def test_each_episode_draws_a_track_of_the_length_asked_for():
    env = make("Race", 16, lap=(40, 50), gates=5, laps=1)
    gates = env.state_records()["objects"][..., :3]
    laps = np.linalg.norm(np.roll(gates, 1, axis=1) - gates, axis=2).sum(axis=1)
    assert gates.shape == (16, 5, 3)
    assert len(np.unique(laps.round(2))) > 12
    assert ((laps >= 40) & (laps < 52)).all()  # the heights add a little
    assert first_endings(env)["is_success"].mean() > 0.9


def test_passing_beside_a_gate_fails():
    env = make("Race", command="velocity")
    info = first_endings(env, lambda env: np.tile([0.5, 0.5, 0, 0], (4, 1)))
    assert not (info["is_success"] | info["crashed"]).any()
    assert not info["gates"].any()


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + SQUARE, SQUARE.replace("\n", "\r\n\r\n"), SQUARE.title(), "# Mine\n" + SQUARE],
)
def test_a_track_reads_the_same_however_it_was_saved(tmp_path, text):
    gates = read_track(saved(tmp_path, text))
    np.testing.assert_allclose(gates[:, :3], [(6, 0, 2), (0, 6, 2), (-6, 0, 2), (0, -6, 2)])
    np.testing.assert_allclose(np.exp(1j * gates[:, 3]), [1j, -1, -1j, 1], atol=1e-9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs gates"),
        ("version = 2\n" + SQUARE, "version 1"),
        ('version = "1"\n' + SQUARE, "not '1'"),
        (SQUARE.replace("position", "postion", 1), "postion"),
        (SQUARE.replace(", 2]", "]", 1), "position of gate 1"),
        (SQUARE + SQUARE[:31], "gate 5 is within 0.5 m"),
        (SQUARE + 'heading = "north"', "heading of gate 4"),
        (SQUARE * 20, "number of gates"),
    ],
)
def test_a_wrong_track_is_named(tmp_path, text, message):
    with pytest.raises(HyperrayError, match=message):
        read_track(saved(tmp_path, text))


def test_a_track_with_z_down_is_refused(tmp_path):
    with pytest.raises(HyperrayError, match=r"gate 1 .* under the ground"):
        make("Race", track=saved(tmp_path, SQUARE.replace("2]", "-2]")))


def ahead(share):
    return lambda env: np.tile([share, 0, 0, 0], (env.num_envs, 1))


@pytest.mark.parametrize(("flown", "succeeds"), [(7, True), (5, False)])
def test_a_crossing_must_keep_the_commanded_speed(flown, succeeds):
    info = first_endings(make("Forest", distance=20), ahead(flown / 18))
    assert (info["is_success"] == succeeds).all()
    assert not info["crashed"].any()
    np.testing.assert_allclose(info["speed"], flown, atol=0.5)


def test_the_expert_dodges_the_trunks_that_a_straight_flight_hits():
    places = np.random.default_rng(0).uniform(-40, 40, (500, 3)) * (1, 1, 0)
    trunk = shapes.cylinder(0.25, 16)
    wood = hr.Scene([*FIELD.instances, *(hr.Instance(trunk, place) for place in places)])
    options = {"scenes": wood, "distance": 25, "speed": 5}
    straight = first_endings(make("Forest", 24, **options), ahead(5 / 18))
    assert straight["crashed"].mean() > 0.5
    assert first_endings(make("Forest", 24, **options))["is_success"].mean() > 0.85


def test_the_expert_takes_off_and_ends_standing_on_the_moving_pad():
    env = make("Land", 24)
    assert (env.state_records()["state"][:, 2] < 0.3).all()
    info = first_endings(env)
    assert info["is_success"].mean() > 0.8
    assert (info["distance"][info["is_success"]] < 0.7).all()


@pytest.mark.parametrize("frame_skip", [10, 120])
def test_standing_on_the_ground_is_no_landing(frame_skip):
    env = make("Land", seconds=1.2, frame_skip=frame_skip, pad_speed=1)
    info = first_endings(env, lambda env: np.tile([0, 0, -0.3, 0], (4, 1)))
    assert not (info["is_success"] | info["crashed"]).any()
    with pytest.raises(HyperrayError, match="contact=True"):
        make("Land", contact=False, start="hover")
