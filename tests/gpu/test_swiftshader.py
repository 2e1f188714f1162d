"""A second software driver, whose time to compile can double with each branch in a row."""

import ctypes
from pathlib import Path

import pytest

from tests.gpu.processes import python

MANIFEST = Path("/usr/lib/chromium/vk_swiftshader_icd.json")

HIGH_FRAME = """
import resource, hyperray as hr
from tests.conformance.scenes import SHOWROOM_POSES, showroom
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))  # ends a compile that would take hours
frames = []
for backend in "cpu", "webgpu":
    with hr.Renderer(showroom(), backend) as renderer:
        frames.append(renderer.render(hr.Camera(48, 36), SHOWROOM_POSES, quality="high")["rgb"])
print(renderer.device.split()[0], (abs(frames[0].astype(int) - frames[1]) <= 2).mean())
"""


def test_swiftshader_compiles_the_lit_kernel_and_agrees_with_the_cpu(monkeypatch):
    if not MANIFEST.exists():
        pytest.skip("SwiftShader, which comes with Debian's chromium, is not installed")
    try:
        ctypes.CDLL("libvulkan.so.1")
    except OSError:
        pytest.skip("the Vulkan loader, libvulkan1, is not installed")
    monkeypatch.chdir(Path(__file__).parents[2])
    done = python("-c", HIGH_FRAME, VK_DRIVER_FILES=str(MANIFEST))
    assert done.returncode == 0, done.stderr
    device, agreeing = done.stdout.split()
    assert device == "SwiftShader"
    assert float(agreeing) >= 0.998
