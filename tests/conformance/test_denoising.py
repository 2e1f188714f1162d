"""`denoise=True`, against the same picture from many samples."""

import functools

import numpy as np

import hyperray as hr
from tests.conformance.scenes import LABELS
from tests.denoiser import needs_denoiser
from tests.render.yard import CAMERA, POSES, error, yard

pytestmark = needs_denoiser


@functools.cache
def converged():
    with hr.Renderer(yard(), "cpu") as renderer:
        options = {"quality": "photo", "samples": 256, "seed": 9, "outputs": ("rgb", "radiance")}
        return renderer.render(CAMERA, POSES[0], **options)


def test_colours_come_nearer_to_the_truth_and_labels_stay(open_renderer):
    options = {"quality": "photo", "samples": 2, "previous": POSES[1]}
    labels = (*LABELS, "flow", "flow_forward")
    options["outputs"] = ("rgb", "radiance", *labels)
    with open_renderer(yard()) as renderer:
        noisy = renderer.render(CAMERA, POSES[0], **options)
        clean = renderer.render(CAMERA, POSES[0], denoise=True, **options)
    for name, truth in converged().items():
        assert type(clean[name]) is type(noisy[name])
        assert error(clean[name], truth) < 0.5 * error(noisy[name], truth)
    for name in labels:
        np.testing.assert_array_equal(clean[name], noisy[name])
