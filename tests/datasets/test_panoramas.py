"""Panoramas as backdrops. The expected colours are the picture's own, looked up by direction."""

import numpy as np
import OpenEXR
import pytest

import hyperray as hr
from hyperray import datasets
from hyperray.core.srgb import decode_srgb
from tests.datasets.helpers import make, matrix, pixel_grid
from tests.datasets.test_objects import entry

SUN = np.array([0.0, 0.6, 0.8])


def radiance(ways):
    """Smooth colours, and a sun."""
    return 0.3 + 0.2 * ways + 60 * (ways @ SUN > 0.99)[..., None]


@pytest.fixture
def folder(tmp_path):
    polar, around = np.meshgrid(
        np.arange(0.5, 128) / 128 * np.pi,
        (0.5 - np.arange(0.5, 256) / 256) * 2 * np.pi,
        indexing="ij",
    )
    ways = np.dstack(
        [np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar)]
    )
    (tmp_path / "skies").mkdir()
    for name, level in (("a.exr", 1), ("B.EXR", 500)):
        pixels = (level * radiance(ways)).astype(np.float32)
        OpenEXR.File({}, {"RGB": pixels}).write(str(tmp_path / "skies" / name))
    return tmp_path / "skies"


def rays_of(sample):
    rays = np.dstack([pixel_grid(sample["rgb"]), np.ones(sample["rgb"].shape[:2])])
    rays = rays @ np.linalg.inv(sample["K"]).T @ matrix(sample["pose"])[:3, :3].T
    return rays / np.linalg.norm(rays, axis=2, keepdims=True)


@pytest.mark.parametrize("quality", ["high", "photo"])
def test_the_ground_and_the_sky_join_into_the_picture_at_any_level(folder, tmp_path, quality):
    outputs = {"outputs": "rgb,radiance", "samples": 64} if quality == "photo" else {}
    ratios = []
    for sample in datasets.Dataset(
        make(tmp_path / "data", folder, quality=quality, pitch=[-20, 0], **outputs)
    ):
        shown = sample["radiance"] if outputs else decode_srgb(sample["rgb"])
        ratios.append((shown / radiance(rays_of(sample))).mean(axis=1))
    # At `high` every surface has some gloss, which shows toward the horizon.
    np.testing.assert_allclose(ratios, np.median(ratios), rtol=0.07 if outputs else 0.15)


def test_an_object_casts_its_shadow_away_from_the_sun(folder, tmp_path):
    make(
        tmp_path / "data",
        folder,
        objects=[entry(size=1)],
        frames=16,
        empty=0,
        size="64x48",
        height=1.6,
    )
    offsets = []
    for sample in datasets.Dataset(tmp_path / "data"):
        np.testing.assert_allclose(sample["pose"][:3], (0, 0, 1.6), atol=1e-5)
        rays = rays_of(sample)
        ratios = decode_srgb(sample["rgb"]).sum(axis=2) / radiance(rays).sum(axis=2)
        is_shaded = (sample["instance"] == 0) & (ratios < 0.6 * np.median(ratios))
        ground = rays[is_shaded] * 1.6 / -rays[is_shaded, 2:]
        offsets += list(ground[:, :2] - sample["objects"][-1]["box3d"]["pose"][:2])
    assert len(offsets) > 100
    assert np.mean(offsets, axis=0)[1] < -0.25
    assert np.linalg.norm(offsets, axis=1).max() < 1.4


def test_nothing_flies_through_a_panorama(folder, tmp_path):
    with pytest.raises(hr.InputError, match="is a view from one place"):
        make(tmp_path / "data", folder, format="euroc")
