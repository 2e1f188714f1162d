"""A mistake in a call is an error that names the value, and leaves the renderer usable."""

import copy

import numpy as np
import pytest

import hyperray as hr
from tests.conformance.scenes import AHEAD, scene_of, wall

CAMERA = hr.Camera(4, 3)
TWO = AHEAD.repeat(2, axis=0)


@pytest.fixture(scope="module")
def renderer():
    with hr.Renderer(scene_of(wall(2)), "cpu") as opened:
        opened.add_asset(hr.Asset([hr.Link(wall(1), joint="spherical")]))
        yield opened


def second_pose(*pose):
    return np.vstack([AHEAD, pose])


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"poses": second_pose(0, np.nan, 0, 1, 0, 0, 0)}, r"poses\[1\] must be finite"),
        ({"poses": second_pose(0, 0, 0, 0, 0, 0, 0)}, r"poses\[1\] has a zero quaternion"),
        ({"poses": second_pose(1e30, 0, 0, 1, 0, 0, 0)}, r"poses\[1\] has a value past"),
        ({"poses": np.zeros((2, 6))}, r"shape \(2, 6\)"),
        ({"poses": np.ones((2, 2, 7))}, r"shape \(2, 2, 7\)"),
        ({"poses": [[0] * 7, [0] * 3]}, "poses must be an array of numbers"),
        ({"poses": "here"}, "poses must hold numbers"),
        ({"camera": (64, 64)}, "camera must be of type Camera"),
        ({"outputs": ("rgb", "normals")}, "Did you mean 'normal'"),
        ({"output": "depth"}, "unknown option 'output'.*Did you mean 'outputs'"),
        ({"outputs": "depth", "out": {"dpth": np.zeros((2, 3, 4), "f")}}, "Did you mean 'depth'"),
        ({"world": 0, "scene_index": iter([0])}, "scene_index must hold whole numbers"),
        ({"outputs": ()}, "at least one output"),
        ({"quality": "HIGH"}, "Did you mean 'high'"),
        ({"antialias": 5}, "antialias must be from 1 to 4, not 5"),
        ({"antialias": True}, "antialias must be a whole number"),
        ({"fov": [80, 180]}, r"fov\[1\] must be from"),
        ({"fov": [80, 80, 80]}, r"fov must have shape \(2,\)"),
        ({"scene_index": [0, 1]}, "scene_index holds the index 1"),
        ({"scene_index": -1}, "scene_index holds the index -1"),
        ({"scene_index": [0.0, 0.5]}, "scene_index must hold whole numbers"),
        ({"world": [0, 1], "scene_index": [0]}, "world holds the index 1"),
        ({"outputs": "flow"}, "flow needs previous="),
        ({"shutter": hr.Shutter(0.5)}, "a shutter needs previous="),
        ({"previous": AHEAD}, "2 poses but 1 previous"),
        ({"previous": TWO * 0}, r"previous\[0\] has a zero quaternion"),
        ({"camera": hr.Camera.lidar([0], [0]), "previous": TWO, "outputs": "flow"}, "no flow"),
        ({"camera": hr.Camera.equirectangular(4, 2), "fov": 60}, "takes no fov"),
        ({"objects": hr.Objects(3, TWO)}, "no asset 3"),
        ({"objects": hr.Objects(0, AHEAD.repeat(3, 0))}, "3 worlds, but the call has 2"),
        ({"objects": hr.Objects(0, TWO, [0.5])}, "needs 4 joints each, but there are 1"),
        ({"objects": hr.Objects(0, TWO, np.zeros(4))}, "zero quaternion"),
        ({"objects": {"asset": 0}}, "objects must be of type Objects"),
        ({"appearance": hr.Appearance(tint=[[1], [0.5], [0.5]])}, "3 worlds, but the call has 2"),
        ({"out": np.zeros((2, 3, 4))}, "out must map output names"),
        ({"out": {"depth": np.zeros((2, 3, 4))}}, "must be float32 of shape"),
        ({"out": {"depth": np.zeros((2, 4, 3), "f")}}, r"of shape \(2, 3, 4\)"),
        ({"out": {"depth": np.zeros((2, 3, 8), "f")[..., ::2]}}, "C-contiguous"),
        ({"out": {"depth": read_only(np.zeros((2, 3, 4), "f"))}}, "writable"),
        ({"out": dict.fromkeys(("depth", "range"), np.zeros((2, 3, 4), "f"))}, "shares memory"),
    ],
)
def test_a_bad_render_call(renderer, arguments, message):
    with pytest.raises(hr.InputError, match=message):
        renderer.render(**({"camera": CAMERA, "poses": TWO} | arguments))
    assert renderer.render(CAMERA, AHEAD[0], outputs="depth")["depth"].shape == (1, 3, 4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"directions": [(1, 0, 0), (0, 0, 0)]}, r"directions\[1\] is zero"),
        ({"origins": (np.inf, 0, 0)}, "must be finite"),
        ({"origins": (1e20, 0, 0)}, "must lie within"),
        ({"origins": np.zeros((2, 3)), "directions": np.ones((3, 3))}, "do not match"),
        ({"max_distance": np.nan}, "max_distance must be 0 or more"),
        ({"max_distance": [1, 2]}, "max_distance must be one value"),
    ],
)
def test_a_bad_ray_cast(renderer, arguments, message):
    with pytest.raises(hr.InputError, match=message):
        renderer.raycast(**({"origins": (0, 0, 0), "directions": (1, 0, 0)} | arguments))


