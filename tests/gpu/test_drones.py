"""The multirotor's CUDA kernels against the SIMD ones, on a GPU or on the stand-in driver."""

import numpy as np
import pytest

import hyperray as hr
from hyperray.drone.engine import COMMANDS
from hyperray.drone.multirotor import open_engine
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
