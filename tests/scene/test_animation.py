import random
import warnings
from collections import Counter

import numpy as np
import pygltflib
import pytest
from scipy.interpolate import CubicHermiteSpline, make_interp_spline
from scipy.spatial.transform import Rotation, Slerp

import hyperray as hr
from tests.scene.gltf_files import (
    SQUARE,
    TRIANGLE,
    Gltf,
    animate,
    one_triangle,
    world_triangles,
    z_up,
)
from tests.shared_data import SHARED_DATA, needs_shared_data
from tools.mutate_scenes import mutated

LEVEL = (0, 0, 0, 1, 0, 0, 0)
MUTATIONS = 300
MODES = ("STEP", "LINEAR", "CUBICSPLINE")


def posed(asset, times):
    """(times, triangles, 3, 3)."""
    matrices = asset.link_transforms(np.reshape(times, (-1, 1)))[:, :, None]
    return np.concatenate(
        [
            world_triangles(*link.parts) @ matrices[:, i, :, :3, :3].mT
            + matrices[:, i, :, None, :3, 3]
            for i, link in enumerate(asset.links)
            if link.parts
        ],
        axis=1,
    )


def sampled(path, mode, keys, values, times):
    """SciPy's answer, in glTF's own axes and order."""
    times = np.clip(times, keys[0], keys[-1])
    if mode == "STEP":
        return np.array([values[np.flatnonzero(keys <= time)[-1]] for time in times])
    if mode == "LINEAR" and path == "rotation":
        return Slerp(keys, Rotation.from_quat(values))(times).as_quat()
    if mode == "LINEAR":
        return make_interp_spline(keys, values, 1)(times)
    rows = []
    for time in times:
        k = np.flatnonzero(keys[:-1] <= time)[-1]
        ends, slopes = values[[3 * k + 1, 3 * k + 4]], values[[3 * k + 2, 3 * k + 3]]
        rows.append(CubicHermiteSpline(keys[k : k + 2], ends, slopes)(time))
    return np.array(rows)


def moved(points, translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=1):
    return Rotation.from_quat(rotation).apply(points * np.asarray(scale)) + translation


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path", ["translation", "rotation", "scale"])
def test_a_node_in_a_tree_follows_its_keys(path, mode, tmp_path):
    chance = np.random.default_rng(3)
    keys = np.array([0.25, 0.5, 1.5, 2])
    values = chance.normal(
        size=(12 if mode == "CUBICSPLINE" else 4, 4 if path == "rotation" else 3)
    )
    values = np.float32(values / np.linalg.norm(values, axis=1, keepdims=True)).astype(float)
    top, middle, leaf = (
        {"translation": [1, i, 2], "rotation": [0.5, 0.5, -0.5, 0.5], "scale": [1, 2, i]}
        for i in (1, 2, 3)
    )
    gltf = one_triangle(**leaf)
    gltf.node(children=[gltf.node(children=[0], **middle)], **top)
    file = animate(gltf, 1, path, keys, values, mode).save(tmp_path / "a.glb")

    asset, times = hr.load_asset(file, animation="move", scale=2), np.arange(-2, 20) / 8
    wanted = [
        2 * z_up(moved(moved(moved(TRIANGLE, **leaf), **middle | {path: value}), **top))
        for value in sampled(path, mode, keys, values, times)
    ]
    assert posed(asset, times)[:, 0] == pytest.approx(np.array(wanted), abs=1e-5)
    assert (asset.duration, len(asset.links), asset.rest.tolist()) == (2, 2, [0])


