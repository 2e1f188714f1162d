"""Missions and outdoor scenes through `fly` and datasets."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import ExifTags, Image
from typer.testing import CliRunner

import hyperray as hr
from hyperray import datasets
from hyperray.cli.main import app
from tests.outdoors.sites import metres_per_degree, raster
from tests.outdoors.test_missions import SQUARE, forward, local, misses

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False)


def field(latitude=47.0, longitude=8.0, height=500.0):
    corner = longitude - 20e-4, latitude + 20e-4
    return raster("field.tif", np.full((40, 40), height), 1e-4, "EPSG:4326", corner)


def fly(options):
    result = run(f"fly {field()} --backend cpu --size 32x24 --fps 10 --save-trace t.txt {options}")
    assert result.exit_code == 0, result.output
    return hr.load_trace("t.txt").poses


def test_a_mission_runs_to_its_end_unless_seconds_are_given():
    poses = fly(f"--mission {local()} --gimbal -90")
    assert misses(poses, np.array(SQUARE)).max() < 0.5
    assert_allclose(forward(poses)[:, 2], -1, atol=1e-5)
    assert_allclose(fly("--mission a.toml --gimbal -90 --seconds 3"), poses[:30], atol=1e-5)


def test_a_tour_takes_an_altitude_and_a_target():
    poses = fly("--seconds 4 --altitude 30 --target 0,0,0")
    assert_allclose(poses[:, 2], 30, atol=1)
    toward = -poses[:, :3] / np.linalg.norm(poses[:, :3], axis=1, keepdims=True)
    assert_allclose(forward(poses), toward, atol=1e-5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--gimbal 90", "-90 looks straight down"),
        ("--overlap 0.5", "for the mission survey"),
        ("--mission orbit --target church", "no object of that name"),
        ("--mission survey --altitude 0.5", "fly higher"),
        ("--mission a.toml", "would hit Ground"),
    ],
)
def test_a_refusal_leaves_no_file(options, message):
    local([(0, 0, 5), (30, 0, -5)])
    with pytest.raises(hr.HyperrayError, match=message):
        run(f"fly {field()} --backend cpu {options}")
    assert {path.name for path in Path().iterdir()} == {"a.toml", "field.tif"}


def degrees(gps, value, side, negative):
    return np.dot(list(map(float, gps[value])), (1, 1 / 60, 1 / 3600)) * (-1) ** (
        gps[side] == negative
    )


@pytest.mark.parametrize("place", [(47.0, 8.0, 500.0), (-31.5, -68.25, -400.0)])
def test_a_survey_has_its_places_and_lens_in_exif_and_depth_from_any_height(place):
    command = f"dataset generate {field(*place)} --mission survey --altitude 200 --overlap 0.6"
    assert run(f"{command} --size 64x48 --fov 60 --backend cpu -o out").exit_code == 0
    assert run("dataset check out").exit_code == 0
    photos, samples = sorted(Path("out/images").glob("*.jpg")), list(datasets.Dataset("out"))
    assert len(photos) == len(samples) > 5
    for photo, sample in zip(photos, samples, strict=True):
        with Image.open(photo) as image:
            exif, (x, y, z) = image.getexif(), sample["pose"][:3]
        gps, lens = exif.get_ifd(ExifTags.IFD.GPSInfo), exif.get_ifd(ExifTags.IFD.Exif)
        found = np.array([degrees(gps, 2, 1, "S"), degrees(gps, 4, 3, "W")])
        assert_allclose((found - place[:2]) * metres_per_degree(place[0]), (y, x), atol=0.02)
        assert float(gps[6]) * (-1) ** gps[5][0] == pytest.approx(place[2] + z, abs=1e-3)
        pixels_per_mm = float(lens[ExifTags.Base.FocalPlaneXResolution]) / 10
        focal = float(lens[ExifTags.Base.FocalLength]) * pixels_per_mm
        assert focal == pytest.approx(32 / np.tan(np.radians(30)), rel=1e-4)
        assert z == pytest.approx(200, abs=0.3)
        assert sample["depth"][24, 32] == pytest.approx(z, abs=1e-3)
