"""Bakes on disk, and those that cannot be made."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from hyperray.core.cache import cache_folder
from hyperray.core.errors import LimitError
from hyperray.core.progress import Progress
from hyperray.render.lighting import bake, cache, prepare
from tests.conformance.light.props import UP, matte, tile, toward

SUN = hr.Light("directional")
SCENE = hr.Scene([tile(matte())], lights=[SUN])


@pytest.fixture(autouse=True)
def bakes(tmp_path, monkeypatch):
    """The scenes that have been baked, with an empty cache at first."""
    monkeypatch.setenv("HYPERRAY_CACHE_DIR", str(tmp_path))
    scenes, baked = [], prepare._baked

    def counted(scene, *arguments):
        scenes.append(scene)
        return baked(scene, *arguments)

    monkeypatch.setattr(prepare, "_baked", counted)
    return scenes


def picture(renderer):
    options = {"quality": "baked", "outputs": ("rgb", "radiance")}
    frames = renderer.render(hr.Camera(8, 8), toward((0, 0, 0), distance=1), **options)
    return b"".join(frame.tobytes() for frame in frames.values())


def fresh_picture(scene=SCENE, **options):
    with hr.Renderer(scene, "cpu", **options) as renderer:
        return picture(renderer)


def entries():
    return sorted(cache_folder().glob("*"))


def test_a_second_renderer_reads_the_bake_and_says_nothing(bakes, capsys):
    first = fresh_picture()
    assert "baking" in capsys.readouterr().err
    assert fresh_picture(dataclasses.replace(SCENE, name="copy")) == first
    assert (len(bakes), len(entries())) == (1, 1)
    assert not capsys.readouterr().err


def test_all_that_changes_the_light_changes_the_entry():
    def made_of(**factors):
        return {"instances": [tile(dataclasses.replace(matte(), **factors))]}

    changes = [
        {},
        made_of(color=(1, 1, 1)),
        made_of(specular=1),  # which the scene's own digest leaves out
        made_of(transmission=0.5),
        made_of(transmission=0.5, thin_walled=False),
        {"instances": [tile(matte(), UP)]},
        {"lights": [dataclasses.replace(SUN, radius=0.1)]},
        {"lights": [dataclasses.replace(SUN, fill=True)]},
        {"exposure": 2},
        {"background": (1, 1, 1)},
        {"background": hr.Dome(np.ones((1, 2, 3)))},
        {"background": hr.Dome(np.ones((1, 2, 3)) * 2)},
    ]
    for change in changes:
        cache.cached(dataclasses.replace(SCENE, **change), lambda: (np.uint32([1]),) * 2)
    assert len(entries()) == len(changes)


def test_an_entry_that_is_cut_short_is_baked_again_and_mended(bakes):
    first = fresh_picture()
    (entry,) = entries()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert fresh_picture() == fresh_picture() == first
    assert len(bakes) == 2


@pytest.mark.filterwarnings("error")
def test_no_damaged_byte_changes_the_tables_or_raises():
    tables = np.arange(3000, dtype=np.uint32), np.arange(9000, dtype=np.uint32)[::-1].copy()
    cache.cached(SCENE, lambda: tables)
    (entry,) = entries()
    whole = entry.read_bytes()
    # Around whatever stands before, between and after the tables.
    starts = [whole.index(table.tobytes()) for table in tables]
    places = {start + step for start in (*starts, len(whole)) for step in range(-40, 2)}
    for place in sorted(places.intersection(range(len(whole)))):
        for bit in (1, 8, 64):
            entry.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
            found = cache.cached(SCENE, lambda: tables)
            assert [(each.dtype, each.tobytes()) for each in found] == [
                (each.dtype, each.tobytes()) for each in tables
            ], (place, bit)


def test_an_interrupted_bake_leaves_no_entry_and_can_be_begun_again(monkeypatch):
    def interrupt(_, done):
        if done > bake.STEPS / 2:
            raise KeyboardInterrupt

    with hr.Renderer(SCENE, "cpu") as renderer:
        with monkeypatch.context() as patch:
            patch.setattr(Progress, "update", interrupt)
            with pytest.raises(KeyboardInterrupt):
                picture(renderer)
        assert not entries()
        assert picture(renderer) == fresh_picture()


def test_with_the_cache_off_nothing_is_stored_and_any_threads_bake_the_same(bakes, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "0")
    box = hr.Instance(shapes.box(0.3, matte()), 0.15 * UP)
    scene = dataclasses.replace(SCENE, instances=[*SCENE.instances, box], background=(1, 1, 1))
    assert fresh_picture(scene, threads=1) == fresh_picture(scene, threads=3)
    assert (len(bakes), entries()) == (2, [])


def test_a_cache_that_cannot_be_written_fails_no_render(tmp_path):
    expected = fresh_picture()
    cache_folder().rename(tmp_path / "moved")
    cache_folder().write_text("a file in the folder's place")
    assert fresh_picture() == expected


@pytest.mark.parametrize(
    ("copies", "message"),
    [(1000, "baking the light of 1,024,000 triangles needs .* GiB"), (17_000, "use photo")],
)
def test_a_bake_that_cannot_fit_is_refused_before_it_begins(bakes, monkeypatch, copies, message):
    monkeypatch.setattr("hyperray.core.memory.total_memory", lambda: 2**30)
    monkeypatch.setattr("hyperray.render.packing.scene.MAX_COPIED_TRIANGLES", 0)
    ball = shapes.sphere()
    scene = hr.Scene([hr.Instance(ball, (x, 0, 0)) for x in range(copies)], lights=[SUN])
    with hr.Renderer(scene, "cpu") as renderer:
        monkeypatch.setattr(prepare, "pack_scene", None)
        with pytest.raises(LimitError, match=message):
            picture(renderer)
        assert renderer.render(hr.Camera(2, 2), toward((0, 0, 0), distance=3), fov=1)["rgb"].any()
    assert not bakes
