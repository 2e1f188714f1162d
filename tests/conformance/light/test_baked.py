"""`baked` against closed forms, and against `photo`."""

import dataclasses
import platform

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
    three_groups,
    tile,
    toward,
    walls,
)
from tests.conformance.reference import assert_same_bytes, encode_srgb
from tests.conformance.scenes import LABELS, at, glowing, placed, random_poses

PROBES = toward(SPOTS)
PANORAMA = hr.Camera.equirectangular(48, 24)
BAKED = {"quality": "baked"}


def assert_seen(stage, poses, expected, rtol=0.03, atol=1e-4, **options):
    seen = stage.seen(poses, **BAKED, **options)
    np.testing.assert_allclose(seen, np.broadcast_to(expected, seen.shape), rtol, atol)


def test_white_things_vanish_in_a_furnace(stage):
    things = [
        tile(matte(WHITE), size=3),
        hr.Instance(shapes.box(0.6, hr.Material(WHITE, roughness=0.5)), (0.7, 0, 0.6)),
        hr.Instance(
            shapes.sphere(0.3, hr.Material(WHITE, metallic=1, roughness=0.2)), (-0.7, 0, 0.5)
        ),
        tile(hr.Material(WHITE, transmission=1, roughness=0), (0, 0.8, 0.5), 0.6),
        tile(hr.Material(WHITE, transmission=1, roughness=0.6), (0, -0.8, 0.5), 0.6),
    ]
    stage.set(hr.Scene(things, background=WHITE))
    seen = stage.radiance(PANORAMA, toward([(0, 0, 0.6), (0.2, 0.1, 0.05)]), **BAKED)
    assert np.quantile(abs(seen - 1), 0.99) < 0.08
    assert seen.mean() == pytest.approx(1, abs=0.01)


def test_a_glowing_box_sums_a_geometric_series(stage):
    stage.set(hr.Scene(hr.Instance(shapes.box((2, 3, 1.5), matte(emissive=(1, 2, 3))))))
    # As `photo` with its usual 6 bounces.
    seen = stage.radiance(PANORAMA, at(0.3), **BAKED) / ((1 - ALBEDO**8) / (1 - ALBEDO) * (1, 2, 3))
    np.testing.assert_allclose(seen.mean(axis=(0, 1, 2)), 1, atol=0.01)
    assert np.quantile(abs(seen - 1), 0.99) < 0.1


def test_each_kind_of_light_has_its_closed_form(stage):
    """The point is red, the spot green and the rectangle blue."""
    lights = [
        hr.Light("point", position=(0.2, 0.1, 1.3), color=(1, 0, 0)),
        hr.Light("spot", position=(0, 0, 2), color=(0, 1, 0), inner_cone=0.2, outer_cone=1),
        hr.Light("area", position=(0, 0, 1.5), color=(0, 0, 1), size=(2, 0.5)),
    ]
    cosines = 2 / np.linalg.norm(SPOTS - 2 * UP, axis=1, keepdims=True)
    beam = np.clip((cosines - np.cos(1)) / (np.cos(0.2) - np.cos(1)), 0, 1)
    point, spot = (irradiance(SPOTS, light.position) / np.pi for light in lights[:2])
    area = form_factor(SPOTS, corners_of(tile(matte(), 1.5 * UP, (2, 0.5))))
    stage.set(hr.Scene([floor(4)], lights=lights, exposure=2))
    assert_seen(stage, PROBES, 2 * ALBEDO * np.hstack([point, spot * beam, area]))
    assert_seen(stage, toward(SPOTS, UP), 0)


def test_appearance_scales_each_group_of_a_bake(stage):
    scene, plain = three_groups()
    assert_seen(stage.set(scene), PROBES, plain, rtol=0.05)
    before = stage.seen(PROBES, **BAKED, appearance=hr.Appearance(lights=2, ambient=2)) / 2
    # Unvaried light is read from the groups' sum, which is rounded by itself to 9 bits.
    assert_seen(stage, PROBES, before, rtol=0, atol=before.max() / 512)
    varied = hr.Appearance(lights=(2, 9, 0.5), ambient=(9, 3, 9), tint=(0.5, 1, 1))
    assert_seen(stage, PROBES, before * (1, 3, 0.5), rtol=1e-4, atol=0, appearance=varied)
    if platform.machine() in ("x86_64", "AMD64"):  # where the sum happens to round as its parts do
        unvaried = stage.seen(PROBES, **BAKED)
        assert_seen(stage, PROBES, unvaried * (1, 3, 0.5), rtol=1e-4, appearance=varied)
    # Jitter draws the same factors as in `photo`.
    jitter = hr.Appearance(light_jitter=0.8, seed=np.arange(4))
    factors = stage.seen(PROBES, samples=16, appearance=jitter) / stage.seen(PROBES, samples=16)
    assert_seen(stage, PROBES, before * factors, rtol=0.02, appearance=jitter)


