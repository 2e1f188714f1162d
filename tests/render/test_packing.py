import dataclasses
import gc
import weakref

import numpy as np

import hyperray as hr
from hyperray.render.packing.scene import pack_scene
from tests.conformance.scenes import AHEAD, noise, placed, scene_of, wall


def textured_wall(distance):
    return wall(distance, hr.Material(color_texture=hr.Texture(noise(77, (8, 8, 3)))))


def test_equal_images_and_geometry_are_stored_once_and_freed_with_their_last_scene():
    first, same, other = (pack_scene(scene_of(textured_wall(x)), 1) for x in (1, 1, 2))
    assert first.geometries[0] is same.geometries[0] is not other.geometries[0]
    assert first.images[0] is other.images[0]
    alive = [weakref.ref(first.images[0]), weakref.ref(first.geometries[0])]
    del first, same, other
    gc.collect()
    assert [reference() for reference in alive] == [None, None]


def test_a_billion_triangles_of_one_mesh_stay_instanced():
    ball = hr.shapes.sphere(0.4, segments=256, rings=200)
    scene = hr.Scene([hr.Instance(ball, (2 + i // 100, i % 100, 0)) for i in range(10_000)])
    assert scene.triangles > 10**9
    with hr.Renderer(scene, "cpu") as renderer:
        pose = hr.look_at((0, 7, 0), (1, 7, 0))
        frames = renderer.render(hr.Camera(1, 1), pose, outputs=("instance", "depth"))
    assert frames["instance"].item() == 7
    np.testing.assert_allclose(frames["depth"], 1.6, atol=1e-3)


def test_a_flattening_transform_is_never_instanced(monkeypatch):
    monkeypatch.setattr("hyperray.render.packing.scene.MAX_COPIED_TRIANGLES", 0)
    box = hr.shapes.box(1)
    flat = hr.Instance(box, placed((3, 0, 0), scale=(0, 1, 1)))
    scene = hr.Scene([hr.Instance(box, (5, 0, 0)), flat, hr.Instance(box, (7, 0, 0))])
    assert len(pack_scene(scene, 1).placements) == 3
    with hr.Renderer(scene, "cpu") as renderer:
        assert renderer.render(hr.Camera(1, 1), AHEAD, outputs="depth")["depth"].item() == 3


def test_a_digest_follows_the_content_and_not_the_name():
    scene = scene_of(textured_wall(1))
    assert scene.digest == scene_of(textured_wall(1), name="another").digest
    changed = [
        scene_of(textured_wall(2)),
        dataclasses.replace(scene, exposure=2),
        scene_of(wall(1)),
    ]
    assert len({scene.digest, *(other.digest for other in changed)}) == 4
