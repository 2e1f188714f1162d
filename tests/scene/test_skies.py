import dataclasses
import math

import cv2
import numpy as np
import OpenEXR
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hyperray as hr
from hyperray.scene import atmosphere
from hyperray.scene.daylight import daylight
from hyperray.scene.dome_files import read_dome
from hyperray.scene.outdoors import under_sky
from tests.scene.test_gltf_writer import saved

# Eighths up to 4, which Radiance's shared exponent and a half float both hold exactly.
PIXELS = np.random.default_rng(0).integers(0, 32, (8, 16, 3)).astype(np.float32) / 8
RADIANCE = cv2.imencode(".hdr", PIXELS[..., ::-1])[1].tobytes()
BOX = hr.Scene([hr.Instance(hr.shapes.box(3))])


def hdr(folder, data=RADIANCE):
    (folder / "sky.hdr").write_bytes(data)
    return folder / "sky.hdr"


def exr(folder, channels, compression=OpenEXR.PIZ_COMPRESSION):
    OpenEXR.File({"compression": compression}, channels).write(str(folder / "sky.exr"))
    return folder / "sky.exr"


def irradiance(dome):
    """On level ground, by the midpoint rule."""
    height = len(dome.pixels)
    zeniths = (np.arange(height // 2) + 0.5) * np.pi / height
    return np.sin(2 * zeniths) * np.pi**2 / height @ dome.pixels[: height // 2].mean(axis=1)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (b"", b"", PIXELS),
        (b"#?RADIANCE", b"#?RGBE\n# made by a program\nEXPOSURE=1", PIXELS),
        (b"\n\n-Y 8 +X 16\n", b"\r\n\r\n-Y 8 +X 16\r\n", PIXELS),
        (b"-Y 8 +X", b"+Y 8 -X", PIXELS[::-1, ::-1]),
    ],
)
def test_a_radiance_file_gives_its_values(tmp_path, old, new, expected):
    assert_array_equal(read_dome(hdr(tmp_path, RADIANCE.replace(old, new, 1))).pixels, expected)


def test_a_radiance_file_cut_anywhere_is_refused(tmp_path):
    for length in range(len(RADIANCE)):
        with pytest.raises(hr.SceneError, match=r"sky\.hdr: .*(cut short|header|not a Radiance)"):
            read_dome(hdr(tmp_path, RADIANCE[:length]))


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        (b"-Y 8 +X 16", b"-Y 500000 +X 1000000", hr.LimitError, "past the limit of 16,384"),
        (b"-Y 8 +X 16", b"-Y 16 +X 16", hr.SceneError, "twice as wide"),
        (b"rle_rgbe", b"rle_xyze", hr.SceneError, "XYZ"),
    ],
)
def test_a_header_is_judged_before_the_pixels(tmp_path, old, new, error, message):
    with pytest.raises(error, match=message):
        read_dome(hdr(tmp_path, RADIANCE.replace(old, new)))


def test_an_exr_file_gives_its_values(tmp_path):
    rgba = np.dstack([PIXELS, np.ones((8, 16))]).astype(np.float16)
    layer = {f"View.Combined.{name}": PIXELS[..., k].copy() for k, name in enumerate("RGB")}
    for channels in ({"RGB": PIXELS}, {"RGBA": rgba}, layer):
        assert_array_equal(read_dome(exr(tmp_path, channels)).pixels, PIXELS)
    grey = read_dome(exr(tmp_path, {"Y": PIXELS[..., 0].copy()}))
    assert_array_equal(grey.pixels, PIXELS[..., [0, 0, 0]])


@pytest.mark.parametrize("value", [np.nan, np.inf, -1])
def test_a_bad_texel_is_named(tmp_path, value):
    pixels = PIXELS.copy()
    pixels[3, 5, 1] = value
    with pytest.raises(hr.SceneError, match=rf"sky\.exr: .* row 3, column 5 holds {value}"):
        read_dome(exr(tmp_path, {"RGB": pixels}))


