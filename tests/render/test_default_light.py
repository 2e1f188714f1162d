import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray.render.default_light import with_default_light
from hyperray.render.probe import Probe
from hyperray.scene.sky import with_sky


def slab(size, centre, **material):
    return hr.Instance(hr.shapes.box(size, hr.Material(**material)), (*centre, 1, 0, 0, 0))


def building(x=8.0, y=6.0, z=2.6, ceiling=True, **last_wall):
    parts = [slab((x + 0.4, y + 0.4, 0.2), (0, 0, h)) for h in (-0.1, z + 0.1)][: 1 + ceiling]
    parts += [slab((0.2, y + 0.4, z), (side * (x / 2 + 0.1), 0, z / 2)) for side in (1, -1)]
    parts.append(slab((x, 0.2, z), (0, y / 2 + 0.1, z / 2)))
    return [*parts, slab((x, 0.2, z), (0, -y / 2 - 0.1, z / 2), **last_wall)]


def given(instances):
    lit = with_default_light(hr.Scene(instances))
    has_day = isinstance(lit.background, hr.Dome)
    assert has_day == any(light.kind == "directional" for light in lit.lights)
    return {"lamps" if light.kind == "area" else "day" for light in lit.lights}


@pytest.mark.parametrize(
    ("instances", "expected"),
    [
        ([], {"day"}),
        ([hr.Instance(hr.shapes.plane(9))], {"day"}),
        ([hr.Instance(hr.shapes.box(1))], {"day"}),
        ([hr.Instance(hr.shapes.sphere(3))], {"day"}),
        (building(ceiling=False), {"day"}),
        (building(), {"lamps"}),
        (building(1, 1, 1), {"lamps"}),
        (
            [*building(ceiling=False), hr.Instance(hr.shapes.plane(8.4), (0, 0, 2.6, 1, 0, 0, 0))],
            {"lamps"},
        ),
        (building(transmission=1), {"lamps", "day"}),
        (building()[:-1], {"lamps", "day"}),
        ([hr.Instance(hr.shapes.box((5, 4, 3)))], {"lamps", "day"}),
    ],
)
def test_open_scenes_get_a_day_and_closed_ones_lamps(instances, expected):
    assert given(instances) == expected


def test_a_courtyard_is_lit_by_the_sky():
    arcades = [slab((12, 2, 0.2), (0, y, 6.1)) for y in (-2, 2)]
    assert given([*building(12, 6, 6, ceiling=False), *arcades]) == {"day"}


@pytest.mark.parametrize(
    "changes",
    [
        {"lights": [hr.Light("point", intensity=1e-9)]},
        {"background": 1e-9},
        {"background": hr.Dome(np.zeros((1, 2, 3)))},
        {"instances": building(emissive=1e-9)},
        {"instances": building(unlit=True)},
    ],
)
def test_any_light_of_its_own_leaves_a_scene_alone(changes):
    scene = dataclasses.replace(hr.Scene(building()), **changes)
    assert with_default_light(scene) is scene


def test_what_gives_no_light_does_not_count():
    black = hr.Texture(np.zeros((1, 1, 3), np.uint8))
    assert given(building(emissive=1, emissive_texture=black)) == {"lamps"}
    scene = hr.Scene(building())
    for other in (with_sky(scene), dataclasses.replace(scene, lights=hr.Light("point", fill=True))):
        assert with_default_light(other).digest == with_default_light(scene).digest


@pytest.mark.parametrize("size", [(8, 6, 2.6), (40, 30, 8), (60, 40, 3)])
def test_the_floor_of_every_room_is_lit_evenly(size):
    x, y, z = size
    scene = hr.Scene([*building(*size), slab((0.2, y, z), (x / 5, 0, z / 2))])
    lamps = with_default_light(scene).lights
    places = np.array([lamp.position for lamp in lamps])
    assert (np.abs(places[:, :2]) < (x / 2, y / 2)).all()
    assert ((places[:, 2] > 0.8 * z) & (places[:, 2] < z)).all()
    floor = np.random.default_rng(0).uniform(-0.5, 0.5, (400, 1, 3)) * (x - z / 2, y - z / 2, 0)
    floor = floor[np.abs(floor[:, 0, 0] - x / 5) > z / 4] + (0, 0, 0.01)
    offsets = places - floor
    distances = np.linalg.norm(offsets, axis=-1)
    in_sight = np.isinf(Probe(scene).raycast(floor, offsets, distances)["range"])
    irradiance = in_sight * offsets[..., 2] ** 2 / distances**4 @ [x.intensity for x in lamps]
    assert 0.4 < np.median(irradiance) < 1.2
    assert irradiance.max() < 5 * irradiance.min()
