"""The readers of Gaussian splats, on files written here by the formats' rules, and on real ones."""

import contextlib
import gzip
import io
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
import zstandard
from PIL import Image
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from hyperray import HyperrayError, LimitError, SceneError, list_scenes, load_scene
from hyperray.scene.reading import Links
from hyperray.scene.splats.reader import scan_model
from tests.shared_data import SHARED_DATA, needs_shared_data

COUNT, C0 = 12, 0.5 / np.pi**0.5
_random = np.random.default_rng(0)
PLACES, LOGS = _random.uniform(-2, 2, (COUNT, 3)), _random.uniform(-5, -1, (COUNT, 3))
TURNS = Rotation.random(COUNT, 0).as_quat(canonical=True, scalar_first=True)
ALPHAS, COLORS = _random.uniform(0.1, 0.9, COUNT), _random.uniform(0.1, 0.9, (COUNT, 3))
HIGHER = _random.uniform(-0.5, 0.5, (COUNT, 3, 3))


def read(name, data, level=None):
    scene = scan_model(Path(name), data, Links(Path(name).parent), level).scene
    return [item.splats for item in scene.instances if item.splats], scene.skipped


def to_bytes(values):
    return np.rint(values).clip(0, 255).astype(np.uint8)


def ply(**changes):
    tables = {"f_dc": (COLORS - 0.5) / C0, "scale": LOGS, "rot": 3 * TURNS}
    tables["f_rest"] = np.hstack([HIGHER[..., channel] for channel in range(3)])
    columns = {f"{name}_{n}": x for name, table in tables.items() for n, x in enumerate(table.T)}
    columns |= dict(zip("xyz", PLACES.T, strict=True), opacity=np.log(ALPHAS / (1 - ALPHAS)))
    columns = {k: np.resize(v, COUNT) for k, v in sorted((columns | changes).items()) if np.ndim(v)}
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {COUNT}\n"
    header += "".join(f"property float {name}\n" for name in columns) + "end_header\n"
    return header.encode() + np.column_stack(list(columns.values())).astype("<f4").tobytes()


def splat():
    floats = np.hstack([PLACES, np.exp(LOGS)]).astype("<f4").view(np.uint8)
    rest = np.column_stack([255 * COLORS, 255 * ALPHAS, 128 + 127 * TURNS])
    return np.hstack([floats, to_bytes(rest)]).tobytes()


def smallest_three(quaternion):
    largest = abs(quaternion).argmax()
    return largest, np.delete(quaternion * np.sign(quaternion[largest]), largest) * 2**0.5


def spz(version, count=COUNT):
    def word(quaternion):
        bits, three = smallest_three(quaternion)
        for value in three:
            bits = int(bits) << 10 | 512 * (value < 0) | round(511 * abs(value))
        return struct.pack("<I", bits)

    fixed = b"".join(round(x * 4096).to_bytes(3, "little", signed=True) for x in PLACES.ravel())
    parts = [
        PLACES.astype("<f2").tobytes() if version == 1 else fixed,
        to_bytes(255 * ALPHAS),
        to_bytes(255 * ((COLORS - 0.5) / C0 * 0.15 + 0.5)),
        to_bytes(16 * (LOGS + 10)),
        b"".join(map(word, TURNS[:, [1, 2, 3, 0]]))
        if version > 2
        else to_bytes(127.5 * (TURNS[:, 1:] + 1)),
        to_bytes(128 + 128 * HIGHER),
    ]
    parts, header = (
        list(map(bytes, parts)),
        struct.pack("<4sII4B", b"NGSP", version, count, 1, 12, 1, 6),
    )
    if version < 4:
        return gzip.compress(header + b"".join(parts), mtime=0)
    streams = list(map(zstandard.compress, parts))
    table = np.array([list(map(len, each)) for each in (streams, parts)], "<u8").T.tobytes()
    return header + struct.pack("<I12x", 32) + table + b"".join(streams)


