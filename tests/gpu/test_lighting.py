"""`photo` and `baked` take the CPU's samples, so they agree with it pixel by pixel."""

import dataclasses
import functools
import math
from unittest import mock

import numpy as np
import pytest

import hyperray as hr
from hyperray import _render, shapes
from hyperray.core.rigid import compose
from hyperray.render.backends.gpu import passes
from hyperray.render.backends.gpu.budget import RayDemand
from hyperray.render.backends.gpu.session import MAX_RAYS, MAX_RAYS_IF_DISCRETE
from hyperray.render.outputs import QUALITY_FLAGS
from tests.conformance.conftest import each_layout  # noqa: F401
from tests.conformance.scenes import (
    AHEAD,
    LABELS,
    SHOWROOM_POSES,
    at,
    glowing,
    placed,
    scene_of,
    showroom,
    wall,
)
from tests.gpu.stand_in import traffic
from tests.gpu.test_resident import upload
from tests.gpu.variants import on, on_every_gpu

CAMERA = hr.Camera(24, 18)
COLORS = ("rgb", "radiance")
both_qualities = pytest.mark.parametrize("quality", ["photo", "baked"])


@functools.cache
def glassware():
    """The showroom, with the kinds of glass, finish and light that only these qualities have."""
    things = [
        (hr.Material((0.9, 1, 0.9), roughness=0, transmission=1), (1.5, 0.3, 1.6)),
        (hr.Material((1, 0.8, 0.6), roughness=0.5, transmission=0.8), (-1, 0, 1.4)),
        (hr.Material(roughness=0.1, transmission=1, thin_walled=False), (0.3, 1.4, 0.5)),
        (hr.Material((0.8, 0.2, 0.2), specular=0.5, specular_color=(1, 1, 0)), (0, -1.5, 0.5)),
    ]
    boxes = [hr.Instance(shapes.box(0.7, it), placed(place, (5, 10, 20))) for it, place in things]
    lights = [
        hr.Light("area", position=(1, -1, 2.2), direction=(0, 0.2, -1), size=(1, 0.5), intensity=2),
        hr.Light("point", position=(-2, 2, 1), radius=0.2),
        hr.Light("directional", direction=(0.1, 0.5, -1), radius=0.05),
    ]
    room = showroom()
    return dataclasses.replace(
        room, instances=[*room.instances, *boxes], lights=[*room.lights, *lights]
    )


def opaque_yard():
    """Nothing in it is blended, so its shadow rays stop at any hit."""
    box = hr.Instance(shapes.box(1), placed((0, 0, 0.6), (0, 0, 20)))
    return hr.Scene([hr.Instance(shapes.plane(4)), box])


def assert_agrees(found, expected):
    """Rounding sends a few paths another way, but makes nothing lighter or darker on the whole."""
    radiance, reference = np.asarray(found["radiance"]), expected["radiance"]
    assert reference.std() > 0.01
    assert np.isclose(radiance, reference, rtol=0.01, atol=1e-3).all(axis=-1).mean() >= 0.99
    assert abs(radiance - reference).mean() < 0.002 * abs(reference).mean()
    assert (abs(np.asarray(found["rgb"], int) - expected["rgb"]).max(axis=-1) <= 2).mean() >= 0.99


def assert_both_agree(open_renderer, scene, render):
    with open_renderer(scene) as renderer, hr.Renderer(scene, "cpu") as cpu:
        assert_agrees(render(renderer), render(cpu))


def still(renderer, **options):
    return renderer.render(CAMERA, SHOWROOM_POSES, outputs=COLORS, **{"samples": 4} | options)


