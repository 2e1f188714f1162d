"""The multirotor's CUDA kernels against the SIMD ones, on a GPU or on the stand-in driver."""

import numpy as np
import pytest

import hyperray as hr
from hyperray.drone.engine import COMMANDS
from hyperray.drone.multirotor import open_engine
from hyperray.render.worlds import WorldArguments
from tests.gpu.stand_in import traffic
from tests.gpu.variants import on

pytestmark = on("cuda")


@pytest.mark.parametrize("command", COMMANDS)
def test_both_devices_fly_and_see_alike(open_renderer, command):
    scene, results = hr.load_scene("builtin:20_objects"), []
    for device in ("cpu", "cuda"):
        drones = hr.Multirotor(
            count=70,
            command=command,
            action_noise=0.1,
            imu="x500_fpv_imu",
            history=2,
            randomization=hr.Randomization(),
            device=device,
        )
        drones.reset(np.arange(70) % 3 > 0, sample=90)
        for _ in range(3):
            if command == "motors":
                drones.step(hr.Controller(drones).actions((0, 0, 1)))
            else:
                drones.step(np.linspace(-1, 1, 280).reshape(70, 4))
        results.append(drones.observe("Position.OrientationQuaternion.Gyro.ActionHistory(2)"))
    np.testing.assert_allclose(*results, atol=2e-3)
    with hr.Renderer(scene, backend="cuda") as renderer:
        depths = [
            np.asarray(renderer.render(hr.Camera(2, 2), poses, outputs="depth")["depth"])
            for poses in (drones.poses(), np.asarray(drones.state)[:, :7])
        ]
    np.testing.assert_allclose(*depths, rtol=1e-3)


@pytest.mark.parametrize("randomization", [None, hr.Randomization()], ids=["alike", "randomised"])
def test_a_mask_on_the_device_and_a_state_from_the_host(open_renderer, randomization):
    cpu, gpu = (
        hr.Multirotor(count=20, randomization=randomization, device=name)
        for name in ("cpu", "cuda")
    )
    cpu.reset(sample=90)
    gpu.set_state(cpu.get_state())
    mask = np.arange(20) % 3 == 0
    placed, before = open_engine("cuda").place(mask), traffic()
    gpu.reset(placed, sample=45)
    assert randomization or not before or traffic()[0] == before[0]
    cpu.reset(mask, sample=45)
    for name, values in gpu.get_state().items():
        np.testing.assert_allclose(values, cpu.get_state()[name], rtol=1e-5, atol=1e-5)
    with pytest.raises(hr.InputError, match="contiguous bool of shape"):
        gpu.reset(gpu.poses())
    with pytest.raises(hr.InputError, match='device="cuda"'):
        cpu.reset(placed)


@pytest.mark.parametrize("command", ["motors", "rates", "position"])
@pytest.mark.parametrize("airframe", ["racer", "hexacopter"])
def test_both_devices_have_the_same_air_delays_contact_and_sensors(
    open_renderer, airframe, command
):
    battery = {"battery_cells": 4, "battery_capacity": 1, "battery_resistance": 0.02}
    options = {
        "parameters": battery | {"full_power": 700, "vibration": (1, 0.1), "imu_position": 0.02},
        "spread": 0.1,
        "action_delay": (0, 0.03),
        "state_delay": 0.015,
        "wind": hr.Wind(mean=(2, 1, 0), gust=1, variation=1),
        "scene": hr.Scene([hr.Instance(hr.shapes.plane(20))]),
        "obstacles": [hr.Asset([hr.Link([hr.shapes.box((1, 1, 0.1))])])],
        **dict.fromkeys(("gnss", "barometer", "magnetometer", "rangefinder"), True),
        **{"imu": hr.Imu(), "history": 2, "per_world": 2, "command": command},
    }
    cpu, gpu = (hr.Multirotor(airframe, 18, device=name, **options) for name in ("cpu", "cuda"))
    cpu.state[:, :3] = np.column_stack([np.arange(18) // 2 * 0.3, np.zeros(18), [0.2, 1] * 9])
    cpu.state[::2, 9] = np.linspace(-1, -8, 9)
    touched = set()
    for step in range(20):
        cpu.obstacle_poses = 0.005 * step, 0, 0.05, 1, 0, 0, 0
        gpu.set_state(cpu.get_state())  # or rounding would decide on which step a touch falls
        for drones in cpu, gpu:
            actions = hr.Controller(drones).actions((0, 0, 0)) if command == "motors" else None
            drones.step(np.zeros((18, 4)) - 0.5 if actions is None else actions)
        found = gpu.get_state()
        for name, values in cpu.get_state().items():
            np.testing.assert_allclose(found[name], values, 2e-2, 2e-2, err_msg=f"{name} {step}")
        touched |= set(gpu.contact.obstacle[gpu.contact.part > 0])
    assert touched == {-1, 0}


def test_both_devices_find_the_same_nearest_points_and_sweeps(open_renderer):
    random, worlds = np.random.default_rng(0), WorldArguments()
    points, ways = random.uniform(-4, 4, (2, 1, 300, 3)).astype(np.float32)
    with hr.Renderer(hr.load_scene("builtin:20_objects"), "cuda") as renderer:
        results = []
        for given in points, open_engine("cuda").place(points):
            probe = renderer._probe_for(worlds, given)
            answers = (
                *probe.nearest(given, 2, worlds).values(),
                probe.sweep(given, ways, 0.01, worlds),
            )
            results.append(np.dstack([*map(np.asarray, answers)]))
    assert (results[0][..., 4] < 1).any()
    np.testing.assert_allclose(*results, atol=1e-3)
