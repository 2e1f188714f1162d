"""Marks that choose which back ends `open_renderer` stands for."""

import pytest

from tests.conformance.backends import CPU_VARIANTS, GPU_VARIANTS


def on(*backends):
    chosen = [each for each in [CPU_VARIANTS[0], *GPU_VARIANTS] if each.backend in backends]
    return pytest.mark.parametrize("open_renderer", chosen, ids=str, indirect=True)


on_every_gpu = on("webgpu", "vulkan", "cuda", "optix")
on_every_backend = on("cpu", "webgpu", "vulkan", "cuda", "optix")
