"""Hints at `--scale` and `--up`. Any warning that a test does not expect fails it."""

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose

import hyperray as hr
from tests.scene.gltf_files import Gltf, world_triangles
from tests.shared_data import SHARED_DATA, needs_shared_data


def box(low, high):
    return trimesh.creation.box(bounds=[low, high]).triangles


def room(x=8, y=5, z=2.6):
    """Six slabs around a space with a corner at the origin."""
    slabs = []
    for axis in range(3):
        for start in (-0.1, (x, y, z)[axis]):
            low, high = [-0.1] * 3, [x + 0.1, y + 0.1, z + 0.1]
            low[axis], high[axis] = start, start + 0.1
            slabs.append(box(low, high))
    return np.concatenate(slabs)


def ground(side, relief):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 20)] * 2, indexing="ij")
    grid = np.stack([side / 2 * x, side / 2 * y, relief / 2 * np.sin(3 * x) * np.cos(2 * y)], -1)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def y_up(triangles):
    return triangles[..., [0, 2, 1]] * (1, 1, -1)


def save(path, *parts, **more):
    """The triangles as they are, whatever the format's up axis is."""
    if path.suffix == ".glb":
        gltf = Gltf()
        for part in parts:
            attributes = {"POSITION": gltf.accessor(part.reshape(-1, 3))}
            gltf.node(mesh=gltf.add("meshes", primitives=[{"attributes": attributes}]))
        gltf.update(more)
        gltf.save(path)
    else:
        trimesh.Trimesh(**trimesh.triangles.to_kwargs(np.concatenate(parts))).export(path)
    return path


@pytest.mark.parametrize(
    ("name", "triangles", "flags", "options"),
    [
        ("a.stl", 1000 * room(), "--scale 0.001,", {"scale": 0.001}),
        ("a.obj", 100 * y_up(room()), "--scale 0.01,", {"scale": 0.01}),
        ("a.glb", room(), "--up z,", {"up": "z"}),
        ("a.ply", y_up(room()), "--up y,", {"up": "y"}),
        ("a.ply", y_up(room() * (1, -1, -1)), "--up -y,", {"up": "-y"}),
        ("a.obj", 1000 * room(), "--scale 0.001 --up z,", {"scale": 0.001, "up": "z"}),
        ("a.obj", ground(200, 2.8), "--up z,", {"up": "z"}),
    ],
    ids=range(7),
)
def test_a_hint_names_the_flags_that_set_it_right(tmp_path, name, triangles, flags, options):
    path = save(tmp_path / name, triangles)
    with pytest.warns(hr.SceneWarning, match=f"{name} is .* m high.* load it with {flags}"):
        hr.load_scene(path)
    assert np.ptp(hr.load_scene(path, **options).bounds[:, 2]) == pytest.approx(2.8, abs=0.05)
    hr.load_scene(path, scale=1, up="y" if name[2:] in ("obj", "glb") else "z")


def city():
    heights = np.random.default_rng(0).pareto(2, 100).clip(max=20) * 20 + 15
    corners = [(i % 10 * 60, i // 10 * 60) for i in range(100)]
    blocks = [
        box((x, y, 0), (x + 40, y + 40, h)) for (x, y), h in zip(corners, heights, strict=True)
    ]
    return [box((0, 0, -1), (600, 600, 0)), box((0, 0, 0), (30, 30, 300)), *blocks]


UPRIGHT = {
    "room": [room()],
    "corridor": [room(20, 2, 3)],
    "bathroom": [room(2, 1.5, 2.5)],
    "hall": [room(60, 30, 12)],
    "tower": [box((0, 0, 0), (20, 20, 120))],
    "block of flats": [box((0, 0, 0), (60, 10, 30))],
    "wall": [box((-20, 5, 0), (20, 5.3, 20))],
    "mountains": [ground(10_000, 2500)],
    "city": city(),
    "sky dome": [room(), trimesh.creation.icosphere(2, 1000).triangles],
}


@pytest.mark.parametrize("name", UPRIGHT)
def test_what_is_right_gets_no_hint(tmp_path, recwarn, name):
    hr.load_scene(save(tmp_path / "a.glb", *map(y_up, UPRIGHT[name])))
    assert not recwarn


def test_a_furnished_house_on_its_side(tmp_path):
    triangles = world_triangles(*hr.load_scene("house:1").instances)
    with pytest.warns(hr.SceneWarning, match="--scale 0.01 --up z,"):
        hr.load_scene(save(tmp_path / "a.glb", 100 * triangles))


@pytest.mark.parametrize("key", ["extensionsUsed", "extensionsRequired"])
def test_cesium_rtc_leaves_the_geometry_near_the_origin(tmp_path, key):
    centre = {"CESIUM_RTC": {"center": [500_000.25, 5_000_000, 0]}}
    path = save(tmp_path / "a.glb", ground(4, 3), extensions=centre, **{key: ["CESIUM_RTC"]})
    with pytest.warns(hr.SceneWarning, match="--up z,"):
        hr.load_scene(path)
    scene = hr.load_scene(path, up="z")
    assert_allclose(world_triangles(*scene.instances), ground(4, 3), atol=1e-6)
    assert scene.origin.tolist() == [500_000.25, 5_000_000, 0]


@needs_shared_data
@pytest.mark.parametrize("name", ["small_house", "bookstore", "vr_gallery"])
def test_public_scenes_get_a_hint_only_when_they_are_turned(tmp_path, name):
    scene = hr.load_scene(SHARED_DATA / f"scenes/{name}.glb")
    with pytest.warns(hr.SceneWarning, match="--up z,"):
        hr.load_scene(save(tmp_path / "a.glb", world_triangles(*scene.instances)))


def test_a_small_object_is_offered_millimetres(tmp_path):
    path = save(tmp_path / "can.obj", y_up(box((0, 0, 0), (400, 180, 220))))
    with pytest.warns(hr.SceneWarning, match=r"millimetres, --scale 0\.001 makes it 0\.22 m high"):
        hr.load_scene(path)