def sog(version, count=COUNT):
    def ranged(low, high, width):
        book = {"codebook": np.linspace(low, high, 256).tolist()}
        ends = {"mins": np.full(width, low).tolist(), "maxs": np.full(width, high).tolist()}
        return book if version == 2 else ends

    means = np.rint((np.sign(PLACES) * np.log1p(abs(PLACES)) + 2) / 4 * 65535)
    alphas = ALPHAS if version == 2 else (np.log(ALPHAS / (1 - ALPHAS)) + 3) / 6
    palette = np.resize(255 * (HIGHER[::-1] + 0.5), (1, 192, 3))
    pictures = {
        "means": [means % 256, means // 256],
        "scales": [np.array((LOGS + 5) / 4 * 255)],
        "quats": [[(*127.5 * (x + 1), 252 + n) for n, x in map(smallest_three, TURNS)]],
        "sh0": [255 * np.column_stack([((COLORS - 0.5) / C0 + 3) / 6, alphas])],
        "shN": [palette, np.outer(np.arange(COUNT)[::-1], (1, 0, 0))],
    }
    meta = {"version": 2, "count": count} if version == 2 else {}
    meta |= {"means": {"mins": [-2] * 3, "maxs": [2] * 3, "shape": [count, 3]}, "quats": {}}
    meta |= {"scales": ranged(-5, -1, 3), "sh0": ranged(-3, 3, 4), "shN": ranged(-0.5, 0.5, ())}
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for key, tables in pictures.items():
            meta[key]["files"] = [f"{key}{n}.webp" for n in range(len(tables))]
            for name, table in zip(meta[key]["files"], tables, strict=True):
                pixels = to_bytes(table).reshape(1, -1, np.shape(table)[-1])
                Image.fromarray(pixels).save(
                    file := io.BytesIO(), "webp", lossless=True, exact=True
                )
                archive.writestr(zipfile.ZipInfo(name), file.getvalue())
        archive.writestr(zipfile.ZipInfo("meta.json"), json.dumps(meta))
    return whole.getvalue()


FILES = {"a.ply": ply(), "a.splat": splat(), "1.sog": sog(1), "2.SOG": sog(2)}
FILES |= {f"{version}.spz": spz(version) for version in (1, 2, 3, 4)}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_what_was_written(name):
    (found,), skipped = read(name, FILES[name])
    assert not skipped
    assert found.is_antialiased == name.endswith(".spz")
    np.testing.assert_allclose(found.positions, PLACES, atol=1e-3)
    np.testing.assert_allclose(np.log(found.scales), LOGS, atol=1 / 32)
    np.testing.assert_allclose(abs((found.rotations * TURNS).sum(axis=1)), 1, atol=2e-3)
    np.testing.assert_allclose(found.opacities, ALPHAS, atol=0.004)
    np.testing.assert_allclose(found.colors, COLORS, atol=0.004)
    np.testing.assert_allclose(found.harmonics, HIGHER[:, : 3 * (name != "a.splat")], atol=0.005)


def test_a_streamed_sog_gives_one_level(tmp_path, monkeypatch):
    zipfile.ZipFile(io.BytesIO(sog(2))).extractall(tmp_path / "0_0")
    leaves = [
        {
            "lods": {
                "10": {"file": 0, "offset": first, "count": 1},
                "2": {"file": 0, "offset": first, "count": 3},
            }
        }
        for first in (0, 7)
    ]
    meta = {"filenames": ["0_0/meta.json", "coarse"], "tree": {"children": leaves}}
    (found,), _ = read(tmp_path / "lod-meta.json", json.dumps(meta).encode())
    np.testing.assert_allclose(found.positions, PLACES[[0, 1, 2, 7, 8, 9]], atol=1e-3)
    (tmp_path / "lod-meta.json").write_text(json.dumps(meta))
    assert list_scenes(tmp_path) == [str(tmp_path / "lod-meta.json")]
    assert load_scene(tmp_path / "lod-meta.json#10").splats == 2
    with pytest.raises(SceneError, match="no level 3; its levels are 2, 10"):
        load_scene(tmp_path / "lod-meta.json#3")
    monkeypatch.setattr("hyperray.scene.splats.sog._USUAL_MOST_SPLATS", 5)
    scene = load_scene(tmp_path)
    assert (scene.splats, scene.skipped) == (2, {"levels finer than #10": 1})


@pytest.mark.parametrize(
    ("comment", "up", "is_antialiased"),
    [
        (b"Vertical Axis: z", "z", False),
        (b"Vertical axis: y", "-y", False),
        (b"SplatRenderMode: mip", "-y", True),
        (b"antialiased 1", "-y", True),
        (b"antialiased 0", "-y", False),
    ],
)
def test_a_ply_s_comments_say_how_it_was_trained(comment, up, is_antialiased):
    data = ply().replace(b"element", b"comment " + comment + b"\nelement", 1)
    model = scan_model(Path("a.ply"), data, Links(Path()))
    assert (model.usual_up, model.scene.instances[0].splats.is_antialiased) == (up, is_antialiased)


def test_unsound_splats_are_counted():
    six = np.zeros(6)
    scales = {
        "scale_0": [np.nan, 1e3, -1e3, -1e3, 0, 0, *six],
        "scale_1": [0, 0, -1e3, *six, 0, 0, 0],
    }
    (found,), skipped = read("a.ply", ply(**scales, opacity=[0, 0, 0, 0, -9, 0, *six]))
    assert (len(found), list(skipped.values())) == (COUNT - 4, [1] * 4)
    assert found.scales[0, 0] == 0  # a disc


@pytest.mark.parametrize(
    ("name", "data", "error", "message"),
    [
        ("a.ply", ply(rot_2=None), SceneError, "lack the property rot_2"),
        ("a.ply", ply(f_rest_8=None), SceneError, "8 f_rest properties"),
        ("a.spz", spz(3, COUNT + 1), SceneError, "claims 13 splats"),
        ("a.spz", spz(4, COUNT + 1), SceneError, "claims 13 splats"),
        ("a.sog", sog(2, COUNT + 1), SceneError, "claims 13 splats"),
        ("a.spz", spz(2, 2**32 - 1), LimitError, "past the limit"),
        ("a.sog", sog(1, 10**9), LimitError, "past the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named(name, data, error, message):
    with pytest.raises(error, match=f"{name}: .*{message}"):
        read(name, data)


@pytest.mark.parametrize("name", FILES)
def test_damage_gives_an_error_or_sound_splats(name):
    data, random = FILES[name], np.random.default_rng(1)
    for size in (0, 7, len(data) // 2 + 1, len(data) - 9):
        with pytest.raises(SceneError):
            read(name, data[:size])
    for _ in range(60):
        damaged = np.frombuffer(data, np.uint8).copy()
        damaged[random.integers(len(data), size=2)] = random.integers(256, size=2)
        with contextlib.suppress(HyperrayError):
            for found in read(name, damaged.tobytes())[0]:
                assert np.isfinite([found.positions, found.scales, found.colors]).all()


def shared(name):
    path = SHARED_DATA / "splats" / name
    return [item.splats for item in load_scene(path, scale=1, up="z").instances if item.splats]


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("leica/leica-sofort-top8192.spz", 8192),
        ("plant/plant.splat", 3_636_736 // 32 - 199),  # those have an alpha of 0
        ("playbot-lod/6_0/meta.json", 1873),
        ("playbot-lod/lod-meta.json", 500_000),
        ("khr-synthetic/khr_conformance_matrix.glb", 15),
        ("khr-synthetic/khr_conformance_matrix.gltf", 15),
    ],
)
def test_real_files_load(name, count):
    assert sum(map(len, shared(name))) == count


@needs_shared_data
@pytest.mark.parametrize(
    "name",
    [
        "leica/leica-sofort-top8192.sog",
        *(f"leica-converted/leica.{end}" for end in ("compressed.ply", "v3.spz", "v4.spz", "glb")),
    ],
)
def test_the_encodings_of_one_capture_agree(name):
    (source,), (found,) = shared("leica/leica-sofort-top8192.ply"), shared(name)
    is_turned = name.endswith("glb")  # its converter turned it about z
    turn = Rotation.from_euler("z", np.pi * is_turned)
    gaps, same = KDTree(source.positions).query(turn.apply(found.positions.copy()))
    ours, theirs = (
        Rotation.from_quat(each.rotations.copy(), scalar_first=True) for each in (found, source)
    )
    orders = np.concatenate([np.arange(-degree, degree + 1) for degree in (1, 2, 3)])[:, None]
    errors = {
        0.015: gaps,
        0.03: (turn * ours * theirs[same].inv()).magnitude(),
        0.05: np.log(found.scales).clip(-10) - np.log(source.scales[same]).clip(-10),  # as in SPZ
        0.004: found.opacities - source.opacities[same],
        0.005: found.colors - source.colors[same],
        0.07: found.harmonics * (-1.0) ** (orders * is_turned) - source.harmonics[same],
    }
    for step, error in errors.items():
        assert np.quantile(abs(error), 0.99) < step