def test_frames_that_cannot_fit_are_refused_before_any_is_made(renderer):
    with pytest.raises(hr.LimitError, match="GiB"):
        renderer.render(hr.Camera(32768, 32768), AHEAD.repeat(10_000, axis=0))


def test_rays_that_cannot_fit_are_refused(renderer):
    with pytest.raises(hr.LimitError, match="GiB"):
        renderer.raycast(np.zeros((500_000, 1, 3)), np.ones((500_000, 3)))


def test_objects_that_all_worlds_share_are_placed_once(renderer):
    """A copy for each of these rays would take terabytes."""
    objects = hr.Objects(0, AHEAD.repeat(100_000, axis=0)[None], scale=np.eye(1, 100_000))
    hits = renderer.raycast(np.zeros((100_000, 3)), (1, 0, 0), objects=objects)
    assert (hits["range"] == 1).all()


def test_world_may_change_once_a_render_is_submitted():
    world, poses = np.zeros(200, np.uint32), AHEAD.repeat(200, axis=0)
    with hr.Renderer([scene_of(wall(2)), scene_of(wall(4))], "cpu") as renderer:
        renderer.submit(hr.Camera(64, 64), poses)  # the next one has to wait for it
        pending = renderer.submit(CAMERA, poses, outputs="depth", world=world, scene_index=[0, 1])
        world[:] = 1
        np.testing.assert_allclose(pending.wait()["depth"], 2, 1e-6)


