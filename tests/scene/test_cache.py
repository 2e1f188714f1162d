import contextlib
import os
import subprocess
import sys

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene import cache
from hyperray.scene.gltf import reader
from tests.scene.gltf_files import Gltf, encoded


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("HYPERRAY_CACHE_GB", raising=False)
    monkeypatch.setattr(cache, "_LEAST_SECONDS", -1000)  # store all, whatever the clock says
    return lambda: sorted((tmp_path / "cache" / "scenes").glob("*"))


def model(path, shade=0):
    gltf = Gltf()
    gltf.painted(emissiveTexture={"index": gltf.texture(np.full((100, 100, 3), shade))})
    gltf.node(name="Chair", children=[0, gltf.node(mesh=0), gltf.node(mesh=gltf.mesh(mode=0))])
    gltf.lamp({"type": "spot"}, translation=[0, 0, 2])
    return gltf.save(path)


def test_a_hit_equals_the_first_load_without_decoding(tmp_path, entries, monkeypatch):
    first = hr.load_scene(model(tmp_path / "a.glb"), classes={"chair": "seat"})
    monkeypatch.setattr(reader, "gltf_model", None)
    again = hr.load_scene(model(tmp_path / "copy.glb"), classes={"chair": "seat"})
    assert (again.digest, again.skipped, again.name) == (first.digest, first.skipped, "copy")
    assert again.instances[0].meshes[0] is again.instances[1].meshes[0]
    assert len(entries()) == 1


def test_a_changed_linked_file_is_noticed(tmp_path, entries):
    gltf = Gltf()
    gltf.painted(
        emissiveTexture={"index": gltf.add("textures", source=gltf.add("images", uri="a.png"))}
    )
    for shade in (1, 2):
        (tmp_path / "a.png").write_bytes(encoded([[shade]]))
        (mesh,) = hr.load_scene(gltf.save(tmp_path / "a.glb")).instances[0].meshes
        assert mesh.material.emissive_texture.image.pixels.max() == shade
    (tmp_path / "a.png").unlink()
    with pytest.raises(hr.SceneError, match=r"a\.png"):
        hr.load_scene(tmp_path / "a.glb")


def test_a_damaged_entry_is_rebuilt(tmp_path, entries):
    digest = hr.load_scene(model(tmp_path / "a.glb")).digest
    (entry,) = entries()
    sound = entry.read_bytes()
    places = [*range(0, 3000, 97), 18, 24, len(sound) // 2, len(sound) - 1]
    flipped = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in places]
    for damaged in (b"", sound[:30], sound[:-1], sound + b"x", *flipped):
        entry.write_bytes(damaged)
        assert hr.load_scene(tmp_path / "a.glb").digest == digest
        assert entry.read_bytes() == sound


def test_the_cap_removes_what_was_used_longest_ago(tmp_path, entries, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "8e-5")  # room for two
    stored = []
    for shade in range(2):
        hr.load_scene(model(tmp_path / f"{shade}.glb", shade))
        stored += set(entries()) - set(stored)
        os.utime(stored[-1], (shade, shade))
    abandoned, foreign = (stored[0].with_name(name) for name in (".ab.partial.model", "notes"))
    for path in (abandoned, foreign):
        path.write_bytes(bytes(100_000))
        os.utime(path, (0, 0))
    hr.load_scene(tmp_path / "0.glb")
    hr.load_scene(model(tmp_path / "2.glb", 2))
    assert [path.exists() for path in (*stored, abandoned, foreign)] == [True, False, False, True]


def test_it_stores_nothing_when_off_or_no_faster(tmp_path, entries, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("HYPERRAY_CACHE_GB", "0")
        hr.load_scene(model(tmp_path / "a.glb"))
        patch.setenv("HYPERRAY_CACHE_GB", "lots")
        with pytest.raises(hr.InputError, match="HYPERRAY_CACHE_GB"):
            hr.load_scene(tmp_path / "a.glb")
    monkeypatch.setattr(cache, "_LEAST_SECONDS", 1000)
    hr.load_scene(tmp_path / "a.glb")
    assert not entries()


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path, entries):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert hr.load_scene(model(tmp_path / "a.glb")).triangles == 2


WORKER = """
import sys
import hyperray as hr
from hyperray.scene import cache
cache._LEAST_SECONDS = -1000
print("ready", flush=True)
sys.stdin.read()
print(*(hr.load_scene(path).digest for path in 3 * sys.argv[1:]))
"""


def test_eight_processes_share_a_cold_cache(tmp_path, entries, monkeypatch):
    paths = [model(tmp_path / f"{shade}.glb", shade) for shade in range(5)]
    command = [sys.executable, "-c", WORKER, *paths]
    with contextlib.ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        workers = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(8)]
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 8
        for worker in workers:
            worker.stdin.close()
        results = [worker.stdout.read().split() for worker in workers]
    assert len(entries()) == 5
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "0")
    assert results == [3 * [hr.load_scene(path).digest for path in paths]] * 8