def test_the_sun_in_a_photographed_sky_casts_a_sharp_shadow_and_stays_in_the_skys_group(stage):
    pixels = np.zeros((128, 256, 3))
    pixels[31:33, 127:129] = 1000  # 45° up, toward +X
    power = 4000 * (np.pi / 128) ** 2 * 0.5**0.5
    roof = tile(matte(BLACK), (0.5, 0, 1))
    stage.set(hr.Scene([floor(4), roof], background=hr.Dome(pixels)))
    lit = ALBEDO * power * 0.5**0.5 / np.pi
    poses, varied = toward([(-0.1, 0, 0), (0.1, 0, 0)]), hr.Appearance(lights=0, ambient=2)
    assert_seen(stage, poses, [0 * lit, 2 * lit], atol=0.02 * lit.min(), appearance=varied)


def test_the_sun_has_a_highlight_but_not_in_a_shadow(stage):
    sun = hr.Light("directional", direction=(1, 0, -1), intensity=2)
    gloss = tile(hr.Material(BLACK, roughness=0.4), size=4)
    stage.set(hr.Scene([gloss, tile(matte(BLACK), (-1, 1, 1), 0.8)], lights=[sun]))
    # At the peak, D is 1 / (π α²), Fresnel's term about 0.04, and nearly nothing is masked.
    peak = 2 * 0.042 / (np.pi * 0.4**4) / (4 * 0.5**0.5)
    poses = toward([(0, -1, 0), (0, 1, 0)], (-1, 0, -1))
    assert_seen(stage, poses, [[peak], [0]], rtol=0.08, atol=0.002)


def test_a_polished_surface_mirrors_by_fresnel(stage):
    screen = tile(hr.Material(BLACK, roughness=0.1), size=2)
    stage.set(hr.Scene([screen, tile(glowing(WHITE), (0.5, 0, 3), 0.1)]))
    assert_seen(stage, toward([(0.5, 0, 0), (-0.5, 0, 0)]), [[0.04], [0]], rtol=0.08, atol=0.001)


def test_no_light_leaks_into_a_closed_room(stage):
    """Its walls stand on a floor that runs on outside, and a moving box is in its corner."""
    lights = [
        hr.Light("directional", direction=(1, 0.5, -1), color=(1, 0, 0), intensity=3),
        hr.Light("point", position=(1.3, 0, 0.5), color=(1, 0, 0)),
        hr.Light("point", position=(0, 0, 1), color=(0, 1, 0), intensity=0.1),
    ]
    ground = hr.Instance(shapes.box((4, 4, 0.3), matte()), (0, 0, -0.15))
    room = walls(matte(), (2, 2, 1.5), thickness=0.2)[:5]
    stage.set(hr.Scene([*room, ground], lights=lights, background=(1, 0, 0)))
    places = np.array([(0, 0, 0.7), (0.9, 0.9, 0.1), (-0.9, -0.9, 1.4), (-0.9, 0, 0.05)])
    seen = stage.radiance(PANORAMA, toward(places, (1, 0, 0), 1e-3), **BAKED)
    assert seen[..., 0].max() < 0.002
    assert seen[..., 1].min() > 0.002  # and no dark has leaked from inside the walls
    box = hr.Objects(
        stage.asset(shapes.box(0.08, matte())), [np.vstack([at(*each) for each in places])]
    )
    aims = toward(places[:, None], [(0, 0, -1), (1, 0, 0), (0, 1, 0)], 0.045).reshape(-1, 7)
    on_boxes = stage.seen(aims, objects=box, **BAKED)
    assert on_boxes[:, 0].max() < 0.002
    assert on_boxes[:, 1].min() > 0.002


def test_a_moving_object_is_lit_to_match_and_has_a_soft_shadow_beneath(stage):
    sun = hr.Light("directional", direction=(1, 0.3, -2))
    still = hr.Instance(shapes.box(0.3, matte()), (1, 1, 0.6))
    stage.set(hr.Scene([floor(5), still], lights=[sun], background=(0.4, 0.5, 0.6)))
    box = hr.Objects(stage.asset(still.meshes[0]), at(-1, -1, 0.6))
    looks = np.vstack([np.eye(3), -np.eye(3)])
    on_still = stage.seen(toward((1, 1, 0.6), looks, 0.2), **BAKED)
    assert_seen(stage, toward((-1, -1, 0.6), looks, 0.2), on_still, rtol=0.2, objects=box)

    outward = toward(np.linspace((-1, -1, 0), (-1, 1.5, 0), 26))
    shares = (stage.seen(outward, objects=box, **BAKED) / stage.seen(outward, **BAKED))[:, 0]
    assert 0.5 < shares[0] < 0.95
    assert shares[-1] > 0.99
    assert abs(np.diff(shares)).max() < 0.1


@pytest.mark.usefixtures("each_layout")
def test_each_instance_of_a_mesh_has_light_of_its_own(stage):
    plane, bulb = shapes.plane(0.6, matte()), hr.Light("point", position=(0.2, 0, 1.5))
    matrices = [
        placed((0, 0, 0)),
        placed((1.2, 0, 0), (0, 0, 30), (-1, 2, 1)),
        placed((0, 1.5, 0), (180, 0, 0)),
        placed((-1.2, -1, 0), scale=1.5),
    ]
    stage.set(hr.Scene([hr.Instance(plane, matrix) for matrix in matrices], lights=[bulb]))
    points = np.vstack([matrix[:3] @ (0.2, -0.1, 0, 1) for matrix in matrices])
    assert_seen(stage, toward(points), ALBEDO * irradiance(points, bulb.position) / np.pi)
    assert_seen(stage, toward(points, UP), 0)


