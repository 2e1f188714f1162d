import copy

import numpy as np
import pytest
import torch
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.yaw import labels
from hyperray.yaw.augmentation import Augmentation, augmented
from hyperray.yaw.pairs import Sampling, ScenePairs
from hyperray.yaw.panoramas import PanoramaPairs
from hyperray.yaw.sources import Origin
from tests.envs.drones.halls import hall


@pytest.fixture(scope="module")
def room():
    with ScenePairs("builtin:room", backend="cpu", threads=1) as source:
        yield source


def resampled(source, **sampling):
    other = copy.copy(source)
    other.sampling = Sampling(**sampling)
    return other


def warp_error(pairs, offset=0.0):
    rotations = labels.rotation_of_label(pairs.labels + offset, pairs.fov)
    warped, covered = labels.warp(pairs.a, rotations, pairs.fov)
    return np.abs(warped - pairs.b)[covered].mean()


def test_warping_a_by_the_label_reproduces_b(room):
    # Blurred a little, since no interpolation can follow an edge as sharp as a pixel.
    pairs = resampled(room, augmentation=Augmentation(2, blur=1, always=True)).batch(0, 16)
    error = warp_error(pairs)
    assert error < 2
    # The best fit is within a tenth of a pixel of the label, along each axis.
    for step in np.diag([0.2 / 32, 0.2 / 32, 0.2 / 32 / np.pi]):
        assert error < min(warp_error(pairs, step), warp_error(pairs, -step))


def test_a_batch_depends_only_on_its_number(room):
    source = resampled(room, size=16, augmentation=Augmentation.named(("all",)))
    first, other, again = (source.batch(number, 8) for number in (3, 4, 3))
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first.a, other.a)


def test_the_baseline_draws_fill_their_ranges(room):
    pairs = resampled(room, size=8).batch(0, 1000)
    assert np.radians([pairs.fov.min(), pairs.fov.max()]) == pytest.approx((0.3, 1.2), abs=0.01)
    turns = Rotation.from_matrix(labels.rotation_of_label(pairs.labels, pairs.fov))
    reach = np.minimum(30, pairs.fov / 2)
    limits = np.column_stack([reach, reach, np.full(1000, 30)])
    forward, swapped = (
        (np.abs(each.as_euler("yxz", degrees=True)) / limits).max(axis=1)
        for each in (turns, turns.inv())
    )
    assert 0.99 < np.minimum(forward, swapped).max() < 1.0001
    assert min((forward > 1.001).mean(), (swapped > 1.001).mean()) > 0.03  # both orders occur


def test_translation_moves_the_second_camera_of_half_the_pairs(room):
    still = resampled(room, size=32, max_angle=0).batch(0, 64)
    moved = resampled(room, size=32, max_angle=0, augmentation=Augmentation(translation=0.05))
    pairs = moved.batch(0, 64)
    np.testing.assert_array_equal(still.a, still.b)
    assert 0.3 < (pairs.a != pairs.b).any(axis=(1, 2, 3)).mean() < 0.7


def test_device_frames_stay_tensors(room):
    class DeviceRenderer:
        def render(self, *arguments, **options):
            return {"rgb": torch.from_numpy(room._renderer.render(*arguments, **options)["rgb"])}

    on_host = resampled(room, size=16, augmentation=Augmentation(color=1, blur=1))
    on_device = copy.copy(on_host)
    on_device._renderer, on_device._tensors = DeviceRenderer(), True
    pairs = on_device.batch(0, 4)
    assert isinstance(pairs.b, torch.Tensor)
    np.testing.assert_allclose(pairs.b.numpy().astype(int), on_host.batch(0, 4).b, atol=1)


def flat_panoramas(folder, count):
    for index in range(count):
        Image.new("RGB", (16, 8), (10 * index, 0, 0)).save(folder / f"{index:02d}.png")


def test_a_batch_is_split_evenly_over_distinct_scenes(tmp_path):
    flat_panoramas(tmp_path, 12)
    source = PanoramaPairs(tmp_path, Sampling(size=8))
    pairs = source.batch(0, 32)
    assert np.unique(pairs.scene, return_counts=True)[1].tolist() == [4] * 8
    np.testing.assert_array_equal(pairs.b[:, 0, 0, 0], 10 * pairs.scene)
    assert source.batch(0, 3, scene=11).scene.tolist() == [11] * 3


def test_cuts_from_a_panorama_are_pinhole_views(tmp_path):
    """Each texel's colour is its direction, so a cut shows its own camera."""
    row, column = np.indices((128, 256)) + 0.5
    rise, turn = np.pi * (0.5 - row / 128), 2 * np.pi * (0.5 - column / 256)
    rays = np.dstack([np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)])
    Image.fromarray(np.rint(127.5 + 127.5 * rays).astype(np.uint8)).save(tmp_path / "rays.png")
    pairs = PanoramaPairs(tmp_path / "rays.png", Sampling(size=32, fov=(50, 90))).batch(0, 24)
    across = (np.arange(32) + 0.5) / 16 - 1
    for a, b, label, fov, _ in zip(*pairs, strict=True):
        right, up = np.tan(np.radians(fov) / 2) * np.array(np.meshgrid(across, -across))
        own = np.dstack([right, up, np.ones_like(up)]).reshape(-1, 3)
        own /= np.linalg.norm(own, axis=1, keepdims=True)
        of_a, of_b = (np.linalg.lstsq(own, x.reshape(-1, 3) / 127.5 - 1)[0].T for x in (a, b))
        assert np.linalg.det(of_a) == pytest.approx(-1, abs=0.02)  # left-handed: not mirrored
        np.testing.assert_allclose(of_a.T @ of_b, labels.rotation_of_label(label, fov), atol=0.01)


