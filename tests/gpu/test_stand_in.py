"""Runs the NVIDIA back ends' tests on a stand-in driver; see stand_in/ for what that shows."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.gpu import stand_in
from tests.shared_data import ABSENT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason=f"{ABSENT}Linux")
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


def test_optix(libraries):
    include = os.environ.get("HYPERRAY_OPTIX_INCLUDE")
    if not include or not importlib.util.find_spec("hyperray._optix"):
        pytest.skip(f"{ABSENT}a build with HYPERRAY_OPTIX_INCLUDE")
    stand_in.build_optix(libraries, include)
    features = "lenses", "flow", "shutter", "worlds"
    run_tests("optix", libraries, "gpu", *(f"conformance/test_{name}.py" for name in features))
