import numpy as np
import pytest

from hyperray.yaw.classical import classical
from hyperray.yaw.labels import angle_between, axis_errors, degrees_of_label
from hyperray.yaw.refine import refine
from tests.yaw import world

ANGLES = np.random.default_rng(0).uniform(-22, 22, (10, 3))
STARTS = ANGLES + np.random.default_rng(1).uniform(-2.5, 2.5, ANGLES.shape)


@pytest.fixture(scope="module")
def images():
    return world.pairs(ANGLES)


def errors(labels, fov=60, aspect=1.0):
    return abs(degrees_of_label(labels, fov, aspect) - ANGLES[: len(labels)])


def test_refining_removes_errors_of_degrees(images):
    assert errors(refine(*images, world.label(STARTS, 60), 60)).max() < 0.05


def test_exposure_and_white_balance_may_change(images):
    a, b = images
    darker = np.rint(255 * (b / 255) ** 1.15 * (0.45, 0.55, 0.7) + 20).astype(np.uint8)
    assert errors(refine(a, darker, world.label(STARTS, 60), 60)).max() < 0.1


def test_something_that_enters_the_view_is_discounted(images):
    a, b = images[0], images[1].copy()
    b[:, 24:38, 20:34] = a[:, :14, :14]
    assert errors(refine(a, b, world.label(STARTS, 60), 60)).max() < 0.1


def test_any_size_and_shape_is_aligned():
    a, b = world.pairs(ANGLES[:2], 70, 161, 131)
    labels = refine(a, b, world.label(STARTS[:2], 70, 131 / 161), 70)
    assert errors(labels, 70, 131 / 161).max() < 0.03


def test_a_pair_does_not_depend_on_its_batch(images):
    starts = world.label(STARTS, 60)
    alone = refine(images[0][3:4], images[1][3:4], starts[3:4], 60)
    np.testing.assert_allclose(alone[0], refine(*images, starts, 60)[3], atol=1e-6)


def test_without_evidence_the_start_stands(images):
    blank, start, apart = np.full((1, 64, 64, 3), 90, np.uint8), [[0.3, -0.2, 0.1]], [[9, 0, 0]]
    np.testing.assert_allclose(refine(blank, blank, start, 60), start, atol=1e-4)
    np.testing.assert_allclose(refine(images[0][:1], images[1][:1], apart, 60), apart, atol=1e-6)


def test_the_classical_baseline_is_exact_where_there_is_texture(images):
    assert errors(classical(*images, 60)).max() < 0.1


def test_the_classical_baseline_aligns_images_with_no_features(images, monkeypatch):
    monkeypatch.setattr("hyperray.yaw.classical._CONTRAST", 100)
    a, b = world.pairs([(9, -5, 2)])
    np.testing.assert_allclose(degrees_of_label(classical(a, b, 60), 60), [(9, -5, 2)], atol=0.2)
    assert not classical(a * 0, b * 0, 60).any()


def test_errors_are_angles():
    assert angle_between(world.turned(10), world.turned(-15)) == pytest.approx(25)
    assert angle_between(np.eye(3), world.turned(roll=180)) == pytest.approx(180)
    np.testing.assert_allclose(axis_errors([1, 0, 179 / 180], [0, 0, -179 / 180], 60), (30, 0, -2))
