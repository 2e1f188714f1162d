"""The flags of `photo` and `baked`, against the same options in Python."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import OpenEXR
import pytest

import hyperray as hr
from hyperray.render.stabilizing import Stabilizer
from hyperray.render.takes import Take, one_before
from hyperray.scene.gltf.writer import write_glb
from tests.cli.test_fly import decoded
from tests.cli.test_render import run
from tests.denoiser import needs_denoiser
from tests.render.yard import POSES, error, yard

CAMERA, LENS = hr.Camera(32, 24, 70), "--size 32x24 --fov 70"


@pytest.fixture(autouse=True)
def renderer(in_empty_folder):
    with Path("yard.glb").open("wb") as file:
        write_glb(dataclasses.replace(yard(), lights=[]), file)
    np.save("poses.npy", POSES)
    with hr.Renderer(hr.load_scene("yard.glb", dome="overcast"), "cpu") as renderer:
        yield renderer


def rendered(flags, poses="poses.npy"):
    run(f"render yard.glb --dome overcast --poses {poses} {LENS} {flags} -o out.npz")
    with np.load("out.npz") as saved:
        return dict(saved)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--quality baked --tone-curve off", {"response": hr.Response(tone_curve=None)}),
        (
            "--quality photo --samples 3 --bounces 1 --seed 7 --camera-exposure 2.5",
            {"samples": 3, "bounces": 1, "seed": 7, "response": hr.Response(exposure=2.5)},
        ),
        (
            "--quality photo --samples 1 --camera-exposure OFF --white-balance 3200K",
            {"samples": 1, "response": hr.Response(exposure=None, white_balance=3200)},
        ),
        pytest.param(
            "--quality photo --samples 1 --denoise",
            {"samples": 1, "denoise": True},
            marks=needs_denoiser,
        ),
    ],
)
def test_render_gives_the_renderers_bytes(renderer, flags, options):
    names, quality = ("rgb", "radiance"), flags.split()[1]
    expected = renderer.render(CAMERA, POSES, outputs=names, quality=quality, **options)
    found = rendered(f"{flags} --outputs rgb,radiance")
    for name in names:
        np.testing.assert_array_equal(found[name], expected[name], strict=True)


def test_an_exr_holds_the_radiance_of_each_view_exactly(renderer):
    flags = "--quality photo --samples 2"
    run(f"render yard.glb --dome overcast --poses poses.npy {LENS} {flags} -o out.exr")
    parts = OpenEXR.File("out.exr").parts
    assert [part.name() for part in parts] == ["cam0/000000", "cam0/000001", "cam0/000002"]
    expected = renderer.render(CAMERA, POSES, outputs="radiance", quality="photo", samples=2)
    found = np.array([part.channels["RGB"].pixels for part in parts])
    np.testing.assert_array_equal(found, expected["radiance"], strict=True)


@needs_denoiser
def test_a_trace_is_stabilized_in_render_and_in_fly(renderer, monkeypatch):
    places = np.linspace((-2.5, 0.4, 1.6), (-2.5, 0.3, 1.6), 3)
    hr.Trace.at_rate(hr.look_at(places, (0, 0, 0.3)), 30).save("trace.txt")
    poses = hr.load_trace("trace.txt").poses
    take = Take(hr.RigCamera(CAMERA), poses, one_before(poses))
    options = {"quality": "photo", "samples": 1, "denoise": True}
    single = take.render(renderer, slice(None), **options)["rgb"]
    steady = take.render(renderer, slice(None), Stabilizer(), **options)["rgb"]
    assert error(steady[1:], single[1:]) > 1
    flags = "--quality photo --samples 1 --denoise"
    np.testing.assert_array_equal(rendered(flags, "trace.txt")["rgb"], steady)

    calls, stabilize = [], Stabilizer.__call__
    monkeypatch.setattr(Stabilizer, "__call__", lambda *a: calls.append(a[1]) or stabilize(*a))
    run(f"fly yard.glb --dome overcast --trace trace.txt {LENS} {flags} --outputs rgb,radiance")
    assert sum(map(len, calls)) == 3
    assert error(decoded()[:, :, :32], steady) < 8


def test_bench_gives_each_quality_its_own_options():
    flags = "--outputs rgb --quality high,photo --samples 2 --bounces 1 --tone-curve off"
    lines = run(f"bench yard.glb {flags} --cameras 2 --size 8 --seconds 0 --json").splitlines()
    high, photo = map(json.loads, lines)
    assert "samples" not in high
    assert (photo["samples"], photo["bounces"], photo["denoise"]) == (2, 1, False)
    assert photo["mrays_per_s"] == pytest.approx(photo["frames_per_s"] * 128e-6, abs=1e-3)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("render --samples 4", "samples is for the quality photo, not medium"),
        ("fly --quality baked --denoise", "denoise is for the quality photo, not baked"),
        ("fly --tone-curve off", "response is for the quality baked or photo, not high"),
        ("bench --bounces 0", "bounces is for the quality photo, not very_high"),
        ("render --quality photo --samples 0", "samples must be"),
        ("render --quality photo --camera-exposure bright", "auto, off or a number, not 'bright'"),
        ("render --quality photo --camera-exposure nan", "exposure must be"),
        ("render --quality photo --white-balance 65", "white_balance must be"),
        ("render --quality photo --tone-curve aces", "filmic"),
        ("render --outputs rgb,radiance -o out.exr", "holds radiance alone"),
    ],
)
def test_a_mistake_is_named_before_the_scene_is_loaded(command, message):
    with pytest.raises(hr.InputError, match=message):
        run(f"{command} missing.glb")