def in_motion(renderer, put=np.asarray, outputs=COLORS, **options):
    """Two worlds, with all that a general kernel has."""
    lamp = shapes.box(0.3, hr.Material(emissive=(2, 1, 0)))
    links = [hr.Link([shapes.box(0.7)]), hr.Link([lamp], parent=0, origin=(0, 0, 0.6))]
    asset = renderer.add_asset(hr.Asset(links))
    places = np.array([[at(-1.3, -0.5, 0.5)[0], at(1.8, 1, 1.2)[0]]] * 2)
    before = places + np.array([0.2, 0, 0.1, 0, 0.1, 0, 0])
    return renderer.render(
        hr.Camera.fisheye(20, 20, fov=140),
        put(SHOWROOM_POSES),
        previous=put(compose(SHOWROOM_POSES, at(0.1, 0.2)[0])),
        shutter=hr.Shutter(0.6, 2, readout=0.4),
        world=[0, 1, 1, 0],
        objects=hr.Objects(asset, put(places), previous_poses=put(before), color=(1, 0.7, 0.4)),
        appearance=hr.Appearance(
            lights=put([[0.5], [2]]), ambient=0.7, light_jitter=0.4, color_jitter=0.3, seed=[1, 2]
        ),
        seed=put(np.array([5, 2**32 - 1, 0, 5])),
        outputs=outputs,
        **{"samples": 5} | options,
    )


@on_every_gpu
@both_qualities
@pytest.mark.usefixtures("each_layout")
def test_every_material_and_light(open_renderer, quality):
    assert_both_agree(open_renderer, glassware(), functools.partial(still, quality=quality))


@on_every_gpu
@both_qualities
def test_lenses_shutters_objects_appearance_and_seeds(open_renderer, quality):
    assert_both_agree(open_renderer, glassware(), functools.partial(in_motion, quality=quality))


@on_every_gpu
@pytest.mark.parametrize(
    "options",
    [
        {"bounces": 0, "seed": 9},
        {"samples": 20, "response": hr.Response(exposure=0.5, white_balance=4000, tone_curve=None)},
        {"quality": "baked", "antialias": 2, "response": hr.Response(white_balance=None)},
        {"quality": "medium"},
        {"quality": "very_high", "antialias": 2},
    ],
    ids=["direct", "fixed response", "baked", "medium", "very_high"],
)
def test_options_in_a_scene_without_glass(open_renderer, options):
    render = functools.partial(still, **{"quality": "photo"} | options)
    assert_both_agree(open_renderer, opaque_yard(), render)


@on_every_gpu
@pytest.mark.parametrize("guide", [_render.QUALITY_ALBEDO_GUIDE, _render.QUALITY_NORMAL_GUIDE])
def test_a_denoisers_guides(open_renderer, guide):
    with mock.patch.dict(QUALITY_FLAGS, guide=QUALITY_FLAGS["photo"] | guide):
        assert_both_agree(open_renderer, glassware(), functools.partial(still, quality="guide"))


@on_every_gpu
def test_a_position_halfway_between_two_floats_keys_the_cpus_noise(open_renderer):
    poses = hr.look_at([[-2 - 2.0**-23, 1 + 3 * 2.0**-24, 1 + 2.0**-24]], (0, 0, 0))
    options = {"previous": poses, "outputs": COLORS, "quality": "photo", "samples": 1}
    assert_both_agree(open_renderer, opaque_yard(), lambda it: it.render(CAMERA, poses, **options))


@on_every_gpu
def test_cutting_a_photo_into_passes_changes_no_bit_and_no_label(open_renderer):
    options = {"quality": "photo", "samples": 7, "bounces": 2}
    with open_renderer(glassware()) as renderer:
        whole = in_motion(renderer, outputs=COLORS, **options)
        whole |= in_motion(renderer, outputs=(*LABELS, "flow"))
        renderer._backend.session.max_rays = 5000
        with mock.patch.object(passes, "photo_run", return_value=(3, 33)):
            cut = in_motion(renderer, outputs=tuple(whole), **options)
        alone = in_motion(renderer, outputs="radiance", **options)
    for name, frame in [*cut.items(), *alone.items()]:
        np.testing.assert_array_equal(np.asarray(frame), np.asarray(whole[name]))


