"""Vulkan's validation layer, for the two back ends that run on Vulkan."""

import os
import re

import pytest

ENABLED = bool(os.environ.get("HYPERRAY_TEST_VALIDATE"))

# wgpu's own WGSL translator puts layout decorations on the type of every local struct, so no shader
# of ours can avoid this message. The vulkan back end is held to it.
_WGPU_TRANSLATOR_FAULT = "VUID-StandaloneSpirv-None-10684"


def environment(backend):
    if not ENABLED or backend not in ("webgpu", "vulkan"):
        return {}
    return {
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_KHRONOS_VALIDATION_REPORT_FLAGS": "error,warn",
        "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "1",
        "VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT": "0",
        **({"VK_LAYER_MESSAGE_ID_FILTER": _WGPU_TRANSLATOR_FAULT} if backend == "webgpu" else {}),
    }


@pytest.fixture(autouse=True)
def drivers_are_silent(request):
    """The layer prints its messages, so a test of a back end may print only a bake's progress."""
    if "open_renderer" not in request.fixturenames:
        yield
        return
    capture = request.getfixturevalue("capfd")
    yield
    printed = "".join(capture.readouterr())
    assert not re.sub(r"baking the light .*\n", "", printed), printed
