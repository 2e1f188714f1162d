"""How surfaces scatter light in `photo`."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.light.props import (
    ALBEDO,
    BLACK,
    UP,
    WHITE,
    floor,
    matte,
    slanted,
    tile,
    toward,
)
from tests.conformance.reference import unit
from tests.conformance.scenes import glowing, noise, random_poses


def white(**options):
    return hr.Material(WHITE, **options)


def in_a_row(materials, height=0.0):
    """Tiles in one plane, which therefore do not light each other; and their middles."""
    places = np.arange(len(materials))[:, None] * (0, 2, 0) + height * UP
    return list(map(tile, materials, places)), places


def from_each(places, directions):
    return toward(places[:, None], directions).reshape(-1, 7)


def schlick(head_on, degrees):
    return head_on + (1 - head_on) * (1 - np.cos(np.radians(degrees))) ** 5


def test_white_sheets_vanish_in_a_furnace(stage):
    bumps = hr.Texture(np.full((1, 1, 3), (190, 100, 230), np.uint8))
    materials = [
        matte(WHITE),
        *(white(roughness=roughness) for roughness in (0, 0.3, 1)),
        *(white(metallic=1, roughness=roughness) for roughness in (0, 0.15, 0.5, 1)),
        *(white(transmission=1, roughness=roughness) for roughness in (0, 0.5)),
        white(metallic=0.5, roughness=0.4, ior=2.4, specular=0.6),
        white(transmission=0.5, roughness=0.05),
        white(opacity=0.4, roughness=0.6),
        white(normal_texture=bumps, roughness=0.5),
    ]
    tiles, places = in_a_row(materials)
    stage.set(hr.Scene(tiles, background=WHITE))
    stage.expect(from_each(places, slanted([0, 65, 88])), 1, bounces=16)


def test_white_solids_vanish_in_a_furnace(stage):
    glass = white(transmission=1, thin_walled=False, roughness=0)
    meshes = [
        shapes.sphere(0.5, glass),
        shapes.box(0.8, glass),
        shapes.box(0.8, dataclasses.replace(glass, roughness=0.4)),
        # Its smooth normals are far from its faces'.
        shapes.sphere(0.5, white(roughness=0.3), segments=6, rings=3),
    ]
    places = np.arange(len(meshes))[:, None] * (0, 3.0, 0)
    stage.set(hr.Scene(list(map(hr.Instance, meshes, places)), background=WHITE))
    aims = np.vstack([places + np.array((0.1, 0.05, 0)), places + np.array((0, 0.36, 0))])
    stage.expect(toward(aims, (1, 0.1, -0.4), distance=1), 1, bounces=64)


def test_under_even_light_a_matte_surface_shows_its_colour(stage):
    grey = hr.Texture(np.full((2, 2, 3), 188, np.uint8))  # 0.503 in linear light
    materials = [matte(), matte(color_texture=grey), matte(opacity=0.25), glowing(ALBEDO)]
    tiles, places = in_a_row(materials)
    stage.set(hr.Scene(tiles, background=(2, 2, 2)))
    expected = np.array([2 * ALBEDO, 2 * 0.503 * ALBEDO, 2 * (0.75 + 0.25 * ALBEDO), ALBEDO])
    stage.expect(from_each(places, [(0, 0, -1), (5, 0, 1)]), expected.repeat(2, axis=0))


def test_a_glowing_box_sums_a_geometric_series(stage):
    stage.set(hr.Scene(hr.Instance(shapes.box((2, 3, 1.5), matte(emissive=(1, 2, 3))))))
    for bounces in (0, 1, 6):
        # Seen directly, then after one reflection, which is direct light, and after each bounce.
        series = (1 - ALBEDO ** (bounces + 2)) / (1 - ALBEDO)
        stage.expect(random_poses(2, 0, -0.6, 0.6), [series * (1, 2, 3)], bounces=bounces)


def ggx(view, light, roughness):
    """The BRDF without Fresnel's factor, with Smith's height-correlated masking."""
    alpha2, halfway = roughness**4, unit(view + light)
    facets = alpha2 / (np.pi * (halfway[..., 2] ** 2 * (alpha2 - 1) + 1) ** 2)
    lambdas = [(np.sqrt(1 + alpha2 * (1 / w[..., 2] ** 2 - 1)) - 1) / 2 for w in (view, light)]
    return facets / (1 + sum(lambdas)) / (4 * view[..., 2] * light[..., 2])


@pytest.mark.parametrize("roughness", [0.3, 0.7])
def test_a_highlight_has_the_shape_of_ggx(stage, roughness):
    sun = hr.Light("directional", direction=(-1, 0, -1))
    materials = [hr.Material(BLACK, roughness=roughness), white(metallic=1, roughness=roughness)]
    tiles, places = in_a_row(materials)
    views, light = (
        unit(np.array([(-1, 0, 1), (-1, 0.4, 1), (0, 0, 1), (-4, 0, 1.0)])),
        unit(np.array((1.0, 0, 1))),
    )
    lobe = ggx(views, light, roughness) * light[2]
    fresnel = schlick(0.04, np.degrees(np.arccos(unit(views + light) @ light)))
    # A white metal's lobe is scaled up by what one scattering loses.
    z, turn = np.meshgrid((np.arange(400) + 0.5) / 400, np.arange(400) * np.pi / 200)
    level = np.sqrt(1 - z**2)
    lights = np.stack([level * np.cos(turn), level * np.sin(turn), z], axis=-1)
    albedos = [2 * np.pi * np.mean(ggx(view, lights, roughness) * z) for view in views]
    stage.set(hr.Scene(tiles, lights=[sun]))
    stage.expect(from_each(places, -views), np.concatenate([lobe * fresnel, lobe / albedos]))


def test_smooth_surfaces_reflect_by_fresnel_and_panes_pass_the_rest(stage):
    """Red comes from above, and green from below."""
    degrees, smooth = np.array([0, 60, 80]), {"roughness": 0}
    materials = [
        hr.Material(BLACK, **smooth),
        hr.Material(BLACK, ior=2.4, specular=0.5, **smooth),
        hr.Material((0.6, 1, 1), metallic=1, **smooth),
        hr.Material((1, 0.7, 1), transmission=1, **smooth),
    ]
    tiles, places = in_a_row(materials)
    below = tile(glowing((0, 1, 0)), (0, 0, -0.1), 30)
    stage.set(hr.Scene([*tiles, below], background=(1, 0, 0)))
    glass, none = schlick(0.04, degrees), 0.0 * degrees
    red = [glass, 0.5 * schlick((1.4 / 3.4) ** 2, degrees), schlick(0.6, degrees), glass]
    green = [none, none, none, 0.7 * (1 - glass)]
    expected = np.stack([red, green, [none] * 4], axis=-1).reshape(-1, 3)
    stage.expect(from_each(places, slanted(degrees)), expected, atol=0.002)


def pool(ior):
    """A surface over a bed 1 m down. Its green is 1 and its red rises with x. The sky is blue."""
    bed = shapes.plane(8, glowing())
    ramp = np.column_stack([bed.vertices[:, 0] / 8 + 0.5, np.ones(4), np.zeros(4)])
    water = white(transmission=1, thin_walled=False, roughness=0, ior=ior)
    bed = hr.Instance(dataclasses.replace(bed, colors=ramp), -UP)
    return hr.Scene([tile(water, size=8), bed], background=(0, 0, 1))


def test_a_solid_refracts_by_snells_law(stage):
    degrees = np.array([0, 30, 60, 75])
    red, green, _ = stage.set(pool(1.33)).seen(toward((0, 0, 0), slanted(degrees)), samples=64).T
    bent = np.arcsin(np.sin(np.radians(degrees)) / 1.33)
    np.testing.assert_allclose((red / green - 0.5) * 8, np.tan(bent), atol=0.01)


def test_from_inside_reflection_grows_until_it_is_total(stage):
    degrees = np.array([5, 35, 40, 44, 70])  # the critical angle is 41.8°
    inside = np.radians(degrees)
    outside = np.arcsin(np.minimum(1.5 * np.sin(inside), 1))
    s = np.sin(inside - outside) / np.sin(inside + outside)
    p = np.tan(inside - outside) / np.tan(inside + outside)
    reflected = (s**2 + p**2) / 2
    expected = np.stack([reflected * (np.tan(inside) / 8 + 0.5), reflected, 1 - reflected], axis=-1)
    poses = toward((0, 0, 0), slanted(degrees) * (1, 1, -1))
    stage.set(pool(1.5)).expect(poses, expected, atol=0.015)


def test_sun_comes_through_panes_veils_and_holes(stage):
    holes = hr.Texture(np.uint8([[[0, 0, 0, 0], [0, 0, 0, 255]]]), filter="nearest")
    tint = np.array([0.9, 0.5, 1])
    pane = hr.Material(tuple(tint), transmission=1, roughness=0)
    materials = [
        pane,
        pane,
        matte(BLACK, opacity=0.3),
        matte(color_texture=holes, alpha_mode="mask"),
    ]
    tiles, places = in_a_row(materials, height=1)
    second = tile(pane, places[1] + 0.2 * UP)
    sun = hr.Light("directional", intensity=np.pi)
    stage.set(hr.Scene([floor(20), second, *tiles], lights=[sun]))
    points = np.vstack([places - UP - (0.25, 0, 0), places[-1] - UP + (0.25, 0, 0)])
    passed = np.array([0.96 * tint, (0.96 * tint) ** 2, [0.7] * 3, WHITE, BLACK])
    stage.expect(toward(points), ALBEDO * passed, bounces=0)


def test_frosted_glass_passes_light_by_a_bounce(stage):
    sheet = tile(white(transmission=1, roughness=0.5, specular=0), 0.1 * UP, 20)
    stage.set(hr.Scene([sheet, tile(matte((0.1,) * 3), size=20)], background=WHITE))
    stage.expect(toward((0, 0, 0)), 0.1, rtol=0.02, bounces=1)
    stage.expect(toward((0, 0, 0)), 0, atol=1e-3, bounces=0)  # but for the gap at the horizon


def test_a_normal_map_tilts_the_light_and_an_occlusion_map_is_left_out(stage):
    tilted = hr.Texture(np.full((1, 1, 3), (204, 128, 230), np.uint8))
    materials = [
        matte(normal_texture=tilted),
        matte(occlusion_texture=hr.Texture(noise(0, (1, 1, 3)))),
    ]
    tiles, places = in_a_row(materials)
    sun = hr.Light("directional", direction=(-1, 0, -1), intensity=np.pi)
    normals = unit(np.array([(204, 128, 230), (127.5, 127.5, 255)]) / 127.5 - 1)
    cosines = normals @ unit(np.array([1.0, 0, 1]))
    stage.set(hr.Scene(tiles, lights=[sun])).expect(
        toward(places), ALBEDO * cosines[:, None], bounces=0
    )
