"""Open Image Denoise is in the `test` extra wherever it has a wheel."""

import platform

import pytest

from tests.shared_data import ABSENT

needs_denoiser = pytest.mark.skipif(
    platform.machine() == "aarch64", reason=f"{ABSENT}pyoidn has no wheel for Linux on Arm"
)
