"""Saving a scene, planning a tour and writing its film, through the public names alone."""

import av
import numpy as np
import pytest

import hyperray as hr
from tests.datasets.helpers import flat

CAMERA = hr.Camera(64, 48)


def decoded(path):
    with av.open(str(path)) as file:
        return np.array([frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)], int)


def test_an_asset_is_one_instance_and_looks_as_it_does_when_it_is_an_object(tmp_path):
    drone, pose = hr.drone_asset("x500"), (1, 0, -0.2, 0.9, 0.1, 0.2, 0.3)
    hr.save_scene(
        hr.Scene([hr.Instance(drone, pose, class_id=3)], classes={3: "drone"}), tmp_path / "a.glb"
    )
    saved = hr.load_scene(tmp_path / "a.glb", scale=1)
    assert (len(saved.instances), saved.classes[3]) == (1, "drone")
    with hr.Renderer([saved, hr.Scene([], taxonomy=saved.taxonomy)], "cpu") as renderer:
        objects = hr.Objects([[-1], [renderer.add_asset(drone)]], [[pose]] * 2)
        depths = renderer.render(
            CAMERA,
            [(0, 0, 0, 1, 0, 0, 0)] * 2,
            scene_index=[0, 1],
            objects=objects,
            outputs="depth",
        )["depth"]
    assert np.isfinite(depths[0]).sum() > 50
    np.testing.assert_allclose(*depths, atol=1e-5)


def test_a_tour_is_rendered_and_written_as_a_film(tmp_path):
    tour = hr.plan_tour(flat(), 2, fps=10)
    assert (len(tour), tour.duration) == (20, 1.9)
    assert not np.array_equal(tour, hr.plan_tour(flat(), 2, fps=10, seed=1))
    with hr.Renderer(flat(), "cpu") as renderer:
        assert renderer.clearance(tour.poses[:, :3]).min() > 0.15
        frames = renderer.render(CAMERA, tour)["rgb"]
    reused = np.empty_like(frames[0])
    for given in (frames, (np.add(frame, 0, out=reused) for frame in frames), np.split(frames, 4)):
        hr.write_video(tmp_path / "tour.mp4", given, 10)
        assert abs(decoded(tmp_path / "tour.mp4") - frames).mean() < 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hr.write_video("a.mp4", []), "at least one frame"),
        (lambda: hr.write_video("a.mp4", np.zeros((2, 8, 8, 3))), "uint8"),
        (lambda: hr.write_video("a.mp4", {"rgb": 0}), r"\['rgb'\]"),
        (lambda: hr.write_video("a.mp4", [np.zeros((n, 8, 3), "u1") for n in (8, 9)]), "shape"),
        (lambda: hr.write_video("a.gif", np.zeros((2, 8, 8, 3), "u1")), ".mp4"),
        (lambda: hr.save_scene(flat(), "a.obj"), ".glb"),
        (lambda: hr.save_scene("a.glb", flat()), "Scene"),
        (lambda: hr.plan_tour(flat(), 0), "seconds"),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_a_mistake_is_named_and_leaves_no_file(tmp_path, call, message):
    with pytest.raises(hr.InputError, match=message):
        call()
    assert not list(tmp_path.iterdir())
