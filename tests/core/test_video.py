import tracemalloc

import av
import numpy as np
import pytest

import hyperray as hr
from hyperray.core.video import video_writer


def flat(colour, count=1, width=32, height=16):
    return np.full((count, height, width, 3), colour, np.uint8)


def test_ten_seconds_decode_to_300_evenly_timed_frames_in_order(tmp_path):
    with video_writer(tmp_path / "a.mp4", 32, 16, 30) as write:
        for index in range(100):
            write(flat(2 * index + 20, count=3))
    with av.open(tmp_path / "a.mp4") as video:
        frames = list(video.decode(video=0))
        assert video.duration == 10 * av.time_base
    np.testing.assert_allclose([frame.time for frame in frames], np.arange(300) / 30, atol=1e-6)
    greys = [frame.to_ndarray(format="rgb24").mean() for frame in frames]
    np.testing.assert_allclose(greys, np.arange(300) // 3 * 2 + 20, atol=3)


def test_colours_are_limited_range_bt709_and_tagged_so(tmp_path):
    with video_writer(tmp_path / "a.mp4", 32, 16, 30) as write:
        write(flat((255, 0, 0)))
    with av.open(tmp_path / "a.mp4") as video:
        frame, codec = next(video.decode(video=0)), video.streams.video[0].codec_context
        assert (codec.name, frame.format.name) == ("h264", "yuv420p")
        tags = codec.color_primaries, codec.color_trc, codec.colorspace, codec.color_range
    assert tags == (1, 13, 1, 1)  # H.273's BT.709, sRGB and BT.709; then limited range
    expected = 16 + 219 * 0.2126, 128 - 224 * 0.2126 / 1.8556, 240
    np.testing.assert_allclose([bytes(plane)[0] for plane in frame.planes], expected, atol=1.5)
    data = (tmp_path / "a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("name", ["a.MP4", "a.mkv", "a.mov"])
@pytest.mark.parametrize(("width", "height"), [(33, 17), (1, 1)])
def test_odd_sides_grow_by_one_pixel(tmp_path, name, width, height):
    with video_writer(tmp_path / name, width, height, 29.97) as write:
        write(flat(200, 2, width, height))
    with av.open(tmp_path / name) as video:
        frames = np.array([frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)])
    np.testing.assert_allclose(frames, flat(200, 2, width + 1, height + 1), atol=2)


def test_frames_do_not_pile_up(tmp_path):
    tracemalloc.start()
    with video_writer(tmp_path / "a.mp4", 256, 256, 30) as write:
        for index in range(200):
            write(flat(index, 1, 256, 256))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * flat(0, 1, 256, 256).nbytes


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
def test_a_failure_keeps_the_old_file_and_leaves_no_other(tmp_path, failure):
    def fail():
        with video_writer(tmp_path / "a.mp4", 32, 16, 30) as write:
            write(flat(0, count=50))
            raise failure

    (tmp_path / "a.mp4").write_text("old")
    with pytest.raises(failure):
        fail()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "width", "fps", "frames", "message"),
    [
        ("a.gif", 32, 30, [flat(0)], "ends in .mp4"),
        ("a.mp4", 32, 0, [flat(0)], "fps"),
        ("a.mp4", 20_000, 30, [], "limit"),
        ("a.mp4", 30, 30, [flat(0)], "shape"),
        ("a.mp4", 32, 30, [], "at least one frame"),
    ],
)
def test_mistakes_are_named(tmp_path, name, width, fps, frames, message):
    with (
        pytest.raises(hr.HyperrayError, match=message),
        video_writer(tmp_path / name, width, 16, fps) as write,
    ):
        list(map(write, frames))
    assert not list(tmp_path.iterdir())