def test_a_bad_exr_file_is_refused(tmp_path):
    with pytest.raises(hr.SceneError, match="twice as wide"):
        read_dome(exr(tmp_path, {"RGB": PIXELS[:, :8].copy()}))
    with pytest.raises(hr.SceneError, match="but has Z"):
        read_dome(exr(tmp_path, {"Z": PIXELS[..., 0].copy()}))
    path = exr(tmp_path, {"RGB": PIXELS})
    data = path.read_bytes()
    for length in (20, len(data) // 2, len(data) - 1):
        path.write_bytes(data[:length])
        with pytest.raises(hr.SceneError, match=r"sky\.exr: .*cut short"):
            read_dome(path)


def test_a_wide_dome_is_averaged_down_and_keeps_its_power():
    pixels = np.zeros((5, 10_240, 3), np.float32)
    pixels[2, 7] = 1000
    small = hr.Dome(pixels).pixels
    assert small.shape == (2, 4096, 3)
    assert small.mean() == pytest.approx(pixels.mean())
    # Texel 7 spans 2.8 to 3.2 of the new columns, and 0.8 to 1.2 of the new rows.
    assert_allclose(small[:, 2:4], 1000 * 0.2 * 0.2, rtol=1e-5)


def test_sunlight_follows_beers_law():
    overhead = np.array([5.8, 12.5, 29]) * 8 + np.array([19, 20, 22]) * 1.2
    overhead = (overhead + np.array([1.7, 1.7, 0.1]) * 15) / 1000
    for sine in (1, 0.5):
        assert_allclose(atmosphere.sunlight(0, sine), np.exp(-overhead / sine), rtol=0.01)


def test_overcast_is_the_cies():
    dome, sun = daylight("overcast")
    sines = np.cos((np.arange(256) + 0.5) * np.pi / 512)
    assert sun is None
    assert_allclose(dome.pixels[:256, 9, 1] / dome.pixels[0, 0, 1], (1 + 2 * sines) / 3, rtol=3e-3)


def test_the_day_dims_and_reddens_as_the_sun_sinks():
    levels, blues = [], []
    for elevation in (90, 45, 15, 3, 0, -4, -9, -20):
        dome, light = daylight("clear", 0, elevation, 64)
        beam = light.intensity * np.array(light.color) * -light.direction[2]
        levels.append((irradiance(dome) + beam).mean() / np.pi)
        blues.append(light.color[2])
        assert light.direction[2] <= 0
    assert levels[:7] == sorted(levels[:7], reverse=True)
    assert blues[:5] == sorted(blues[:5], reverse=True)
    assert 0.9 < levels[0] < 1.15
    assert 0.003 < levels[-1] < 0.03


@pytest.mark.parametrize(("azimuth", "place"), [(0, (0, 1)), (90, (1, 0)), (-90, (-1, 0))])
def test_the_sun_stands_at_its_bearing_and_the_sky_glows_there(azimuth, place):
    scene = hr.load_scene("builtin:room", dome="clear", sun=f"{azimuth}, 30")
    way = np.array([*np.multiply(place, math.sqrt(0.75)), 0.5])
    assert_allclose(scene.lights[0].direction, -way, atol=1e-6)
    poses = [hr.look_at((0, 0, 0), way * (side, side, 1)) for side in (1, -1)]
    with hr.Renderer(hr.Scene([], background=scene.background), "cpu") as renderer:
        toward, away = renderer.render(hr.Camera(4, 4, 2), poses)["rgb"]
    assert toward[..., 0].min() > away[..., 0].max() + 50


def test_what_a_sky_replaces():
    dome, lamp, sun = hr.Dome(PIXELS), hr.Light("point"), hr.Light("directional", intensity=7)
    lit = dataclasses.replace(BOX, lights=[lamp, sun], exposure=0.25)
    clear = under_sky(lit, "clear", None)
    assert clear.lights[1:] == (lamp,)
    assert clear.lights[0].intensity * 0.25 == daylight()[1].intensity
    assert under_sky(lit, "overcast", None).lights == (lamp,)
    assert under_sky(lit, dome, None).lights == (sun, lamp)
    assert under_sky(clear, dome, None).lights == (lamp,)
    for scene in (BOX, clear):
        assert under_sky(scene, None, (9, 20)).background is daylight("clear", 9, 20)[0]
    moved = under_sky(dataclasses.replace(lit, background=0.5), None, (90, 0))
    assert (moved.background, moved.lights[0].intensity) == ((0.5,) * 3, 7)
    assert moved.lights[0].direction == (-1, 0, 0)


def test_a_pin_names_the_scene_under_any_sky(tmp_path):
    path = saved(BOX, tmp_path)
    scene = hr.load_scene(f"{path}@{hr.load_scene(path).digest}", dome=hdr(tmp_path), sun=(0, 40))
    assert_array_equal(scene.background.pixels, PIXELS)
    assert [light.kind for light in scene.lights] == ["directional"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dome": "sunny"}, "one of clear, overcast, dusk, night, not 'sunny'"),
        ({"dome": 3}, "not 3"),
        ({"dome": "absent.hdr"}, "cannot read absent.hdr"),
        ({"sun": "120"}, "such as 120,35"),
        ({"sun": "120,5,35"}, "such as 120,35"),
        ({"sun": (0, np.nan)}, "such as 120,35"),
        ({"sun": (35, 120)}, "elevation must be from -90 to 90"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.load_scene("house:0", **options)


@pytest.mark.parametrize("dome", ["dusk", "sky.hdr"])
def test_a_recipe_finds_a_sky_beside_it(tmp_path, dome):
    from hyperray.datasets import Recipe

    (tmp_path / "a.toml").write_text(f'scenes = ["house:0"]\nload.dome = "{dome}"\n')
    expected = dome if dome == "dusk" else str(tmp_path / dome)
    assert Recipe.from_file(tmp_path / "a.toml").load == {"dome": expected}