@needs_shared_data
def test_interpolation_test():
    file = SHARED_DATA / "gltf/InterpolationTest/InterpolationTest.glb"
    gltf, times, kinds = pygltflib.GLTF2().load(file), np.linspace(0, 2.2, 45), set()
    together = hr.load_asset(file, animation=range(9))

    def read(index):
        accessor = gltf.accessors[index]
        start = gltf.bufferViews[accessor.bufferView].byteOffset + accessor.byteOffset
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor.type]
        return np.ndarray((accessor.count, width), "f4", gltf.binary_blob(), start).astype(float)

    for animation in gltf.animations:
        sampler, target = animation.samplers[0], animation.channels[0].target
        kinds.add((target.path, sampler.interpolation))
        node, keys = gltf.nodes[target.node], read(sampler.input)[:, 0]
        values = sampled(target.path, sampler.interpolation, keys, read(sampler.output), times)
        own = {"translation": node.translation or (0, 0, 0)}
        wanted = [z_up(moved(TRIANGLE, **own | {target.path: value})) for value in values]
        for asset in (hr.load_asset(file, animation=animation.name), together):
            link = [link.name for link in asset.links].index(node.name)
            matrices = asset.link_transforms(times[:, None])[:, link, :3]
            found = TRIANGLE @ matrices[..., :3].mT + matrices[:, None, :, 3]
            assert found == pytest.approx(np.array(wanted), abs=1e-5)
    assert len(kinds) == 9


def test_animated_nodes_nest_and_loop(tmp_path):
    gltf = one_triangle()
    gltf.node(children=[0])
    gltf.node(name="moves nothing")
    animate(gltf, 0, "translation", [0, 1], [(0, 0, 0), (4, 0, 0)], name="slide")
    animate(gltf, 1, "scale", [0, 2], [(1, 1, 1), (3, 3, 3)], name="grow")
    animate(gltf, 2, "scale", [1], [(2, 2, 2)], name="idle")
    file = gltf.save(tmp_path / "a.gltf")
    asset = hr.load_asset(file, animation=["slide", 1, "idle"], loop=True, up="z")
    assert len(asset.links) == 3
    wanted = [1.5 * (TRIANGLE + np.array([2, 0, 0]))] * 3
    assert posed(asset, [0.5, 4.5, -1.5])[:, 0] == pytest.approx(np.array(wanted))


def test_flow_and_blur_follow_the_animation(tmp_path):
    gltf = Gltf()
    white = gltf.add("materials", extensions={"KHR_materials_unlit": {}})
    gltf.node(mesh=gltf.mesh(SQUARE[:, ::-1] - (0, 0.5, 0.5), [0, 1, 2, 0, 2, 3], material=white))
    animate(gltf, 0, "translation", [0, 1, 2], [(4, 0, 0), (4, 0, 2), (4, 0, 1)])
    animate(gltf, 0, "scale", [0, 3], [(1, 1, 1), (0, 0, 0)], "STEP")
    asset = hr.load_asset(gltf.save(tmp_path / "a.glb"), animation=[0, 1])
    with hr.Renderer(hr.Scene([]), backend="cpu") as renderer:
        objects = hr.Objects(renderer.add_asset(asset), [LEVEL] * 2, [[2], [3]], previous_joints=0)
        frames = renderer.render(
            hr.Camera(64, 64, 90),
            [LEVEL] * 2,
            previous=[LEVEL] * 2,
            objects=objects,
            shutter=hr.Shutter(1, 32),
            outputs=("rgb", "flow", "depth"),
        )
    assert frames["flow"][0, 32, 40] == pytest.approx((-32 * 1 / 4, 0), abs=1e-3)
    lit = np.flatnonzero(frames["rgb"][0, 32, :, 0])
    assert (lit[0], lit[-1]) == (28, 51)  # out to the middle key, which neither frame shows
    assert np.isinf(frames["depth"][1]).all()  # a scale of zero hides it
    assert not frames["flow"][1].any()


def test_any_model_loads_as_a_rigid_asset(tmp_path):
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    gltf = animate(one_triangle(), 0, "translation", [0], [(5, 5, 5)])
    for file in (tmp_path / "a.obj", gltf.save(tmp_path / "a.glb")):
        asset = hr.load_asset(file, scale=3)
        assert (asset.name, len(asset.rest), asset.duration) == ("a", 0, 0)
        assert world_triangles(*asset.links[0].parts)[0] == pytest.approx(3 * z_up(TRIANGLE))


