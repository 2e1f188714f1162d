"""Every way of rendering that the conformance suite holds to the same answers.

HYPERRAY_TEST_REQUIRE lists the variants whose absence is a failure and not a skip. With
HYPERRAY_TEST_VALIDATE set, Vulkan's validation layer is on, and any message fails its test.
"""

import functools
import os
from dataclasses import dataclass, field
from unittest import mock

import pytest

import hyperray as hr
from hyperray import _render
from tests.gpu import validation
from tests.shared_data import ABSENT


@dataclass(frozen=True)
class Variant:
    """A back end, and the environment variables that pick one of its modes."""

    backend: str
    environment: dict[str, str] = field(default_factory=dict, hash=False)
    # Hardware traversal breaks ties between coincident triangles as it likes.
    breaks_ties_by_rule: bool = True

    def __str__(self):
        return "-".join([self.backend, *self.environment.values()])

    def __call__(self, scenes, **options):
        with mock.patch.dict(os.environ, self.environment | validation.environment(self.backend)):
            return hr.Renderer(scenes, self.backend, **options)

    def skip_if_absent(self):
        reason = _why_absent(self)
        if reason and str(self) in os.environ.get("HYPERRAY_TEST_REQUIRE", "").split():
            pytest.fail(f"{self} is required here, but: {reason}")
        if reason:
            pytest.skip(f"{ABSENT}{self} cannot run: {reason}")


@functools.cache
def _why_absent(variant):
    try:
        variant([]).close()
    except hr.BackendError as error:
        return str(error)
    return None


CPU_VARIANTS = [Variant("cpu", {"HYPERRAY_ISA": isa}) for isa in _render.instruction_sets()]
GPU_VARIANTS = [
    Variant("webgpu"),
    Variant("vulkan", {"HYPERRAY_VULKAN_MODE": "compute"}),
    Variant("vulkan", {"HYPERRAY_VULKAN_MODE": "query"}, breaks_ties_by_rule=False),
    Variant("vulkan", {"HYPERRAY_VULKAN_MODE": "pipeline"}, breaks_ties_by_rule=False),
    Variant("cuda"),
    Variant("optix", breaks_ties_by_rule=False),
]
VARIANTS = [*CPU_VARIANTS, *GPU_VARIANTS]
