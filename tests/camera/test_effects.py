import math

import numpy as np
import pytest
from scipy import stats

import hyperray as hr
from hyperray.camera.effects import EventCamera, noisy_rgb, stereo_depth

CAMERA = hr.Camera.pinhole(200, 100, (400, 300, 99.5, 49.5))
EXACT = {"disparity_noise": 0, "disparity_step": 0}


def linear(levels):
    value = np.asarray(levels) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def grey(level, shape=(1, 200, 200)):
    return np.full((*shape, 3), level, np.uint8)


def wall(distance, count=4):
    return np.full((count, 100, 200), distance, np.float32)


def static(seed, shape):
    return np.random.default_rng(seed).integers(0, 256, (*shape, 3), np.uint8)


def test_exposure_multiplies_linear_light():
    ramp = np.broadcast_to(np.arange(256, dtype=np.uint8)[:, None], (3, 1, 256, 3))
    same, darker, brighter = noisy_rgb(ramp, exposure=(1, 0.25, 3), full_well=None)[:, 0, :, 0]
    assert same.tolist() == list(range(256))
    for found, gain in ((darker, 0.25), (brighter, 3)):
        wanted = np.minimum(gain * linear(same), 1)
        assert (linear(found - 0.53) <= wanted).all()
        assert (wanted <= linear(found + 0.53)).all()


@pytest.mark.parametrize(
    ("level", "exposure", "well", "read"), [(128, 1, 500, 0), (60, 2, 2000, 20), (230, 0.1, 900, 3)]
)
def test_variance_is_the_electron_count_plus_read_noise(level, exposure, well, read):
    clean = grey(level)
    electrons = well * linear(noisy_rgb(clean, exposure=exposure, full_well=well, read_noise=read))
    mean = well * exposure * linear(level)
    assert electrons.mean() == pytest.approx(mean, rel=0.002)
    assert electrons.var() == pytest.approx(mean + read**2, rel=0.02)
    assert abs(stats.kurtosis(electrons.ravel())) < 0.06
    assert (clean == level).all()


def test_noise_is_independent_between_neighbours_and_keys():
    def noise(**keys):
        return noisy_rgb(grey(128), full_well=300, **keys)[0]

    base = noise()
    others = [noise(seed=1), noise(frame=1), noise(world=1), noise(sensor="right")]
    others += [noise(world=1, frame=1), *(np.roll(base, 1, axis) for axis in range(3))]
    correlations = np.corrcoef([image.ravel() for image in (base, *others)])
    assert np.abs(correlations - np.eye(9)).max() < 4 / math.sqrt(base.size)


def depth_effect(rgb, **keys):
    return stereo_depth(rgb[..., 0] / 50, hr.Camera(37, 31), dropout=0.2, patch=2, **keys)


def event_effect(rgb, frame, **keys):
    sensor = EventCamera(mismatch=0.2, **keys)
    sensor.counts(rgb, frame)
    events = sensor.events(255 - rgb, frame + 1)
    return [events[events["camera"] == i][["t", "x", "y", "polarity"]] for i in range(len(rgb))]


@pytest.mark.parametrize("effect", [noisy_rgb, depth_effect, event_effect])
def test_a_world_ignores_its_place_in_the_batch(effect):
    rgb, worlds, chosen = static(0, (70, 31, 37)), np.arange(70), np.array([69, 3, 58])
    whole = effect(rgb, seed=5, frame=worlds % 7)
    some = effect(rgb[chosen], seed=5, frame=chosen % 7, world=chosen)
    assert all(np.array_equal(whole[i], image) for i, image in zip(chosen, some, strict=True))
    assert not np.array_equal(effect(rgb[3:4], seed=5, frame=3, world=4)[0], whole[3])


@pytest.mark.parametrize("distance", [1, 4])
def test_depth_noise_grows_with_the_square_of_distance(distance):
    clean = wall(distance)
    depth = stereo_depth(clean, CAMERA, baseline=0.1, disparity_step=0, shadows=False)
    assert depth.mean() == pytest.approx(distance, rel=2e-4)
    assert depth.std() == pytest.approx(distance**2 * 0.08 / (400 * 0.1), rel=0.01)
    assert (clean == distance).all()


def test_disparities_come_in_steps():
    depth = stereo_depth(wall(3), CAMERA, disparity_noise=0, disparity_step=0.5, shadows=False)
    assert depth == pytest.approx(20 / 6.5)


def test_dropout_has_its_rate_and_patch_size():
    chances = np.array([0, 0.1, 0.5, 1])
    depth = stereo_depth(wall(2), CAMERA, dropout=chances, patch=2, shadows=False, invalid=0)
    assert (depth == 0).mean(axis=(1, 2)) == pytest.approx(chances, abs=0.02)
    assert np.array_equal(depth[:, ::2, ::2], depth[:, 1::2, 1::2])


def test_misses_and_depths_past_the_limits_are_invalid():
    clean = np.array([[[np.inf, np.nan, -1, 0, 0.2, 1, 5, 9]]])
    depth = stereo_depth(clean, hr.Camera(8, 1), limits=(0.3, 6), shadows=False, **EXACT)
    assert depth[0, 0] == pytest.approx([np.inf] * 5 + [1, 5, np.inf])