def test_a_quaternion_need_not_be_unit_and_is_left_as_given(renderer):
    poses = AHEAD * 3
    np.testing.assert_allclose(renderer.render(CAMERA, poses, outputs="depth")["depth"], 2, 1e-6)
    assert poses[0, 3] == 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hr.Camera(0, 4), "width must be from 1"),
        (lambda: hr.Camera(4, 4.5), "height must be a whole number"),
        (lambda: hr.Camera(4, 4, fov=float("nan")), "fov must be finite"),
        (lambda: hr.Renderer("house.glb"), "load_scene"),
        (lambda: hr.Renderer([], "opengl"), "unknown backend 'opengl'"),
        (lambda: hr.Renderer([], "cpu", threads=0), "threads must be from 1"),
        (lambda: hr.Renderer([], "cpu").render(CAMERA, AHEAD), "holds no scene"),
        (lambda: hr.Renderer([], "cpu").remove_scene(0), "no scene 0"),
        (lambda: hr.Renderer([hr.Scene([], taxonomy=name) for name in "ab"], "cpu"), "remap"),
        (lambda: hr.Mesh(np.zeros((3, 3)), [(0, 1, 3)]), "faces holds the index 3"),
        (lambda: hr.Mesh([(0, 0, 1e39)], [(0, 0, 0)]), r"vertices\[0\] must be finite"),
        (lambda: wall(1, normals=np.ones((3, 3))), r"normals must have shape \(4, 3\)"),
        (lambda: wall(1, uvs=[(0, 0), (0,)]), "uvs must be an array"),
        (lambda: wall(1, colors=np.full((4, 3), 255)), "colors must be from 0 to 1"),
        (lambda: wall(1, hr.Material(color_texture=np.zeros((1, 1, 3)))), "of type Texture"),
        (lambda: hr.Material((255, 0, 0)), "linear colour from 0 to 1"),
        (lambda: hr.Texture(np.zeros((2, 2, 3))), "must be uint8"),
        (lambda: hr.Instance(wall(1), np.ones((4, 4))), "last row"),
        (lambda: hr.Instance(wall(1), [(1, 2), 3]), "transform must be an array"),
        (lambda: hr.Scene([wall(1)]), r"instances\[0\] must be of type Instance"),
        (lambda: hr.Scene(hr.Instance(wall(1), class_id=3)), "has class 3"),
        (lambda: hr.Scene([], classes=["wall"]), "classes must be of type Mapping"),
        (lambda: hr.Scene(hr.Instance(wall(1), (1e12, 0, 0))), "past the limit"),
        (lambda: hr.Scene([], skipped=3), "skipped must be of type Mapping"),
        (lambda: hr.Scene([], taxonomy=4), "taxonomy must be of type str"),
        (lambda: hr.Shutter(0.5, samples=33), "samples must be from 1 to 32"),
        (lambda: hr.Objects(0, TWO * np.nan), "must be finite"),
        (lambda: hr.Objects([0, 0, 0], TWO), "asset must be one value"),
        (lambda: hr.Objects(0, TWO, scale=-1), "scale must be from 0"),
        (lambda: hr.Appearance(lights=[[1], [2]], seed=[1, 2, 3]), "seed must be one value"),
        (lambda: hr.Appearance(tint=[1, 2]), r"broadcast to shape \(1, 3\)"),
        (lambda: hr.Appearance(seed=-1), "seed must be from 0"),
        (lambda: hr.Texture([[(0, 0, 0)], []]), "an image must be an array"),
        (lambda: hr.Appearance(color_jitter=2), "color_jitter must be from 0 to 1"),
        (lambda: hr.Light("spot", direction=(0, 0, 0)), "must have a length"),
        (lambda: hr.look_at((1, 2, 3), (1, 2, 3)), "differs from the position"),
        (lambda: hr.look_at(np.zeros((2, 3)), np.ones((3, 3))), "do not match"),
    ],
)
def test_a_bad_record(make, message):
    with pytest.raises(hr.HyperrayError, match=message):
        make()


def test_a_closed_renderer_says_so():
    with hr.Renderer(scene_of(wall(2)), "cpu") as renderer:
        pass
    renderer.close()
    with pytest.raises(hr.InputError, match="closed"):
        renderer.render(CAMERA, AHEAD)


def test_a_scene_does_not_follow_later_changes_to_its_arrays():
    vertices = np.array(wall(2).vertices)
    scene = scene_of(hr.Mesh(vertices, wall(2).faces))
    vertices[:] = np.nan
    assert scene.bounds.tolist() == [[2, -100, -100], [2, 100, 100]]


def test_an_instruction_set_that_the_machine_lacks(monkeypatch):
    monkeypatch.setenv("HYPERRAY_ISA", "mmx")
    with pytest.raises(hr.BackendError, match="HYPERRAY_ISA is 'mmx'"):
        hr.Renderer([], "cpu")


def test_a_copied_scene_is_as_immutable_as_its_original():
    mesh = copy.deepcopy(scene_of(wall(2))).instances[0].meshes[0]
    with pytest.raises(ValueError, match="read-only"):
        mesh.vertices[0] = 0


def test_opacity_alone_makes_a_material_blend():
    materials = hr.Material(), hr.Material(opacity=0.2), hr.Material(opacity=0.2, alpha_mode="mask")
    assert [material.alpha_mode for material in materials] == ["opaque", "blend", "mask"]