def test_glowing_surfaces_show_their_colour_and_ambient_light_gives_none(stage):
    things = [tile(glowing(ALBEDO)), tile(lamp((3, 2, 1)), (2, 0, 0)), tile(matte(), (4, 0, 0))]
    fill = hr.Light("directional", fill=True)
    stage.set(hr.Scene(things, ambient=WHITE, lights=[fill]))
    assert_seen(stage, toward([(0, 0, 0), (2, 0, 0), (4, 0, 0)]), [ALBEDO, (3, 2, 1), BLACK], 1e-3)


def study():
    """A room with a desk, a lamp in the ceiling, and sun through a glazed gap in one wall."""
    plaster, wood = hr.Material((0.7, 0.68, 0.6)), hr.Material((0.5, 0.3, 0.15), roughness=0.7)
    glass = hr.Material(WHITE, transmission=1, roughness=0)
    boxes = [
        ((0.1, 3.2, 0.9), plaster, (1.55, 0, 0.35)),
        ((0.1, 3.2, 0.5), plaster, (1.55, 0, 1.85)),
        ((1.2, 0.7, 0.05), wood, (0, 0.9, 0.7)),
        ((0.4, 0.6, 0.68), wood, (-0.35, 0.9, 0.34)),
        ((0.5, 0.5, 0.05), lamp((6, 5, 4)), (-0.5, -0.3, 1.99)),
    ]
    things = [hr.Instance(shapes.box(size, material), place) for size, material, place in boxes]
    pane = hr.Instance(shapes.plane((0.8, 3.2), glass), placed((1.55, 0, 1.2), (0, 90, 0)))
    sun = hr.Light("directional", direction=(-1, 0.3, -0.9), intensity=2, radius=0.01)
    return hr.Scene([*walls(plaster)[1:], *things, pane], lights=[sun], background=(0.4, 0.5, 0.7))


def test_a_room_looks_as_it_does_in_photo(stage):
    camera, pose = hr.Camera(32, 24, fov=90), hr.look_at((-1.2, -1.2, 1.3), (0.6, 0.8, 0.6))
    stage.set(study())
    baked = stage.render(camera, pose, outputs=("rgb", *LABELS), antialias=4, **BAKED)
    photo = stage.render(camera, pose, outputs=("rgb", *LABELS), samples=256)
    error = np.mean((baked.pop("rgb") / 255 - photo.pop("rgb") / 255) ** 2)
    assert -10 * np.log10(error) > 30
    assert_same_bytes(baked, photo)

    poses, plain = (
        random_poses(5, 1, 0.2, 1.2),
        hr.Response(exposure=2, white_balance=None, tone_curve=None),
    )
    batch = stage.render(camera, poses, outputs=("rgb", "radiance"), response=plain, **BAKED)
    np.testing.assert_allclose(batch["rgb"], encode_srgb(2 * batch["radiance"]), atol=0.51)
    assert_same_bytes(batch, stage.render(camera, poses[3], response=plain, **BAKED), 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("scale", "offset", "brightness"), [(1e-3, 0, 1e-9), (1, 3000, 1e9)])
def test_a_bake_is_the_same_at_any_scale_place_and_brightness(stage, scale, offset, brightness):
    frame = placed(offset * np.array([1, -0.7, 0.2]), (20, 10, 30), scale)
    sun = hr.Light("directional", direction=-frame[:3, 2], intensity=np.pi * brightness)
    sheet = hr.Instance(shapes.plane(2, matte()), frame)
    stage.set(hr.Scene([sheet], lights=[sun], background=(brightness,) * 3))
    pose = hr.look_at(frame[:3] @ (0.3, 0.2, 0.5, 1), frame[:3] @ (0.3, 0.2, 0, 1))
    assert_seen(stage, pose, 2 * brightness * ALBEDO, atol=0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("corners", [0, 1, 3], ids=["empty", "a point", "a triangle"])
def test_a_scene_of_next_to_nothing_bakes(stage, corners):
    faces = np.reshape([[], [0, 0, 0], [], [0, 1, 2]][corners], (-1, 3)).astype(int)
    mesh = hr.Mesh([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], faces, matte())
    scene = hr.Scene([hr.Instance(mesh)] if corners else [], background=(2, 2, 2))
    assert_seen(stage.set(scene), PROBES[0], 2 * ALBEDO if corners == 3 else 2)
    box = hr.Objects(stage.asset(shapes.box(0.2, matte())), at(0, 0, 9))
    assert_seen(stage, toward((0, 0, 9.1)), 2 * ALBEDO, rtol=0.1, objects=box)
    dark = dataclasses.replace(scene, background=BLACK, lights=[hr.Light("point", intensity=0)])
    assert not stage.set(dark).render(PANORAMA, PROBES[0], **BAKED)["rgb"].any()