def test_shadows_are_what_a_second_camera_cannot_see():
    boxes = [((0.1, 30, 30), (5, 0, 0)), ((0.01, 0.2, 0.1), (1.3, 0.03, 0))]
    scene = hr.Scene([hr.Instance(hr.shapes.box(size), place) for size, place in boxes])
    left, right = np.array([[0, 0, 0, 1, 0, 0, 0], [0, -0.08, 0, 1, 0, 0, 0]])
    with hr.Renderer(scene, backend="cpu") as renderer:
        frames = renderer.render(CAMERA, left, previous=right, outputs=("depth", "flow_status"))
    depth = stereo_depth(frames["depth"], CAMERA, baseline=0.08, **EXACT)
    hidden = frames["flow_status"] != 0
    assert (frames["flow_status"] == 4).sum() > 400
    assert (np.isinf(depth) != hidden).sum(axis=2).max() <= 1  # the edge, within its pixel
    assert depth[~hidden] == pytest.approx(frames["depth"][~hidden])


def events_by_definition(frames, times, up, down):
    levels = np.log(linear(frames) @ (0.2126, 0.7152, 0.0722) + 0.005)
    for camera, y, x in np.ndindex(levels.shape[1:]):
        series = levels[:, camera, y, x]
        reference = series[0]
        for a, b, start, end in zip(series, series[1:], times, times[1:], strict=False):
            while b >= reference + up or b <= reference - down:
                polarity = 1 if b > reference else -1
                reference += up if polarity > 0 else -down
                yield camera, y, x, start + (end - start) * (reference - a) / (b - a), polarity


def test_events_match_their_definition_across_frames():
    frames, times = static(1, (6, 2, 5, 7)), [1, 1.01, 1.05, 1.06, 2, 2.5]
    sensor, counter = EventCamera((0.2, 0.33)), EventCamera((0.2, 0.33))
    lists = [sensor.events(*frame) for frame in zip(frames, times, strict=True)]
    for events, frame, time in zip(lists, frames, times, strict=True):
        assert np.array_equal(events, events[np.lexsort((events["t"], events["camera"]))])
        sums = np.zeros((2, 5, 7), int)
        np.add.at(sums, (events["camera"], events["y"], events["x"]), events["polarity"])
        assert np.array_equal(sums, counter.counts(frame, time))
    found = sorted(np.concatenate(lists)[["camera", "y", "x", "t", "polarity"]].tolist())
    wanted = list(events_by_definition(frames, times, 0.2, 0.33))
    assert len(wanted) > 1000
    assert np.array(found) == pytest.approx(np.array(wanted), abs=2e-5)


def test_a_return_to_the_first_image_undoes_every_event():
    sensor, frames = EventCamera(), static(2, (2, 1, 40, 40))
    _, out, still, back = (sensor.counts(frames[i], t) for t, i in enumerate((0, 1, 1, 0)))
    assert out.any()
    assert not still.any()
    assert np.array_equal(back, -out)


def test_mismatch_spreads_the_thresholds():
    sensor = EventCamera(0.03, mismatch=0.15)
    sensor.counts(grey(20), 0)
    change = math.log((1 + 0.005) / (linear(20) + 0.005))
    factors = np.log(change / (sensor.counts(grey(255), 1) + 0.5) / 0.03)
    assert (factors.mean(), factors.std()) == pytest.approx((0, 0.15), abs=0.003)


def test_a_reset_camera_starts_afresh_even_at_an_earlier_time():
    sensor = EventCamera()
    sensor.events(grey(10, (2, 3, 3)), 5)
    sensor.reset([True, False])
    assert set(sensor.events(grey(200, (2, 3, 3)), (0, 6))["camera"]) == {1}
    assert not len(sensor.events(grey(200, (2, 3, 3)), (1, 7)))
    sensor.reset()
    assert not len(sensor.events(grey(0, (1, 4, 4)), 0))


def test_a_refused_frame_changes_nothing():
    sensor = EventCamera()
    sensor.events(grey(100, (1, 1, 1)), 1)
    with pytest.raises(hr.InputError, match="time must increase"):
        sensor.events(grey(0, (1, 1, 1)), 1)
    with pytest.raises(hr.InputError, match=r"reset\(\) first"):
        sensor.events(grey(0, (2, 1, 1)), 2)
    assert not len(sensor.events(grey(100, (1, 1, 1)), 2))


def test_an_empty_batch_stays_empty():
    assert noisy_rgb(grey(0, (0, 4, 4))).shape == (0, 4, 4, 3)
    assert stereo_depth(wall(1, 0), CAMERA).shape == (0, 100, 200)
    assert not len(EventCamera().events(grey(0, (0, 4, 4)), 0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: noisy_rgb(grey(0)[0]), r"shape \(N, H, W, 3\)"),
        (lambda: noisy_rgb(grey(0) / 255), "must be uint8"),
        (lambda: noisy_rgb(grey(0), full_well=0), "full_well must be from 1"),
        (lambda: noisy_rgb(grey(0), exposure=[1, 2]), "exposure must be one value"),
        (lambda: noisy_rgb(grey(0), frame=0.5), "frame must hold whole numbers"),
        (lambda: stereo_depth(wall(1), hr.Camera(8, 8)), "depth must have shape"),
        (lambda: stereo_depth(wall(1), hr.Camera.equirectangular(200, 100)), "pinhole"),
        (lambda: stereo_depth(wall(1), CAMERA, limits=(3, 1)), "limits must be"),
        (lambda: EventCamera(0), "threshold must be from 0.01"),
        (lambda: EventCamera(seed=-1), "seed must be"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(hr.InputError, match=message):
        call()
