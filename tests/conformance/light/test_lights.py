"""Each source of light in `photo`, over a Lambertian floor."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.light.props import (
    ALBEDO,
    BLACK,
    SPOTS,
    UP,
    WHITE,
    corners_of,
    floor,
    form_factor,
    irradiance,
    lamp,
    matte,
    sky_directions,
    three_groups,
    tile,
    toward,
    walls,
)
from tests.conformance.reference import decode_srgb, unit
from tests.conformance.scenes import glowing, placed

PROBES = toward(SPOTS)
COLOR = np.array([1, 0.7, 0.4])


def lit_floor(*lights, **options):
    return hr.Scene([floor()], lights=lights, **options)


def test_a_point_light_falls_off_with_the_square_of_distance(stage):
    light = hr.Light("point", position=(0.2, 0.1, 1.3), color=tuple(COLOR), intensity=5)
    expected = ALBEDO / np.pi * COLOR * 5 * 3 * irradiance(SPOTS, light.position)
    stage.set(lit_floor(light, exposure=3)).expect(PROBES, expected)


def test_a_spot_fades_between_its_cones(stage):
    aim = unit(np.array([0.1, 0, -1]))
    light = hr.Light("spot", position=(0, 0, 1.5), direction=aim, inner_cone=0.2, outer_cone=0.8)
    cosines = unit(SPOTS - light.position) @ aim
    beam = np.clip((cosines - np.cos(0.8)) / (np.cos(0.2) - np.cos(0.8)), 0, 1)[:, None]
    assert (beam[0], beam[-1]) == (1, 0)
    expected = ALBEDO / np.pi * beam * irradiance(SPOTS, light.position)
    stage.set(lit_floor(light)).expect(PROBES, expected)


def test_a_directional_light_casts_a_shadow_unless_it_is_told_not_to(stage):
    red = hr.Light("directional", direction=(3, 0, -4), color=(1, 0, 0), intensity=np.pi)
    green = dataclasses.replace(red, color=(0, 1, 0), casts_shadows=False)
    stage.set(hr.Scene([floor(), tile(matte(BLACK), (-0.75, 0, 1), 0.5)], lights=[red, green]))
    stage.expect(PROBES[:2], 0.8 * ALBEDO * [(0, 1, 0), (1, 1, 0)])


@pytest.mark.parametrize(
    ("direction", "width", "height"),
    [((0, 0, -1), (1, 0, 0), (0, 1, 0)), ((0.8, 0, -0.6), (0, 1, 0), (0.6, 0, 0.8))],
)
def test_an_area_light_is_a_one_sided_lambertian_rectangle(stage, direction, width, height):
    light = hr.Light("area", position=(0, 0, 1), direction=direction, size=(2, 0.5), intensity=3)
    sides = np.array([width, height]) * [[2], [0.5]]
    corners = UP + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2 @ sides
    in_front = ((SPOTS - UP) @ direction > 0)[:, None]
    stage.set(lit_floor(light)).expect(PROBES, ALBEDO * 3 * form_factor(SPOTS, corners) * in_front)
    assert not stage.seen(toward(UP, -np.array(direction), 0.5)).any()


@pytest.mark.parametrize("material", [lamp(COLOR), glowing(COLOR)], ids=["emissive", "unlit"])
def test_a_glowing_surface_lights_both_of_its_sides(stage, material):
    panel, ceiling = tile(material, 0.8 * UP, (2.5, 2)), tile(matte(), 1.6 * UP, 8)
    stage.set(hr.Scene([floor(), panel, ceiling], exposure=7))  # which scales only lights
    expected = ALBEDO * COLOR * form_factor(SPOTS[:2], corners_of(panel))
    poses = np.vstack([PROBES[:2], toward(SPOTS[:2] + 1.6 * UP, UP)])
    stage.expect(poses, np.vstack([expected, expected]), bounces=0)
    stage.expect(toward(0.8 * UP, [UP, -UP]), [COLOR])


@pytest.mark.parametrize("uv_set", [0, 1])
def test_an_emissive_texture_says_where_light_comes_from(stage, uv_set):
    quarters = np.uint8([[(255, 0, 0), (0, 188, 0)], [(0, 0, 255), (0, 0, 0)]])
    texture = hr.Texture(quarters.repeat(32, 0).repeat(32, 1), filter="nearest", uv_set=uv_set)
    plane = shapes.plane(2)
    uvs = [0.3 * plane.uvs[0]] * uv_set + [plane.uvs[0]]
    material = lamp(color_texture=hr.Texture(quarters), emissive_texture=texture)
    screen = hr.Instance(dataclasses.replace(plane, material=material, uvs=uvs), UP)
    expected = sum(
        decode_srgb(quarters[row, column] / 255)
        * form_factor(SPOTS[:2], corners_of(tile(matte(), (column - 0.5, 0.5 - row, 1))))
        for row, column in np.ndindex(2, 2)
    )
    stage.set(hr.Scene([floor(), screen])).expect(PROBES[:2], ALBEDO * expected, rtol=0.02)


def repeated_lamps():
    """Instances of two meshes each, which are turned, stretched and mirrored in one plane."""
    red = shapes.plane((1.2, 0.7), lamp((3, 0, 0.5)))
    green = dataclasses.replace(
        red, vertices=red.vertices + np.array([0, 0.8, 0]), material=lamp((0, 2, 1))
    )
    matrices = [
        placed((-1.2, 0.3, 1)),
        placed((0.9, -0.2, 1), (0, 0, 20), (-1.4, 0.8, 1)),
        placed((0, -1.2, 1), (180, 0, 0), 1.3),
    ]
    expected = sum(
        np.array(mesh.material.emissive) * form_factor(SPOTS[:2], corners_of(hr.Instance(mesh, at)))
        for at in matrices
        for mesh in (red, green)
    )
    instances = [floor(), *(hr.Instance([red, green], matrix) for matrix in matrices)]
    return hr.Scene(instances), ALBEDO * expected


@pytest.mark.usefixtures("each_layout")
def test_each_instance_of_a_lamp_gives_its_light(stage):
    scene, expected = repeated_lamps()
    stage.set(scene).expect(PROBES[:2], expected, rtol=0.02)


@pytest.mark.parametrize("limit", ["MAX_SAMPLED_MESHES", "MAX_SAMPLED_TRIANGLES"])
def test_lamps_past_the_limits_of_sampling_give_as_much(stage, monkeypatch, limit):
    monkeypatch.setattr(f"hyperray.render.lighting.emitters.{limit}", 4)
    scene, expected = repeated_lamps()
    stage.set(scene).expect(PROBES[:2], expected, rtol=0.02)


@pytest.mark.parametrize("kind", ["point", "directional"])
def test_a_shadow_is_as_soft_as_the_light_is_wide(stage, kind):
    """An edge 1 m up hides a segment of a disc that is 0.05 rad in radius."""
    light = hr.Light(kind, position=(0, 0, 4), radius=0.2 if kind == "point" else 0.05)
    stage.set(hr.Scene([floor(), tile(matte(BLACK), (-1, 0, 1), 2)], lights=[light]))
    across = np.array([-1.1, -0.5, 0, 0.5, 1.1])
    points = across[:, None] * (0.2 / 3 if kind == "point" else 0.05, 0, 0)
    chord = across.clip(-1, 1)
    visible = 0.5 + (chord * np.sqrt(1 - chord**2) + np.arcsin(chord)) / np.pi
    full = ALBEDO / np.pi * (1 / 16 if kind == "point" else 1)
    stage.expect(toward(points), full * visible[:, None], rtol=0, atol=0.015 * full)


def test_a_sky_is_seen_and_gives_light_from_where_its_texels_lie(stage):
    directions = sky_directions(64, 128)
    pixels = 0.3 * (1.2 + directions)
    pixels[19:21, 41:43] = (900, 700, 400)
    cube = hr.Instance(shapes.box(1, matte()))
    stage.set(hr.Scene([cube], background=hr.Dome(pixels), exposure=7))
    normals = np.vstack([np.eye(3), -np.eye(3)])
    areas = np.hypot(directions[..., 0], directions[..., 1]) * (np.pi / 64) ** 2
    cosines = (directions @ normals.T).clip(0)
    received = np.einsum("yx,yxn,yxc->nc", areas, cosines, pixels)
    stage.expect(toward(normals / 2, -normals), ALBEDO * received / np.pi, rtol=0.02)
    sun = unit(directions[19:21, 41:43].sum(axis=(0, 1)))
    outward = np.vstack([normals, sun])
    stage.expect(toward(2 * outward, outward), [*0.3 * (1.2 + normals), pixels[19, 41]], atol=0.01)


def test_a_background_picture_gives_its_linear_light(stage):
    halves = hr.Texture(np.uint8([[(255, 0, 0), (0, 188, 0)]]), filter="nearest")
    stage.set(hr.Scene([hr.Instance(shapes.box(1, matte()))], background=halves))
    normals = np.array([(0, 1, 0), (0, -1, 0), (0, 0, 1)])
    light = np.array([(1, 0, 0), (0, 0.503, 0), (0.5, 0.2515, 0)])
    stage.expect(toward(normals / 2, -normals), ALBEDO * light, rtol=0.02, atol=0.002)


def test_hundreds_of_lights_add_up_and_those_in_a_closed_room_add_nothing(stage):
    random = np.random.default_rng(0)
    positions = random.uniform((-3, -3, 1), (3, 3, 2), (200, 3))
    colors = random.uniform(0.5, 1, (200, 3))
    hidden = random.uniform(-0.4, 0.4, (100, 3)) + np.array([0, 0, 4])
    lights = [
        *(
            hr.Light("point", position=at, color=color)
            for at, color in zip(positions, colors, strict=True)
        ),
        *(hr.Light("point", position=at, intensity=5) for at in hidden),
    ]
    room = hr.Instance(shapes.box(1, matte(BLACK)), (0, 0, 4))
    received = sum(c * irradiance(SPOTS[:2], at) for at, c in zip(positions, colors, strict=True))
    stage.set(hr.Scene([floor(), room], lights=lights))
    stage.expect(PROBES[:2], ALBEDO * received / np.pi, rtol=0.02)


def test_no_light_enters_a_closed_room(stage):
    lights = [
        hr.Light("directional", direction=(1, 0.5, -1), intensity=100),
        hr.Light("point", position=(1.7, 0, 1), intensity=100),
        hr.Light("area", position=(0, 0, 2.101), intensity=100),
    ]
    outside = [
        tile(lamp((50, 50, 50)), (0, 0, -0.101)),
        hr.Instance(shapes.box(0.5, lamp()), (0, 2, 1)),
    ]
    stage.set(hr.Scene([*walls(matte()), *outside], lights=lights, background=WHITE))
    assert not stage.radiance(hr.Camera.equirectangular(16, 8), toward(UP), samples=8).any()


def test_ambient_and_fill_lights_give_none(stage):
    sun = hr.Light("directional", intensity=np.pi)
    fill = hr.Light("directional", direction=(1, 0, -1), intensity=9, fill=True)
    stage.set(lit_floor(sun, fill, ambient=WHITE)).expect(PROBES[0], [ALBEDO])
    # This scene has no lights, so the other qualities give it their default ones.
    stage.set(lit_floor(background=(0.1, 0.1, 0.1))).expect(PROBES[0], [0.1 * ALBEDO])


def test_appearance_scales_the_sun_and_lamps_apart_from_the_sky(stage):
    scene, plain = three_groups()
    stage.set(scene).expect(PROBES[:2], plain[:2], rtol=0.02)
    varied = hr.Appearance(lights=(2, 9, 0.5), ambient=(9, 3, 9), tint=(0.5, 1, 1))
    stage.expect(PROBES[:2], plain[:2] * (1, 3, 0.5), rtol=0.02, appearance=varied)


def test_each_group_of_light_has_a_jitter_of_its_own(stage):
    stage.set(three_groups()[0])
    poses, jitter = PROBES[[0] * 64], hr.Appearance(light_jitter=0.5, seed=np.arange(64))
    # With one seed of noise for all, the paths are the same.
    factors = stage.seen(poses, samples=16, appearance=jitter) / stage.seen(poses[0], samples=16)
    assert (abs(factors - 1) < 0.51).all()
    np.testing.assert_allclose(factors.std(axis=0), 0.5 / 3**0.5, rtol=0.25)
    np.testing.assert_allclose(np.corrcoef(factors.T), np.eye(3), atol=0.45)