def test_detail_finer_than_a_pixel_is_averaged(tmp_path):
    speckles = np.random.default_rng(0).integers(0, 256, (512, 1024), np.uint8)
    Image.fromarray(speckles).save(tmp_path / "speckles.png")
    pairs = PanoramaPairs(tmp_path, Sampling(size=16, fov=(60, 60))).batch(0, 4)
    assert pairs.a.std() < 1.2 * speckles.std() / (60 / 16 * 1024 / 360)


@pytest.mark.parametrize("scale", [np.uint16(257), np.uint16(16), np.float32(1 / 255)])
def test_deep_panoramas_give_the_cuts_of_their_eight_bits(scale, tmp_path):
    greys = np.random.default_rng(0).integers(0, 256, (64, 128), np.uint8)
    Image.fromarray(greys).save(tmp_path / "plain.png")
    Image.fromarray(greys * scale).save(tmp_path / "deep.tif")
    plain, deep = (
        PanoramaPairs(tmp_path / name, Sampling(size=8)).batch(0, 2).a
        for name in ("plain.png", "deep.tif")
    )
    np.testing.assert_array_equal(deep, plain)


def test_bad_panoramas_are_named(tmp_path):
    with pytest.raises(hr.InputError, match="has no panoramas"):
        PanoramaPairs(tmp_path)
    Image.new("RGB", (40, 30)).save(tmp_path / "photo.jpg")
    with pytest.raises(hr.InputError, match=r"photo\.jpg is 1\.33 times as wide"):
        PanoramaPairs(tmp_path)
    (tmp_path / "photo.jpg").write_bytes(b"text")
    with pytest.raises(hr.InputError, match=r"cannot read .*photo\.jpg"):
        PanoramaPairs(tmp_path)


@pytest.mark.parametrize(
    ("files", "source", "message"),
    [
        (["config.json", "curves.png"], ".", "is a run or a checkpoint.*--model"),
        (["checkpoint.h5"], "checkpoint.h5", "is a run or a checkpoint.*--model"),
        (["frames.jsonl"], ".", "is a recorded folder"),
        (["hall.HDR"], "hall.HDR", "tone-mapped"),
    ],
)
def test_what_is_mistaken_for_an_origin_is_named(files, source, message, tmp_path):
    for name in files:
        (tmp_path / name).touch()
    with pytest.raises(hr.InputError, match=message):
        Origin.of([str(tmp_path / source)])


def test_origins_are_told_apart(tmp_path):
    flat_panoramas(tmp_path, 2)
    assert Origin.of([str(tmp_path)]).kind == "panoramas"
    with pytest.raises(hr.InputError, match="not a mix"):
        Origin.of([str(tmp_path), "house:0"])
    (tmp_path / "textured.obj").touch()
    assert Origin.of([str(tmp_path), "house:0-1"]).kind == "scenes"


def changed(images, **changes):
    return augmented(images, Augmentation(**changes), np.random.default_rng(0))


IMAGES = np.random.default_rng(1).integers(0, 256, (16, 32, 32, 3), np.uint8)


def test_blur_is_gaussian():
    expected = gaussian_filter(IMAGES.astype(float), (0, 1.5, 1.5, 0))
    assert np.abs(changed(IMAGES, blur=1.5, always=True) - expected)[:, 7:-7, 7:-7].max() < 0.55


@pytest.mark.parametrize("convert", [np.asarray, torch.from_numpy])
def test_noise_has_its_deviation_and_differs_between_a_and_b(convert):
    noisy = np.asarray(changed(convert(np.full_like(IMAGES, 128)), noise=10, always=True))
    assert (noisy.mean(), noisy.std()) == pytest.approx((128, 10), abs=0.2)
    assert abs(np.corrcoef(noisy.reshape(2, -1))[0, 1]) < 0.03


def test_tensors_change_as_arrays_do():
    expected = changed(IMAGES, color=1, blur=1.5)
    result = changed(torch.from_numpy(IMAGES), color=1, blur=1.5)
    assert result.dtype == torch.uint8
    assert np.abs(result.numpy().astype(int) - expected).max() <= 1
    assert (expected != IMAGES).mean() > 0.5


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Sampling(fov=(70, 50)), "greatest fov"),
        (lambda: Sampling(max_angle=80), "max_angle"),
        (lambda: Augmentation.named(("colour",)), "Did you mean 'color'"),
        (lambda: ScenePairs([]), "at least one scene"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(hr.InputError, match=message):
        make()


def test_the_views_of_a_pair_do_not_share_their_noise():
    with ScenePairs([hall()], Sampling(16, max_angle=0.001), quality="photo", samples=1) as source:
        pairs = source.batch(0, 2)
    assert (pairs.a != pairs.b).mean() > 0.5
