"""Rays that leave a large triangle, or come back to it, never hit it."""

import dataclasses
import itertools

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.scenes import at, glowing, placed

CAMERA = hr.Camera(24, 16, fov=60)
SIDES = (10, 40, 300, 1000, 3000)
EYE_HEIGHTS = (0.1, 1.5, 30)
FOOT = 0.3048  # the unit in which the grounds are modelled
UP = np.array([0, 0, 1])
# A ground's centre, and the altitude at which it was modelled before it was moved there.
PLACES = ((0, 0, 0), 0), ((700, -400, 0), 0), ((0, 0, 0), 219.9)
MATTE, MIRROR = hr.Material(0.5), hr.Material((1, 1, 1), metallic=1, roughness=0.2)


def sun(elevation):
    """Whatever its height, it lights a level ground as much."""
    down, along = np.sin(np.radians(elevation)), np.cos(np.radians(elevation))
    direction = 0.8 * along, 0.6 * along, -down
    return hr.Light("directional", direction=direction, intensity=0.4 / down)


def views(side, centre):
    """Down at the ground, from over its middle and from near a corner."""
    spots = np.add(centre, [(0.3, 0.1, 0), (-0.3 * side, 0.25 * side, 0)])
    heights = np.array([height for height in EYE_HEIGHTS if height < side / 30])[:, None, None]
    eyes, targets = spots + heights * (0, 0, 1), spots + heights * (1, -0.4, 0)
    return hr.look_at(eyes.reshape(-1, 3), targets.reshape(-1, 3))


@pytest.fixture(params=["flattened", "instanced", "moving"])
def each_ground(request, open_renderer, monkeypatch):
    """Yields a renderer, poses and the arguments that choose the world, for each size and place."""
    if request.param == "instanced":
        monkeypatch.setattr("hyperray.render.packing.scene.MAX_COPIED_TRIANGLES", 0)

    def grounds(material, **scene_options):
        with open_renderer([]) as renderer:
            for side, (centre, altitude) in itertools.product(SIDES, PLACES):
                level = shapes.plane(side, material)
                ground = dataclasses.replace(
                    level, vertices=(level.vertices + UP * altitude) / FOOT
                )
                position, objects = centre - UP * altitude, None
                # Only a mesh that repeats is instanced.
                places = [placed(position - UP * depth, (0, 0, 20), FOOT) for depth in (0, 50)]
                if request.param == "moving":
                    asset = renderer.add_asset(hr.Asset([hr.Link([ground])]))
                    places, objects = (
                        [],
                        hr.Objects(asset, [[[*position, 0.985, 0, 0, 0.174]]], scale=FOOT),
                    )
                instances = [hr.Instance(ground, place) for place in places]
                index = renderer.add_scene(hr.Scene(instances, **scene_options))
                poses = views(side, centre)
                world = {"scene_index": index, "objects": objects, "world": [0] * len(poses)}
                yield renderer, poses, world

    return grounds


def test_a_level_ground_does_not_shadow_itself(each_ground):
    for renderer, poses, world in each_ground(MATTE, lights=[sun(3), sun(35), sun(90)]):
        lit, shadowed = (
            np.asarray(renderer.render(CAMERA, poses, quality=name, **world)["rgb"])
            for name in ("high", "very_high")
        )
        assert 100 < lit.min() <= lit.max() < 255
        np.testing.assert_allclose(shadowed, lit, atol=1)


def test_a_level_mirror_shows_only_the_sky(each_ground):
    for renderer, poses, world in each_ground(MIRROR, exposure=0, background=(0, 0.5, 1)):
        rgb = renderer.render(CAMERA, poses, quality="high", **world)["rgb"]
        # In sRGB, 0.8 of the sky.
        np.testing.assert_allclose(rgb, np.broadcast_to((0, 170, 231), rgb.shape), atol=1)


def test_a_level_ground_does_not_hide_itself_from_the_previous_frame(each_ground):
    for renderer, poses, world in each_ground(MATTE):
        previous = poses + np.outer(poses[:, 2], (-0.1, 0, 0.1, 0, 0, 0, 0))
        frames = renderer.render(CAMERA, poses, previous=previous, outputs="flow_status", **world)
        assert (np.asarray(frames["flow_status"]) == 0).all()


@pytest.mark.parametrize("side", SIDES)
def test_a_shadow_stays_at_the_foot_of_what_casts_it(render, side):
    # A cube of 2 cm under a sun at 45°, seen from above at 1 mm a pixel.
    cube = hr.Instance(shapes.box(0.02, glowing()), (0.3, 0.1, 0.01))
    light = hr.Light("directional", direction=(1, 0, -1), intensity=3)
    scene = hr.Scene([hr.Instance(shapes.plane(side, MATTE)), cube], lights=light, ambient=0)
    above = at(0.31, 0.1, 0.5)
    above[0, 3:] = np.sqrt(0.5), 0, np.sqrt(0.5), 0
    camera = hr.Camera(64, 64, fov=np.degrees(2 * np.arctan(0.064)))
    column = np.asarray(render(scene, camera, above, quality="very_high")["rgb"])[0, :, 32, 0]
    assert (column[32:52] == 255).all()
    assert (column[14:32] == 0).all()  # all but 2 mm at its far end
    assert (column[:12] > 100).all()
