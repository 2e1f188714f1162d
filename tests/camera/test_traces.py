import numpy as np
import pytest

import hyperray as hr
from hyperray.camera.traces import Trace, read_poses, read_trace, write_trace
from tests.shared_data import SHARED_DATA, needs_shared_data

ROWS = "0.5 1.25 2 3 0 0 0.6 0.8\n1.5 -4 5 6 0 0 0 1\n"
POSES = [[1.25, 2, 3, 0.8, 0, 0, 0.6], [-4, 5, 6, 1, 0, 0, 0]]
HEADER = "timestamp tx ty tz qx qy qz qw\n"


def saved(tmp_path, text):
    (tmp_path / "trace.txt").write_text(text, encoding="utf-8", newline="")
    return tmp_path / "trace.txt"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", "\r\n\r\n"),
        "# " + HEADER + ROWS.replace("\n", "  # a remark\n"),
        "Flight 3, 2 poses\n\n" + HEADER.upper() + ROWS,
        ROWS.replace(" ", "\t"),
        (HEADER + ROWS).replace(" ", ",") + ",,,,,,,\n",
        ROWS.replace(" ", ", "),
        ROWS.replace(" ", ";").replace(".", ","),
        ROWS.replace(".", ",").replace("-", "−"),
        ROWS.replace("1.25", "1.25E+00").replace("0.5", '"5e-1"'),
    ],
)
def test_tum_as_people_save_it(tmp_path, text):
    trace = read_trace(saved(tmp_path, text))
    np.testing.assert_allclose(trace.poses, POSES)
    assert trace.stamps.tolist() == [500_000_000, 1_500_000_000]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no poses"),
        (ROWS + "2 1 2 3 0 0", "line 3 has 6 values"),
        (ROWS.replace("1.25", "nan"), "line 1 holds 'nan'"),
        (ROWS.replace("0.5", "#REF!"), "line 1 holds '#REF!'"),
        (ROWS.replace("0.5", "0.5s"), "line 1 holds '0.5s'"),
        (ROWS.replace("0 0 0 1", "0 0 0 0"), "line 2 has a quaternion of length 0"),
        (ROWS.replace("1.25", "1e999"), "finite"),
        ("# t x y z qw qx qy qz\n" + ROWS, "line 1 names the columns"),
        ("time,y,x,z,qx,qy,qz,qw\n" + ROWS, "line 1 names the columns"),
        ("1403715524907143168,1,2,3,1,0,0,0\n", "not in seconds"),
        ("0,1,2,3,1,0,0,0\n5000000,1,2,3,1,0,0,0\n", "not in seconds"),
        ("1 0 0 0 0 1 0 0 0 0 1 0\n", "KITTI"),
        ('{"poses": [{"position": [0, 0, 0], "yaw": 1, "pitch": 0}]}', "JSON"),
    ],
)
def test_other_text_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(hr.InputError, match=f"trace.txt: .*{message}"):
        read_trace(saved(tmp_path, text))


def test_written_text_is_tum_and_keeps_every_nanosecond(tmp_path):
    stamps = np.array([1403715524907143168, 1403715524912143105])
    write_trace(tmp_path / "a.txt", Trace(np.array(POSES), stamps))
    np.testing.assert_allclose(np.loadtxt(tmp_path / "a.txt")[0, 1:], [1.25, 2, 3, 0, 0, 0.6, 0.8])
    assert read_trace(tmp_path / "a.txt").stamps.tolist() == stamps.tolist()


def test_arrays_are_read_and_checked(tmp_path):
    path = tmp_path / "poses.npy"
    np.save(path, np.float32(POSES))
    np.testing.assert_allclose(read_poses(path), POSES, atol=1e-7)
    path.write_bytes(path.read_bytes()[:-8])
    with pytest.raises(hr.InputError, match="not a complete NumPy array"):
        read_poses(path)
    for array, message in [
        (np.ones((2, 8)), r"\(N, 7\)"),
        (np.zeros((2, 7)), "zero quaternion"),
        (np.zeros((0, 7)), "no poses"),
        (np.array([{}]), "NumPy array of numbers"),
    ]:
        np.save(path, array)
        with pytest.raises(hr.InputError, match=message):
            read_poses(path)
    with pytest.raises(hr.InputError, match=r"missing\.txt: No such file"):
        read_poses(tmp_path / "missing.txt")


def test_resampling_is_linear_in_place_and_in_angle(tmp_path):
    frames = read_trace(saved(tmp_path, ROWS)).frames(4)
    np.testing.assert_allclose(frames[:, 0], np.linspace(1.25, -4, 5))
    np.testing.assert_allclose(frames[:, 6], np.sin(np.linspace(np.arcsin(0.6), 0, 5)), atol=1e-9)
    assert len(read_trace(saved(tmp_path, ROWS)).frames(4, limit=2)) == 2


@pytest.mark.parametrize("fps", [30, 29.97, 7])
def test_a_trace_at_the_videos_rate_keeps_its_frames(fps):
    poses = hr.look_at(np.random.default_rng(0).normal(size=(50, 3)), (9, 0, 0))
    np.testing.assert_allclose(Trace.at_rate(poses, fps).frames(fps), poses, atol=1e-6)


def test_poses_without_rising_times_are_a_frame_each():
    for stamps in (None, np.array([5, 5]), np.array([9, 2])):
        np.testing.assert_array_equal(Trace(np.array(POSES), stamps).frames(30), POSES)


@needs_shared_data
def test_public_tum_traces_load_and_other_formats_do_not():
    for path in (SHARED_DATA / "traces/tum").iterdir():
        rows = np.loadtxt(path)
        np.testing.assert_allclose(read_poses(path), rows[:, [1, 2, 3, 7, 4, 5, 6]], atol=1e-3)
    for path in [*SHARED_DATA.glob("traces/euroc/*"), *SHARED_DATA.glob("traces/kitti/*")]:
        with pytest.raises(hr.InputError, match="only TUM"):
            read_poses(path)