@needs_shared_data
@pytest.mark.parametrize(("name", "what"), [("Fox", "skinned"), ("AnimatedMorphCube", "morph")])
def test_skins_and_morphs_stay_still_with_a_warning(name, what):
    file = hr.list_scenes([SHARED_DATA / "gltf" / name])[0]
    with pytest.warns(hr.SceneWarning, match=f"{what} .* stay still"):
        asset = hr.load_asset(file, animation=0)
    assert np.allclose(posed(asset, [0, 0.7]), world_triangles(*hr.load_scene(file).instances))


ONES = np.ones((2, 3))


@pytest.mark.parametrize(
    ("channel", "message"),
    [
        ((0, "scale", [1, 1], ONES), "times that increase"),
        ((0, "scale", [0, np.inf], ONES), "finite times"),
        ((0, "scale", [0, 1], ONES * np.nan), "output of .* must be finite"),
        ((0, "scale", [0, 1], ONES, "CUBICSPLINE"), "2 outputs, but 2 CUBICSPLINE keys need 6"),
        ((0, "scale", [0, 1], ONES, "BEZIER"), "interpolation must be one of"),
        ((0, "rotation", [0, 1], ONES), "must be VEC4"),
        ((0, "rotation", [0, 1], np.zeros((2, 4))), "zero quaternion"),
        ((0, "colour", [0, 1], ONES), "path must be one of"),
        ((7, "scale", [0, 1], ONES), "node must be an index below 1"),
    ],
)
def test_a_malformed_animation_is_named(channel, message, tmp_path):
    file = animate(one_triangle(), *channel).save(tmp_path / "bad.glb")
    with pytest.raises(hr.SceneError, match=rf"bad\.glb: .*{message}"):
        hr.load_asset(file, animation=0)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("walk", "no animation 'walk'; its animations are: 0 'move', 1 'move'"),
        (2, "no animation 2"),
        ("move", "several are named 'move'"),
        ([0, 1], r"animates the scale of nodes\[0\] again"),
        (0, "must not have a matrix"),
        (0.5, "whole number"),
    ],
)
def test_a_wrong_choice_is_named(choice, message, tmp_path):
    gltf = one_triangle(matrix=np.diag([2, 2, 2, 1]).ravel().tolist())
    for _ in range(2):
        animate(gltf, 0, "scale", [0, 1], ONES)
    with pytest.raises(hr.HyperrayError, match=message):
        hr.load_asset(gltf.save(tmp_path / "a.glb"), animation=choice)


def test_damaged_animations_end_in_an_asset_or_a_clear_error(tmp_path):
    gltf = one_triangle(rotation=[0, 0, 0, 1], scale=[1, 1, 1])
    gltf.node(children=[0], translation=[0, 0, 1])
    animate(gltf, 0, "rotation", [0, 1], np.ones((6, 4)), "CUBICSPLINE")
    animate(gltf, 1, "rotation", [0, 1], np.eye(4)[:2])
    animate(gltf, 1, "scale", [0, 1], ONES, "STEP")
    original, endings = gltf.save(tmp_path / "a.glb"), Counter()
    for case in range(MUTATIONS):
        (tmp_path / "b.glb").write_bytes(mutated(original, random.Random(case)))
        try:
            with warnings.catch_warnings(action="ignore", category=hr.SceneWarning):
                asset = hr.load_asset(tmp_path / "b.glb", animation=[0, 1, 2], loop=case % 2 == 0)
            with hr.Renderer(hr.Scene([]), backend="cpu", threads=1) as renderer:
                objects = hr.Objects(renderer.add_asset(asset), LEVEL, 0.7, previous_joints=0.2)
                renderer.render(hr.Camera(4, 4), LEVEL, objects=objects, shutter=hr.Shutter(1, 2))
            endings["asset"] += 1
        except (hr.SceneError, hr.LimitError):
            endings["error"] += 1
    assert min(endings["asset"], endings["error"]) > MUTATIONS / 10
