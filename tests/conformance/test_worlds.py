"""Moving objects and appearance, which each world has to itself."""

import dataclasses
from unittest import mock

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.reference import (
    Tracer,
    assert_labels_match,
    assert_same_bytes,
    camera_rays,
    decode_srgb,
)
from tests.conformance.reference_shading import Shader
from tests.conformance.scenes import (
    AHEAD,
    EVERY_OUTPUT,
    SHOWROOM_POSES,
    at,
    glowing,
    placed,
    scene_of,
    showroom,
    wall,
)

CAMERA = hr.Camera(40, 30)
PINPOINT = hr.Camera(1, 1)


def showpiece():
    """An arm of metal, glass, foliage and a mirrored ball, posed, and its static twin."""
    ball, brass, glass, foliage = (showroom().instances[index].meshes for index in (5, 7, 8, 9))
    offset, elbow, mirror = (
        placed((0, 0, 0.6), scale=0.7),
        placed((0.8, 0, 0), (0, 30, 0)),
        placed(scale=(-1, 1, 0.6)),
    )
    asset = hr.Asset(
        [
            hr.Link([*brass, hr.Instance(glass, offset)]),
            hr.Link(parent=0, origin=elbow, joint="revolute"),
            hr.Link(foliage, parent=1, joint="prismatic", axis=(1, 0, 0)),
            hr.Link(ball, parent=2, origin=mirror @ placed((0, 0.9, 0))),
        ]
    )
    base = placed((-0.6, 0.1, 1), (0, 0, 90), 0.8)
    hand = base @ elbow @ placed(degrees=(0, 0, 45)) @ placed((0.3, 0, 0))
    parts = [
        (brass, base),
        (glass, base @ offset),
        (foliage, hand),
        (ball, hand @ mirror @ placed((0, 0.9, 0))),
    ]
    twin = [hr.Instance(*part, class_id=7) for part in parts]
    objects = hr.Objects(
        [-1, 0], [[[0] * 7, (-0.6, 0.1, 1, 1, 0, 0, 1)]], (np.pi / 4, 0.3), class_id=7, scale=0.8
    )
    return (
        asset,
        objects,
        dataclasses.replace(showroom(), instances=[*showroom().instances, *twin], classes={7: ""}),
    )


@pytest.mark.usefixtures("each_layout")
@pytest.mark.parametrize("quality", ["medium", "very_high"])
def test_an_articulated_object_looks_as_its_parts_would_standing_still(open_renderer, quality):
    asset, objects, twin = showpiece()
    poses, count = SHOWROOM_POSES[:2], len(showroom().instances)
    with open_renderer(showroom()) as renderer:
        renderer.add_asset(asset)
        frames = renderer.render(
            CAMERA, poses, objects=objects, outputs=EVERY_OUTPUT, quality=quality
        )
        hits = renderer.raycast(*camera_rays(CAMERA, poses), objects=objects)
    expected = Tracer(twin).cast(*camera_rays(CAMERA, poses))
    expected["instance"][expected["semantic"] == 7] = count + 1
    assert (expected["semantic"] == 7).mean() > 0.05
    assert_labels_match(frames, expected)
    assert_labels_match(hits | {"depth": expected["depth"]}, expected)
    error = abs(frames["rgb"] - Shader(twin, quality).render(CAMERA, poses)).max(axis=-1)
    assert (error <= 1.5).mean() >= 0.997


def test_no_world_sees_anothers_object_nor_its_shadow(open_renderer):
    poses, options = SHOWROOM_POSES[:1], {"outputs": EVERY_OUTPUT, "quality": "very_high"}
    with open_renderer(showroom()) as renderer:
        roof = renderer.add_asset(hr.Asset(shapes.plane(50)))
        far_away = hr.Objects([roof, -1, roof], np.vstack([at(z=9), at(z=9), at(z=-9)]))
        frames = renderer.render(CAMERA, poses.repeat(3, 0), objects=far_away, **options)
        alone = renderer.render(CAMERA, poses, objects=hr.Objects(roof, at(z=9)), **options)
        empty = renderer.render(CAMERA, poses, objects=hr.Objects(roof, at(z=-9)), **options)
    assert_same_bytes(frames, alone, 0)
    assert_same_bytes(frames, empty, 2)
    assert (frames["rgb"][1] == empty["rgb"]).all(axis=-1).mean() > 0.999
    floor = frames["instance"][0] == 0
    assert frames["rgb"][0][floor].mean() < frames["rgb"][1][floor].mean() - 5


def test_ids_follow_each_worlds_own_scene(open_renderer):
    with open_renderer([scene_of(wall(9)), scene_of(wall(9), wall(8), wall(7))]) as renderer:
        cards = [renderer.add_asset(hr.Asset(wall(x, half=0.5))) for x in (0, -1)]
        objects = hr.Objects(
            [[cards[0], -1, -1], [cards[0], cards[0], cards[1]]], np.tile(at(3), (2, 3, 1))
        )
        options = {"objects": objects, "world": [1, 0, 1], "scene_index": [0, 1]}
        frames = renderer.render(
            PINPOINT, AHEAD.repeat(3, 0), outputs=("instance", "depth"), **options
        )
        assert frames["instance"].ravel().tolist() == [5, 1, 5]
        np.testing.assert_allclose(frames["depth"].ravel(), [2, 3, 2], rtol=1e-5)
        np.testing.assert_allclose(
            renderer.clearance(np.zeros((3, 3)), **options), [2, 3, 2], rtol=1e-5
        )