@on_every_gpu
def test_light_that_is_not_finite_is_dropped(open_renderer):
    """The lamp's intensity over its squared distance is past the largest float."""
    lamp = hr.Light("point", position=(2e-3 - 1e-6, 0, 0), intensity=1e12, casts_shadows=False)
    scene = scene_of(
        wall(2e-3, hr.Material(emissive=(0.5, 0.5, 0.5)), half=0.01), lights=lamp, exposure=1e12
    )
    options = {"quality": "photo", "outputs": "radiance", "samples": 4, "bounces": 0}
    options["appearance"] = hr.Appearance(lights=1e6)
    with open_renderer(scene) as renderer, hr.Renderer(scene, "cpu") as cpu:
        camera = hr.Camera(4, 4, fov=0.01)
        found, expected = (it.render(camera, AHEAD, **options) for it in (renderer, cpu))
    np.testing.assert_allclose(expected["radiance"], 5e5, 1e-3)
    np.testing.assert_allclose(np.asarray(found["radiance"]), 5e5, 1e-3)


@on("webgpu", "cuda")
def test_lighting_a_scene_stores_only_its_light(open_renderer):
    with open_renderer(glassware()) as renderer:
        stored = dict(renderer._backend._scenes._shared)
        still(renderer, quality="photo", samples=1)
        assert all(renderer._backend._scenes._shared[key] is stored[key] for key in stored)


@pytest.mark.parametrize("max_rays", [MAX_RAYS, MAX_RAYS_IF_DISCRETE, 1 << 26])
@pytest.mark.parametrize(
    ("width", "height", "samples", "bounces"),
    [(1920, 1080, 64, 6), (1, 1, 65_536, 6), (16, 16, 300, 255)],
)
def test_passes_are_short_yet_wide(max_rays, width, height, samples, bounces):
    camera, session = hr.Camera(width, height), mock.Mock(max_rays=max_rays, is_software=False)
    with hr.Renderer(scene_of(wall(2)), "cpu") as cpu:
        options = {"quality": "photo", "samples": samples, "bounces": bounces}
        ((launch, targets),) = cpu._prepare_render(camera, AHEAD, options)[1]
    work = list(passes.split_launch(launch, 0, 0, targets, session, RayDemand()))
    threads = np.array([math.prod(each.grid) for each in work])
    taken = np.array([each.run.end_sample - each.run.first_sample for each in work])
    rays = taken * (2 * bounces + 3)  # the camera's, and two at each vertex
    assert threads @ taken == width * height * samples
    assert rays.max() <= 1024
    assert (threads * rays).max() <= max_rays
    assert min(max_rays // 128 - width, width * height) <= threads.max() <= passes.MAX_SUM_PIXELS


@on("cuda", "optix")
@both_qualities
def test_arguments_on_the_device(open_renderer, quality):
    with open_renderer(glassware()) as renderer, hr.Renderer(glassware(), "cpu") as cpu:
        renderer._backend.session.max_rays = 50_000
        found = in_motion(renderer, upload, quality=quality, samples=7)
        assert_agrees(found, in_motion(cpu, quality=quality, samples=7))


@on("cuda", "optix")
@both_qualities
def test_nonsense_on_the_device_is_masked_without_a_copy_or_a_wait(open_renderer, quality):
    scene = scene_of(wall(2, glowing(), half=1), background=(0.25, 0.25, 0.25))
    poses = upload(AHEAD * np.array([[1], [1], [np.nan]]))
    options = {"scene_index": upload([0, 7, 0]), "outputs": (*COLORS, "depth"), "seed": [1, 2, 3]}
    with open_renderer(scene) as renderer:
        renderer._backend.session.max_rays = 1
        render = functools.partial(renderer.render, hr.Camera(1, 1, fov=1), poses, quality=quality)
        render(**options)
        before = traffic()
        frames = render(**options)
        assert traffic() == before
        np.testing.assert_allclose(frames["radiance"][:, 0, 0, 0], [1, 0, 0.25], 0.01)
        np.testing.assert_allclose(frames["depth"].ravel(), [2, np.inf, np.inf], 1e-5)
