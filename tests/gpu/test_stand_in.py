"""Runs the NVIDIA back ends' tests on a stand-in driver; see stand_in/ for what that shows."""

import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.gpu import stand_in, validation
from tests.gpu.processes import python
from tests.shared_data import ABSENT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason=f"{ABSENT}the stand-ins need Linux")
TESTS = Path(__file__).parents[1]
# The stand-ins run one ray at a time, and the one for OptiX has no BVH.
TOO_SLOW = "not public_scenes and not more_cameras and not stand_in"


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    stand_in.build_cuda(folder)
    return folder


def run_tests(backend, libraries, *paths):
    environment = os.environ | {"LD_LIBRARY_PATH": str(libraries), "HYPERRAY_TEST_REQUIRE": backend}
    command = [sys.executable, "-m", "pytest", "-qx", "-k", f"{backend} and {TOO_SLOW}", *paths]
    done = subprocess.run(
        command, cwd=TESTS, env=environment, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_cuda(libraries):
    run_tests("cuda", libraries, "gpu", "conformance")


@pytest.fixture(scope="module")
def two_gpus(libraries):
    """The variables of a machine whose two NVIDIA GPUs are alike."""
    manifests = stand_in.build_vulkan(libraries)
    if not manifests:
        pytest.skip("lavapipe, a software Vulkan driver, is not installed")
    found = os.environ.get("LD_LIBRARY_PATH", "")
    return {
        "LD_LIBRARY_PATH": f"{libraries}:{found}".rstrip(":"),
        "VK_DRIVER_FILES": ":".join(map(str, manifests)),
    }


OPEN_EACH = """
import sys, hyperray as hr
for number in 0, 1, 2:
    try:
        hr.Renderer([], sys.argv[1], device=number or None).close()
    except hr.BackendError as error:
        print(str(error).partition(";")[0].partition(" ")[2], flush=True)
"""


@pytest.mark.parametrize("backend", ["vulkan", "webgpu"])
@pytest.mark.parametrize(
    ("visible", "expected"),
    [
        ("0,1", ["opened GPU 0", "opened GPU 1", "has no GPU 2"]),
        ("1,0", ["opened GPU 1", "opened GPU 0", "has no GPU 2"]),
        ("1", ["opened GPU 1", "has no GPU 1", "has no GPU 2"]),
        ("", ["hides every GPU"] * 3),
    ],
)
def test_other_apis_number_gpus_as_cuda_does(two_gpus, backend, visible, expected):
    done = python("-c", OPEN_EACH, backend, CUDA_VISIBLE_DEVICES=visible, **two_gpus)
    lines = [line.partition(" that ")[0] for line in done.stdout.splitlines()]
    assert lines == expected, done.stderr


DOCTOR = """
from hyperray.cli import doctor
doctor.BACKENDS, doctor.automatic_choice = [], str
doctor.doctor(as_json=True)
"""


def test_doctor_lists_the_gpus_by_number(two_gpus):
    done = python("-c", DOCTOR, CUDA_VISIBLE_DEVICES="1,0", **two_gpus)
    listed = [(gpu["number"], gpu["name"], gpu["uuid"]) for gpu in json.loads(done.stdout)["gpus"]]
    assert listed == [(0, "stand-in", "a1" * 16), (1, "stand-in", "a0" * 16)]


SECOND_GPU = """
import gymnasium, hyperray as hr, hyperray.envs
with hr.Renderer(hr.Scene([]), device=1) as renderer:
    frame = renderer.render(hr.Camera(1, 1), (0, 0, 0, 1, 0, 0, 0))["rgb"]
    print(renderer.backend, *frame.__dlpack_device__())
env = gymnasium.make_vec("hyperray/Hover-v0", 1, scenes=None, outputs=(), backend="cuda", gpu=1)
print(env._renderer._backend.session._device.ordinal)
"""


def test_auto_and_environments_take_the_gpu_they_are_given(libraries):
    done = python("-c", SECOND_GPU, LD_LIBRARY_PATH=str(libraries))
    assert done.stdout.replace("optix", "cuda") == "cuda 2 1\n1\n", done.stderr


FORK_AFTER_CUDA = """
import ctypes, os, hyperray as hr
ctypes.CDLL("libcuda.so.1").cuInit(0)  # as PyTorch does
if os.fork() == 0:
    for name in "cuda", "vulkan", "webgpu":
        try:
            hr.Renderer([], name)
        except hr.BackendError as error:
            print("spawn" in str(error), flush=True)
    os._exit(0)
os.wait()
"""


def test_a_fork_is_noticed_after_another_library_started_cuda(two_gpus):
    assert python("-Wignore", "-c", FORK_AFTER_CUDA, **two_gpus).stdout == "True\n" * 3


def test_a_driver_that_runs_on_another_api_is_found(two_gpus, tmp_path):
    """As MoltenVK is."""
    manifest = json.loads(Path(two_gpus["VK_DRIVER_FILES"].partition(":")[0]).read_text())
    manifest["ICD"]["is_portability_driver"] = True
    (tmp_path / "portable.json").write_text(json.dumps(manifest))
    variables = two_gpus | {"VK_DRIVER_FILES": str(tmp_path / "portable.json")}
    assert python("-c", OPEN_EACH, "vulkan", **variables).stdout.startswith("opened GPU 0")


MANY_PASSES = """
import ctypes, os, numpy as np, hyperray as hr
poses = [(x, 0, 0, 1, 0, 0, 0) for x in np.arange(9) / 8]
with hr.Renderer(hr.Scene(hr.Instance(hr.shapes.box(4))), "vulkan") as renderer:
    renderer._backend.session.max_rays = 1
    print(*renderer.render(hr.Camera(1, 1), poses, outputs="depth")["depth"].ravel().round(3))
    driver = os.environ["VK_DRIVER_FILES"].partition(".json:")[0] + ".so"
    print(ctypes.CDLL(driver).stand_in_copy_submissions())
"""


def test_vulkan_downloads_on_the_queue_for_copies(two_gpus):
    """The validation layer, where it is on, prints any misuse of the two queues."""
    done = python("-c", MANY_PASSES, **two_gpus, **validation.environment("vulkan"))
    depths = " ".join(str(2 - step / 8) for step in range(9))
    assert (done.stdout.splitlines(), done.stderr) == (["opened GPU 0", depths, "9"], "")


LOSE = """
import os, sys, hyperray as hr
def depth(renderer):
    return renderer.render(hr.Camera(1, 1), (0, 0, 0, 1, 0, 0, 0), outputs="depth")["depth"].item()
scene = hr.Scene(hr.Instance(hr.shapes.box(4)))
with hr.Renderer(scene, "vulkan") as renderer:
    depth(renderer)
    os.environ["STAND_IN_LOSES"] = sys.argv[1]
    try:
        depth(renderer)
    except hr.BackendError as error:
        print(str(error).rpartition("; ")[2], flush=True)
del os.environ["STAND_IN_LOSES"]
with hr.Renderer(scene, "vulkan") as renderer:
    print(round(depth(renderer), 4))
"""


@pytest.mark.parametrize("call", ["vkQueueSubmit", "vkWaitForFences"])
def test_a_device_that_vulkan_loses_is_an_error_and_a_new_renderer_recovers(two_gpus, call):
    done = python("-c", LOSE, call, **two_gpus)
    expected = ["opened GPU 0", "a new Renderer opens it afresh", "opened GPU 0", "2.0"]
    assert (done.stdout.splitlines(), done.returncode) == (expected, 0), done.stderr


def test_optix(libraries):
    include = os.environ.get("HYPERRAY_OPTIX_INCLUDE")
    if not include or not importlib.util.find_spec("hyperray._optix"):
        pytest.skip(f"{ABSENT}hyperray was built without HYPERRAY_OPTIX_INCLUDE")
    stand_in.build_optix(libraries, include)
    features = "lenses", "flow", "shutter", "worlds", "large_grounds"
    run_tests("optix", libraries, "gpu", *(f"conformance/test_{name}.py" for name in features))