def test_many_objects_in_one_world(open_renderer):
    rng = np.random.default_rng(0)
    poses = np.hstack(
        [rng.uniform(-3, 3, (150, 3)) + np.array([6, 0, 0]), rng.normal(size=(150, 4))]
    )
    box = shapes.box((0.6, 0.3, 0.2))
    with open_renderer(hr.Scene([])) as renderer:
        objects = hr.Objects(renderer.add_asset(hr.Asset(box)), poses[None])
        frames = renderer.render(CAMERA, AHEAD, objects=objects, outputs=EVERY_OUTPUT)
    twin = hr.Scene([hr.Instance(box, pose) for pose in poses])
    assert_labels_match(frames, Tracer(twin).cast(*camera_rays(CAMERA, AHEAD)))


def test_moving_an_object_packs_and_builds_nothing(open_renderer):
    with open_renderer(scene_of(wall(9))) as renderer:
        card = renderer.add_asset(hr.Asset(wall(0)))
        with mock.patch.object(type(renderer._backend), "set_scene", side_effect=AssertionError):
            for distance, scale, expected in [(2, 1, 2), (5, 1, 5), (5, 0, 9)]:
                objects = hr.Objects(card, at(distance), scale=scale)
                frames = renderer.render(PINPOINT, AHEAD, objects=objects, outputs="depth")
                np.testing.assert_allclose(frames["depth"], expected, rtol=1e-5)
        renderer.remove_asset(card)
        with pytest.raises(hr.InputError, match="no asset 0"):
            renderer.render(PINPOINT, AHEAD, objects=objects)


def linear(frames):
    return decode_srgb(frames["rgb"][:, 0, 0] / 255)


def test_appearance_scales_lights_ambient_and_colours(render):
    light = hr.Light("directional", direction=(1, 0, 0), intensity=np.pi / 2)
    scene = scene_of(wall(2, hr.Material(0.5)), lights=light, ambient=0.2)
    appearance = hr.Appearance(
        lights=[(1, 1, 1), (0, 1, 2), (0, 0, 0), (0, 0, 0)],
        ambient=[[1], [0], [3], [1]],
        tint=[(1, 1, 1)] * 3 + [(0, 1, 9)],
    )
    frames = render(scene, PINPOINT, AHEAD.repeat(4, 0), quality="high", appearance=appearance)
    lit = 0.49 / 2
    expected = [(lit + 0.1,) * 3, (0, lit, 2 * lit), (0.3,) * 3, (0, 0.1, 0.2)]
    np.testing.assert_allclose(linear(frames), expected, atol=0.006)


def jitter_draws(seeds, index):
    """As docs/formats/shading.md defines them."""

    def scramble(x):
        x = (x ^ x >> 16) * np.uint32(0x7FEB352D)
        x = (x ^ x >> 15) * np.uint32(0x846CA68B)
        return x ^ x >> 16

    return (scramble(scramble(seeds.astype(np.uint32)) + np.uint32(index)) >> 8) / 2**23 - 1


def test_jitter_follows_each_worlds_seed(open_renderer):
    seeds = np.array([0, 1, 2, 4_000_000_000])
    lights = [
        hr.Light("point", intensity=0),
        hr.Light("directional", direction=(1, 0, 0), intensity=np.pi),
    ]
    scene = scene_of(wall(3, glowing()), wall(2, hr.Material(0.5)), lights=lights, ambient=0)
    with open_renderer(scene) as renderer:
        arguments = PINPOINT, AHEAD.repeat(4, 0)
        colors = renderer.render(
            *arguments, quality="low", appearance=hr.Appearance(color_jitter=0.6, seed=seeds)
        )
        lit = renderer.render(
            *arguments, quality="high", appearance=hr.Appearance(light_jitter=0.8, seed=seeds)
        )
    draws = np.stack([jitter_draws(seeds, 4 + index) for index in range(4)], axis=1)
    np.testing.assert_allclose(linear(colors), 0.5 * (1 + 0.6 * draws[:, :3]), atol=0.006)
    np.testing.assert_allclose(linear(lit)[:, 0], 0.49 * (1 + 0.8 * draws[:, 3]), atol=0.006)


def test_an_object_has_its_own_colour_and_not_the_scenes_tint(open_renderer):
    with open_renderer(hr.Scene([])) as renderer:
        card = renderer.add_asset(hr.Asset(wall(0, glowing((0.8, 0.8, 0.8)))))
        objects = hr.Objects(card, at(2).repeat(2, 0), color=[(1, 0.5, 0), (0.25, 1, 2)])
        frames = renderer.render(
            PINPOINT, AHEAD.repeat(2, 0), objects=objects, appearance=hr.Appearance(tint=0)
        )
    np.testing.assert_allclose(linear(frames), [(0.8, 0.4, 0), (0.2, 0.8, 1)], atol=0.006)
