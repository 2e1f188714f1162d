"""Every way of rendering that the conformance suite holds to the same answers."""

import os
from dataclasses import dataclass
from unittest import mock

import hyperray as hr
from hyperray import _render


@dataclass(frozen=True)
class Variant:
    """A back end, and the environment variables that pick one of its modes."""

    backend: str
    environment: dict[str, str]
    # Hardware traversal breaks ties between coincident triangles as it likes.
    breaks_ties_by_rule: bool = True

    def __str__(self):
        return "-".join([self.backend, *self.environment.values()])

    def __call__(self, scenes, **options):
        with mock.patch.dict(os.environ, self.environment):
            return hr.Renderer(scenes, self.backend, **options)

    def skip_if_absent(self):
        """The CPU is always there."""


CPU_VARIANTS = [Variant("cpu", {"HYPERRAY_ISA": isa}) for isa in _render.instruction_sets()]
VARIANTS = [*CPU_VARIANTS]
