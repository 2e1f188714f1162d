"""Never record a release again to make these pass: users hold what it made."""

import copy
import functools
import hashlib
import json
import lzma
import platform
import tarfile
from pathlib import Path

import gymnasium
import h5py
import numpy as np
import pytest

import hyperray as hr
from hyperray import datasets, learn
from hyperray.learn.runs import read_config
from hyperray.policy import read_checkpoint
from hyperray.yaw import StoredPairs
from hyperray.yaw.recordings import Recording
from tests.promises import RELEASES, interface, program, stored
from tests.promises.results import differences, flattened
from tests.test_public_names import PUBLIC

NAMES = sorted(path.name for path in RELEASES.iterdir())

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@functools.cache
def results(release):
    return json.loads(lzma.decompress((RELEASES / release / "results.json.xz").read_bytes()))


def cases(kind):
    return [(release, name) for release in NAMES for name in results(release)[kind]]


def unpack(release):
    with tarfile.open(RELEASES / release / "stored.tar.xz") as archive:
        # Python before 3.11.4 has no filters.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall()


@pytest.mark.parametrize("release", NAMES)
def test_every_call_and_command_line_is_still_accepted(release):
    old = json.loads((RELEASES / release / "interface.json").read_text())
    assert list(interface.breaks(old, interface.described(PUBLIC))) == []


@pytest.mark.parametrize(("release", "part"), cases("program"))
def test_its_program_gives_the_same_results(release, part):
    found = flattened(program.PARTS[part]())
    assert list(differences(results(release)["program"][part], found)) == []


@pytest.mark.parametrize(("release", "reader"), cases("stored"))
def test_what_it_stored_opens_whole(release, reader):
    unpack(release)
    found = flattened(stored.READERS[reader]())
    assert list(differences(results(release)["stored"][reader], found)) == []


@pytest.mark.parametrize("release", NAMES)
def test_a_generated_house_keeps_its_digest(release):
    unpack(release)
    (pinned,) = hr.list_scenes("houses.catalog.json")
    source, digest = pinned.split("@")
    # Its sines may round otherwise elsewhere. The program compares its content on any processor.
    assert hr.load_scene(source).digest == digest or platform.machine() != "x86_64"


def with_version_99(path):
    key = "format_version" if path.startswith("pairs") else "version"
    file = Path(path)
    if file.suffix == ".npz":
        with np.load(file) as arrays:
            assert arrays[key] == 1
            return dict(arrays) | {key: np.array(99)}
    if file.suffix == ".h5":
        with h5py.File(file, "r+") as checkpoint:
            del checkpoint.attrs["checksum"]
            assert checkpoint.attrs["format_version"] in ("1", b"1")
            checkpoint.attrs["format_version"] = "99"
        return None
    old, new = {
        ".toml": (b"version = 1", b"version = 99"),
        ".glb": (b'"version":1', b'"version":9'),
        ".state": (b"state\n\0\1", b"state\n\0\x63"),
        ".json": (f'"{key}": 1'.encode(), f'"{key}": 99'.encode()),
    }[file.suffix]
    assert old in file.read_bytes()
    data = file.read_bytes().replace(old, new)
    is_sealed = file.suffix == ".state"
    file.write_bytes(data[:-32] + hashlib.sha256(data[:-32]).digest() if is_sealed else data)
    return None


def hover():
    return gymnasium.make_vec("hyperray/Hover-v0", 2)


def spawn():
    hover().reset(options={"spawns": json.loads(Path("Hover.spawns.json").read_text())})


@pytest.mark.parametrize(
    ("path", "read"),
    [
        ("coco/manifest.json", lambda _: datasets.Dataset("coco")),
        ("pairs/manifest.json", lambda _: StoredPairs("pairs")),
        ("recipe.toml", lambda _: datasets.Recipe.from_file("recipe.toml")),
        ("files.catalog.json", lambda _: hr.list_scenes("files.catalog.json")),
        ("rules.json", lambda _: hr.load_scene("wedge.obj", classes="rules.json")),
        ("hall.glb", lambda _: hr.load_scene("hall.glb")),
        ("walk.json", lambda _: hr.load_trace("walk.json")),
        ("ppo/config.json", lambda _: read_config("ppo")),
        ("ppo/latest/resume.state", lambda _: learn.train(run="ppo", resume=True, quiet=True)),
        ("own.h5", lambda _: read_checkpoint("own.h5")),
        ("Hover.npz", lambda state: hover().set_state(state)),
        ("drones.npz", lambda state: stored.fleet().set_state(state)),
        ("Hover.spawns.json", lambda _: spawn()),
        ("recording/session.json", lambda _: Recording.read("recording")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_has_a_version_and_a_later_one_is_refused(path, read):
    unpack(NAMES[0])
    with pytest.raises(hr.HyperrayError, match="version"):
        read(with_version_99(path))


def test_the_comparison_of_interfaces_sees_each_kind_of_break():
    old = json.loads((RELEASES / NAMES[0] / "interface.json").read_text())
    new = copy.deepcopy(old)
    del new["hyperray.Renderer.raycast"], new["hyperray fly"]["parameters"]["--chase"]
    new["hyperray.look_at"]["parameters"] = dict(
        reversed(old["hyperray.look_at"]["parameters"].items())
    )
    new["hyperray.Multirotor"]["parameters"]["dt"][1] = "0.02"
    new["hyperray.load_trace"]["parameters"] |= {
        "needed": ["keyword_only", "required"],
        "harmless": ["keyword_only", "None"],
    }
    broken = {text.split()[0] for text in interface.breaks(old, new)}
    names = ("Renderer.raycast", "look_at", "Multirotor", "load_trace")
    assert broken == {"hyperray", *(f"hyperray.{name}" for name in names)}


def test_the_comparison_of_results_allows_only_rounding_and_an_edge():
    depth = np.linspace(1, 2, 600).reshape(20, 30)
    old = flattened({"depth": depth, "state": depth})
    edge = depth * (1 + 1e-6)
    edge[3, 4] = np.inf
    assert list(differences(old, flattened({"depth": edge, "state": depth, "more": 1}))) == []
    assert len(list(differences(old, flattened({"depth": depth * 1.001, "state": edge})))) == 2
