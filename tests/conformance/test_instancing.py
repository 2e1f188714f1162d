"""Tens of millions of placed triangles, which only two levels of trees can hold."""

import functools

import numpy as np
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import shapes
from tests.conformance.scenes import placed

SIDE, SEGMENTS = 50, 128


@functools.cache
def balls():
    rng = np.random.default_rng(0)
    centres = 3.0 * np.indices((1, SIDE, SIDE)).reshape(3, -1).T + rng.uniform(
        -0.4, 0.4, (SIDE**2, 3)
    )
    radii, ball = (
        rng.uniform(0.3, 1, SIDE**2),
        shapes.sphere(1, segments=SEGMENTS, rings=SEGMENTS // 2),
    )
    turns = rng.uniform(0, 360, (SIDE**2, 3))
    instances = [
        hr.Instance(ball, placed(*each)) for each in zip(centres, turns, radii, strict=True)
    ]
    return hr.Scene(instances), centres, radii


def test_a_field_of_balls_has_the_ranges_and_ids_of_true_spheres(render):
    scene, centres, radii = balls()
    assert scene.triangles > 4e7
    camera, eyes = hr.Camera(48, 32, fov=70), np.array([(-5, 70, 70), (-60, 75, 75), (-2, -3, -3)])
    poses = hr.look_at(eyes, (0, 75, 75))
    frames = render(scene, camera, poses, outputs=("range", "instance"))
    for eye, pose, ranges, ids in zip(eyes, poses, *map(np.asarray, frames.values()), strict=True):
        turn = Rotation.from_quat(pose[3:], scalar_first=True)
        along = turn.apply(camera.rays().reshape(-1, 3)) @ (centres - eye).T
        inside = 1 - (((centres - eye) ** 2).sum(axis=1) - along**2) / radii**2
        hits = np.where((inside > 0) & (along > 0), along - radii * np.sqrt(inside.clip(0)), np.inf)
        # Facets differ from the sphere where a ray grazes it.
        sure, nearest = (abs(inside) > 0.02).all(axis=1), hits.min(axis=1)
        assert sure.mean() > 0.8
        assert np.isfinite(nearest).mean() > 0.15
        np.testing.assert_allclose(ranges.ravel()[sure], nearest[sure], atol=0.01)
        expected = np.where(np.isfinite(nearest), hits.argmin(axis=1), hr.NO_HIT)
        np.testing.assert_array_equal(ids.ravel()[sure], expected[sure])
