"""Saved states, keys that follow a drone, lists of airframes, and episodes planned ahead."""

import io

import numpy as np
import pytest

import hyperray as hr
from hyperray.core.errors import InputError
from hyperray.core.selection import select

NAMES = ["crazyflie", "mrs", "x500"]
LAYOUT = "Position.Gyro.ActionHistory(3).LinearVelocityDelayed(2).PoseIntegral.Mass.RotorSpeeds"


def noisy(count, **options):
    options = {"airframe": NAMES, "randomization": hr.Randomization(), **options}
    return hr.Multirotor(
        count=count,
        command="rates",
        action_noise=0.1,
        imu="x500_fpv_imu",
        history=3,
        observation_noise={"position": 0.1},
        **options,
    )


def flown(drones, steps=4):
    seen = []
    for step in range(steps):
        drones.step(np.full((drones.count, 4), 0.1 * step))
        seen.append(drones.observe(LAYOUT))
        if step == 2:
            drones.reset(sample=90)
    return np.stack(seen, axis=1)


@pytest.mark.parametrize("options", [{}, {"airframe": "x500", "randomization": None}])
def test_a_saved_state_continues_bit_for_bit(options):
    drones, other, file = noisy(19, **options), noisy(19, seed=0, **options), io.BytesIO()
    flown(drones, 5)
    drones.override(np.arange(19) == 3, mass=1.5)
    np.savez(file, **drones.get_state())
    file.seek(0)
    other.set_state(dict(np.load(file, allow_pickle=False)))
    np.testing.assert_array_equal(flown(other), flown(drones))


def test_drones_that_are_alike_go_on_sharing_their_parameters():
    drones = hr.Multirotor(count=40)
    drones.set_state(drones.get_state())
    drones.reset(np.arange(40) == 3)
    assert len(drones.get_state()["table"]) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"history_slot": 3}, "history_slot must be from 0 to 2"),
        ({"version": 3}, "version 3"),
        ({"imu": np.zeros((5, 6))}, r"imu must have shape \(4, 6\)"),
        ({"fuel": 0}, "differ in fuel"),
    ],
)
def test_a_state_that_does_not_fit_changes_nothing(change, message):
    drones, other = noisy(4), noisy(4)
    flown(other)
    with pytest.raises(InputError, match=message):
        drones.set_state(other.get_state() | change)
    np.testing.assert_array_equal(flown(drones), flown(noisy(4)))


def test_draws_follow_seed_and_agent_and_not_place():
    many, few = noisy(37), noisy(3)
    flown(many)
    seeds, agents = np.arange(37) // 2 + 2**40, np.arange(37) % 2
    many.reset(seeds=seeds, agents=agents, sample=90)
    few.reset(seeds=seeds[[33, 2, 17]], agents=agents[[33, 2, 17]], sample=90)
    assert not many.episodes.any()
    results = flown(many)
    np.testing.assert_array_equal(flown(few), results[[33, 2, 17]])
    assert len(np.unique(results[:, 0, 0])) == 37
    few.reset(seeds=[1, 1 + 2**32, 1])
    assert few.imu_bias[0, 0] == few.imu_bias[2, 0] != few.imu_bias[1, 0]


def test_each_drone_of_a_list_flies_as_its_airframe_does_alone():
    changes = [{"mass": 0.028}, None, {"drag": 0.3}]
    mixed = hr.Multirotor(NAMES, 3, parameters=changes, command="position")
    mixed.reset(airframes=[2, 0, 1])
    for drone, index in enumerate(mixed.airframe_indices):
        alone = hr.Multirotor(NAMES[index], parameters=changes[index], command="position")
        mixed.reset(np.arange(3) == drone, airframes=index)
        for _ in range(20):
            alone.step([[1, 0, 1, 1]])
            mixed.step([[1, 0, 1, 1]] * 3)
        np.testing.assert_array_equal(mixed.state[drone], alone.state[0])
        np.testing.assert_array_equal(mixed.rotor_phase[drone], alone.rotor_phase[0])
    assert mixed.airframe_indices.tolist() == [2, 0, 1]


def test_airframes_are_drawn_uniformly():
    drones = hr.Multirotor(NAMES, 3000)
    assert np.abs(np.bincount(drones.airframe_indices) - 1000).max() < 100  # 4 deviations
    with pytest.raises(InputError, match="only 3 to pick from"):
        drones.reset(airframes=3)


@pytest.mark.parametrize("options", [{}, {"airframe": "x500", "randomization": None}])
def test_a_planned_episode_is_the_one_that_a_reset_draws(options):
    planned, direct, mask = noisy(20, **options), noisy(20, **options), np.arange(20) % 3 == 1
    for drones in (planned, direct):
        flown(drones)
        drones.override(mass=2.5)
    direct.reset(mask, seeds=np.arange(20) + 7, agents=1)
    direct.reset(mask, sample=90)
    slots = np.flatnonzero(mask)
    ones = np.ones_like(slots)
    planned._begin(select(mask), planned._plan(slots, slots + 7, ones, ones, 90))
    np.testing.assert_array_equal(flown(planned), flown(direct))
