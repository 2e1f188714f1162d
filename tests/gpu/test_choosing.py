"""`auto`, `doctor`, missing drivers and forks."""

import contextlib
import json
import sys
from unittest import mock

import pytest
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.render.backends import registry
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.gpu import numbering
from hyperray.render.backends.gpu.trial import require_agreement
from hyperray.render.backends.webgpu import adapters
from tests.gpu import validation
from tests.gpu.processes import python
from tests.gpu.variants import on, on_every_gpu

NO_DRIVERS = {"VK_DRIVER_FILES": "none.json", "CUDA_VISIBLE_DEVICES": "-1"}


@pytest.mark.skipif(sys.platform != "linux", reason="absent: hiding drivers needs Linux")
def test_doctor_gives_a_cure_for_each_missing_driver_and_nothing_else_is_printed():
    done = python("-m", "hyperray", "doctor", "--json", **NO_DRIVERS)
    report = json.loads(done.stdout)
    assert (done.stderr, report["auto"]) == ("", "cpu")
    assert report["backends"].pop("cpu")["available"]
    assert list(report["backends"]) == ["webgpu", "vulkan", "cuda", "optix"]
    for backend in report["backends"].values():
        assert not backend["available"]
        assert backend["cure"] != backend["reason"]


BY_NAME = """
import hyperray as hr
for name in ("auto", "webgpu", "vulkan", "cuda", "optix"):
    try:
        with hr.Renderer(hr.Scene(hr.Instance(hr.shapes.box(4))), name) as renderer:
            frames = renderer.render(hr.Camera(1, 1), (0, 0, 0, 1, 0, 0, 0), outputs="depth")
            print(renderer.backend, round(frames["depth"].item(), 4))
    except hr.BackendError:
        print("raised")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="absent: hiding drivers needs Linux")
def test_with_no_driver_or_display_it_renders_and_a_named_back_end_never_falls_back(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    done = python("-c", BY_NAME, **NO_DRIVERS)
    assert done.stdout.splitlines() == ["cpu 2.0", *["raised"] * 4], done.stderr


class Adapter(CpuBackend):
    def __init__(self, is_software=False, is_wrong=False):
        super().__init__(1)
        self.session, self.is_wrong = mock.Mock(is_software=is_software), is_wrong

    def render(self, launch, targets):
        super().render(launch, targets)
        if self.is_wrong and "depth" in targets:
            targets["depth"] *= 1.01


def test_auto_passes_over_missing_software_and_wrong_devices_and_probes_once(monkeypatch):
    missing = hr.BackendError("no driver")
    found = [missing, Adapter(is_wrong=True), Adapter(is_software=True), Adapter()]
    monkeypatch.setattr(registry, "open_gpu", mock.Mock(side_effect=found))
    monkeypatch.setattr(registry, "_may_have_gpu", lambda: True)
    registry._first_sound_gpu.cache_clear()
    try:
        assert [registry.automatic_choice(), registry.automatic_choice()] == ["webgpu", "webgpu"]
    finally:
        registry._first_sound_gpu.cache_clear()


class FastMath(CpuBackend):
    """Adds what rounding took from a position back to the position, and so loses it."""

    def render(self, launch, targets):
        if launch.previous is not None:
            launch = launch._replace(previous=launch.previous.astype("f").astype(float))
        super().render(launch, targets)


def test_the_trial_notices_small_moves_lost_far_from_the_origin():
    with contextlib.closing(FastMath(1)) as backend, pytest.raises(hr.BackendError, match="flow"):
        require_agreement(backend)


@on_every_gpu
def test_every_back_end_passes_the_trial(open_renderer):
    with open_renderer([]) as renderer:
        require_agreement(renderer._backend)


def test_a_gpu_that_vulkan_lacks_shifts_no_number_and_is_still_the_default(monkeypatch):
    def adapter(name, kind, api):
        info = {"device": name, "adapter_type": kind, "backend_type": api, "vendor_id": 1}
        return mock.Mock(info=info)

    found = [adapter("slow", "CPU", "Vulkan"), adapter("fast", "DiscreteGPU", "D3D12")]
    monkeypatch.setattr(adapters, "_adapters", lambda: found)
    monkeypatch.setattr(
        adapters, "_vulkan_gpus", lambda: [numbering.Gpu("slow", "00", 1, "software")]
    )
    monkeypatch.setattr(numbering, "cuda_gpus", lambda: None)
    gpus, places = adapters.survey.__wrapped__()
    chosen = [numbering.choose(number, gpus, places, "WebGPU") for number in (0, 1, None)]
    assert [found[place].info["device"] for place in chosen] == ["slow", "fast", "fast"]


@pytest.mark.parametrize(("library", "compiler"), [("C:/dxcompiler.dll", "dxc"), (None, None)])
def test_direct3d_compiles_with_dxc_where_there_is_one(monkeypatch, library, compiler):
    configure = mock.create_autospec(adapters.set_instance_extras)
    monkeypatch.setattr(adapters, "set_instance_extras", configure)
    monkeypatch.setattr(adapters, "sys", mock.Mock(platform="win32"))
    monkeypatch.setattr("ctypes.util.find_library", {"dxcompiler": library}.get)
    monkeypatch.setattr("wgpu.gpu.enumerate_adapters_sync", list)
    adapters._adapters()
    options = configure.call_args.kwargs
    assert (options.get("dx12_compiler"), options.get("dxc_path")) == (compiler, library)


def test_auto_never_answers_a_gpus_number_with_the_cpu(monkeypatch):
    opening = mock.Mock(side_effect=[*[hr.BackendError("no driver")] * 3, Adapter(True)])
    monkeypatch.setattr(registry, "open_gpu", opening)
    with pytest.raises(hr.BackendError, match=r"(?s)GPU 3:.*cuda: no driver.*webgpu: .*software"):
        hr.Renderer([], device=3)
    assert {call.args[2] for call in opening.call_args_list} == {3}


@pytest.mark.parametrize(
    ("backend", "device", "message"),
    [("cpu", 0, "cannot use GPU 0"), *(("auto", bad, "number") for bad in (-1, 0.5, "cuda", True))],
)
def test_a_wrong_gpu_is_refused(backend, device, message):
    with pytest.raises(hr.InputError, match=message):
        hr.Renderer([], backend, device=device)


BRIEF = {
    "render": "builtin:20_objects -o a.png",
    "fly": "builtin:room -o a.mp4",
    "bench": "builtin:20_objects",
    "bench --dataset": "builtin:20_objects",
    "view": "builtin:20_objects --port 0",
    "dataset generate": "builtin:room --frames 1 -o data",
    "train": "MovingGate --scenes builtin:room --run run",
    "eval": "moving-gate --scenes builtin:room",
    "yaw sweep": "builtin:room",
    "yaw eval": "builtin:room",
    "yaw generate": "builtin:room -o pairs",
    "yaw train": "builtin:room builtin:20_objects --run run",
}


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("command", BRIEF)
def test_each_command_passes_its_gpu_on(command, monkeypatch):
    opening = mock.Mock(side_effect=hr.BackendError("that is enough"))
    monkeypatch.setattr(registry, "open_gpu", opening)
    result = CliRunner().invoke(app, f"{command} {BRIEF[command]} --backend vulkan --gpu 5")
    assert opening.call_args == mock.call("vulkan", mock.ANY, 5), (result.output, result.exception)


FORK = """
import os, sys, hyperray as hr
scene, view = hr.load_scene("builtin:20_objects"), (hr.Camera(4, 4), [0, 0, 0, 1, 0, 0, 0])
renderer = hr.Renderer(scene, sys.argv[1])
pending = renderer.submit(*view, outputs="depth")
if os.fork() == 0:
    for use in pending.wait, lambda: renderer.render(*view), lambda: hr.Renderer([], sys.argv[1]):
        try:
            use()
        except hr.BackendError as error:
            print("spawn" in str(error))
    renderer.close()
    print(hr.Renderer(scene).backend, flush=True)
    os._exit(0)
os.wait()
print(pending.wait()["depth"].shape)
"""


@on("webgpu", "vulkan")
def test_a_forked_child_raises_or_takes_the_cpu(open_renderer):
    done = python("-Wignore", "-c", FORK, open_renderer.backend, **open_renderer.environment)
    assert (done.stdout, done.stderr) == ("True\nTrue\nTrue\ncpu\n(1, 4, 4)\n", "")


EMPTY_BUFFER = """
import contextlib
from hyperray.render.backends.vulkan.session import VulkanSession
VulkanSession()._device.create("Buffer", contextlib.ExitStack(), size=0, usage=1)
"""


@pytest.mark.skipif(not validation.ENABLED, reason="absent: Vulkan's validation layer is off")
def test_the_validation_layer_is_really_on():
    done = python("-c", EMPTY_BUFFER, **validation.environment("vulkan"))
    assert "VUID-VkBufferCreateInfo-size" in done.stdout + done.stderr
