import hashlib

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene.furniture.catalog import KINDS, kind_named, stand_in
from hyperray.scene.furniture.finishes import PATTERNS, Style
from hyperray.scene.procthor.classes import CLASS_IDS, CLASSES, V2_CLASSES, class_of
from hyperray.scene.textures.surfaces import surface_texture


def style(variant):
    return Style(variant, (0.2, 0.3, 0.4), (0.4, 0.2, 0.1))


@pytest.mark.parametrize("name", KINDS)
def test_a_stand_in_fills_its_box_at_any_size(name):
    assert kind_named(f"{name}_3") == name
    assert class_of(name) in CLASS_IDS
    for variant, scale in enumerate([1, (0.6, 1.3, 0.8), (1.5, 0.7, 2), 1, 0.01, 300]):
        size = np.multiply(KINDS[name].size, scale)
        scene = hr.Scene(hr.Instance(stand_in(name, tuple(size), style(variant))))
        np.testing.assert_allclose(scene.bounds, [-size / 2, size / 2], rtol=1e-6, atol=2e-5)
        assert scene.triangles < 6000


@pytest.mark.parametrize("variant", range(3))
def test_a_drone_fits_between_the_legs_of_a_table(variant):
    table = hr.Instance(stand_in("DiningTable", (1.5, 0.9, 0.76), style(variant)), (0, 0, 0.38))
    line = np.linspace(-1.5, 1.5, 61)[:, None]
    with hr.Renderer(hr.Scene(table), backend="cpu") as renderer:
        for way in ((1, 0, 0), (0, 1, 0)):
            assert renderer.clearance(line * way + (0, 0, 0.33)).min() > 0.3
        assert renderer.raycast((0, 0, 1), (0, 0, -1))["range"] == pytest.approx(0.24, abs=1e-4)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_surface_tiles_and_has_detail_in_every_part(pattern):
    grey = surface_texture(pattern).image.pixels[..., 0].astype(float)
    for axis in (0, 1):
        steps = np.abs(grey - np.roll(grey, 1, axis)).mean(axis=1 - axis)
        assert steps[0] <= 1.25 * steps[1:].max()
    assert grey.reshape(16, len(grey) // 16, 16, -1).std(axis=(1, 3)).min() > 1


def test_only_whole_words_name_a_type():
    names = [
        "Cupboard_1",
        "pantry",
        "Binder",
        "cup-0 (kitchen)",
        "TVStand|2|0",
        "Wall_Decor_Photo_1V",
    ]
    assert list(map(kind_named, names)) == [*["unknown"] * 3, "Cup", "TVStand", "Painting_Upright"]


def test_class_ids_never_change():
    assert [CLASSES[index] for index in range(4)] == ["unknown", "Wall", "Floor", "Ceiling"]
    released = " ".join(CLASSES[index] for index in range(130))
    assert hashlib.sha256(released.encode()).hexdigest()[:16] == "eb651b5c9a3f8019"
    assert len(CLASSES) == 130
    assert list(CLASS_IDS) == list(V2_CLASSES.values())
    assert CLASSES.items() < V2_CLASSES.items()
