import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation, Slerp

import hyperray as hr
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
    trace = hr.load_trace(saved(tmp_path, text))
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
        ("# t[ns] x y z qw qx qy qz\n" + ROWS, "not in nanoseconds"),
        ("time,a,b,c,qy,qx,qz,qw\n" + ROWS, "line 1 names the columns"),
        ("1403715524907143168,1,2,3,1,0,0,0\n", "whether qw comes first or last"),
        ("1403715524907143,1,2,3,1,0,0,0\n", "line 1 has a timestamp not in seconds"),
        ("t,x,y,z,qw,qx,qy,qz\n1.40372E+18,1,2,3,1,0,0,0\n", "line 2 .* lost its last digits"),
        ("0,1,2,3,1,0,0,0\n5000000,1,2,3,1,0,0,0\n", "not in seconds"),
        ("1 0 0 0 0 1 0 0 0 0 -1 0\n", "line 1 holds no rotation"),
        ("1 2 3 1 0 0 0\n", "line 1 has 7 values"),
        ('{"poses": [{"position": [0, 0, 0]}]}', r"poses\[0\]: it needs look_at"),
        ('{"poses": []}', "no poses"),
        ('{"poses": [3]}', "expected an object"),
        ('{"position": [0, 0], "yaw": 0}', "position must be 3 numbers"),
        ('{"position": [0, 0, NaN], "yaw": 0}', "position holds nan"),
        ('{"position": [0, 0, 1e999999], "yaw": 0}', "position holds"),
        ('{"position": [0, 0, 1], "look_at": [0, 0, 1]}', "no length"),
        ('{"position": [0, 0, 1], "yaw": 90, "pitch": -30}', "radians"),
        ('{"version": 2, "poses": []}', "version 2"),
        ('{"poses": [', "not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_other_text_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(hr.InputError, match=f"trace.txt: .*{message}"):
        hr.load_trace(saved(tmp_path, text))


def test_arrays_are_read_and_checked(tmp_path):
    path = tmp_path / "poses.npy"
    np.save(path, np.float32(POSES))
    np.testing.assert_allclose(hr.load_trace(path).poses, POSES, atol=1e-7)
    path.write_bytes(path.read_bytes()[:-8])
    with pytest.raises(hr.InputError, match="not a complete NumPy array"):
        hr.load_trace(path)
    for array, message in [
        (np.ones((2, 8)), r"\(N, 7\)"),
        (np.zeros((2, 7)), "zero quaternion"),
        (np.zeros((0, 7)), "no poses"),
        (np.array([{}]), "NumPy array of numbers"),
    ]:
        np.save(path, array)
        with pytest.raises(hr.InputError, match=message):
            hr.load_trace(path)
    with pytest.raises(hr.InputError, match=r"missing\.txt: No such file"):
        hr.load_trace(tmp_path / "missing.txt")


def matrices(poses):
    return Rotation.from_quat(poses[:, 3:], scalar_first=True).as_matrix()


def assert_same_poses(found, expected, atol=1e-8):
    np.testing.assert_allclose(found[:, :3], expected[:, :3], atol=atol)
    np.testing.assert_allclose(matrices(found), matrices(expected), atol=atol)


@pytest.fixture
def tumble():
    poses = np.random.default_rng(0).normal(size=(20, 7))
    return hr.Trace(poses, 1403715524907143169 + 50_000_001 * np.arange(20))


@pytest.fixture(scope="module")
def evo(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:  # it writes its settings into the home folder
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        from evo.tools import file_interface
    return file_interface


@pytest.mark.parametrize("frame", [None, "optical", "-y,z"])
@pytest.mark.parametrize("name", ["a.txt", "a.CSV", "a.kitti", "a.json"])
def test_every_format_keeps_the_poses_and_each_nanosecond(tmp_path, tumble, name, frame):
    tumble.save(tmp_path / name, frame=frame)
    again = hr.load_trace(tmp_path / name, frame=frame)
    assert_same_poses(again.poses, tumble.poses)
    assert again.stamps.tolist() == tumble.stamps.tolist()


@pytest.mark.parametrize("format", ["tum", "euroc", "kitti"])
def test_evo_reads_what_we_write(tmp_path, tumble, evo, format):
    tumble.save(tmp_path / "a", format, frame="body")
    read = {
        "tum": evo.read_tum_trajectory_file,
        "euroc": evo.read_euroc_csv_trajectory,
        "kitti": evo.read_kitti_poses_file,
    }
    path = read[format](tmp_path / "a")
    assert path.check()[0]
    assert_same_poses(np.c_[path.positions_xyz, path.orientations_quat_wxyz], tumble.poses)
    if format != "kitti":
        np.testing.assert_allclose(path.timestamps, tumble.stamps / 1e9, rtol=0, atol=1e-6)


@needs_shared_data
def test_every_public_trace_reads_as_in_evo(evo):
    folder = SHARED_DATA / "traces"
    cases = [(file, evo.read_tum_trajectory_file) for file in folder.glob("tum/*")]
    cases += [(file, evo.read_euroc_csv_trajectory) for file in folder.glob("euroc/*")]
    cases += [(folder / "kitti/00_gt.txt", evo.read_kitti_poses_file)]
    assert len(cases) == 9
    for file, read in cases:
        trace, path = hr.load_trace(file, frame="body"), read(file)
        assert_same_poses(trace.poses, np.c_[path.positions_xyz, path.orientations_quat_wxyz], 1e-6)
        kitti = file.parent.name == "kitti"
        times = np.loadtxt(folder / "kitti/00_gt_times.txt") if kitti else path.timestamps
        np.testing.assert_allclose(trace.stamps / 1e9, times, rtol=0, atol=1e-6)
    assert hr.load_trace(folder / "euroc/tum_vi_room1.csv").stamps[0] == 1520530308189679351


def test_a_stated_format_settles_the_order_of_a_quaternion(tmp_path):
    path = saved(tmp_path, "1403715524907143169.000000 1 2 3 0.6 0 0 0.8\n")
    assert hr.load_trace(path, "euroc").poses[0, 3:] == pytest.approx([0.6, 0, 0, 0.8])
    assert hr.load_trace(path, "TUM").poses[0, 3:] == pytest.approx([0.8, 0.6, 0, 0])
    assert hr.load_trace(path, "tum").stamps[0] == 1403715524907143169
    with pytest.raises(hr.InputError, match="columns of tum, not euroc"):
        hr.load_trace(saved(tmp_path, HEADER + ROWS), "euroc")


def test_frames_say_which_axes_are_forward_and_up(tmp_path):
    path = saved(tmp_path, "0 1 2 3 0 0 0 1\n")
    for frame, forward, up in [("optical", (0, 0, 1), (0, -1, 0)), ("Z, X", (0, 0, 1), (1, 0, 0))]:
        poses = hr.load_trace(path, frame=frame).poses
        np.testing.assert_allclose(matrices(poses)[0].T[[0, 2]], [forward, up], atol=1e-12)
        assert poses[0, :3].tolist() == [1, 2, 3]
    with pytest.raises(hr.InputError, match="'x,-x'"):
        hr.load_trace(path, frame="x,-x")


def test_kitti_drives_along_x_with_z_up(tmp_path):
    path = saved(tmp_path, "1 0 0 1 0 1 0 -2 0 0 1 30\n")  # right, above and ahead
    assert_same_poses(hr.load_trace(path).poses, np.array([[30, -1, 2, 1, 0, 0, 0]]))
    (tmp_path / "trace_times.txt").write_text("0\n0.1\n")
    with pytest.raises(hr.InputError, match=r"trace_times\.txt: it has 2 times for 1 poses"):
        hr.load_trace(path)


def test_json_directions(tmp_path):
    at = {"position": [1, 2, 3]}
    entries = [
        {**at, "look_at": [1, 3, 4], "forward": [1, 0, 0], "timestamp_s": 0},
        {"renderer": {**at, "forward": [0, 2, 2], "yaw": 0}},
        {**at, "yaw": np.pi / 2, "pitch": np.pi / 4},
        {**at, "forward": [1, 0, 0], "up": [1, 1, 0]},
        {**at, "forward": [0, 0, -1]},
    ]
    (tmp_path / "room.glb").touch()
    trace = hr.load_trace(saved(tmp_path, json.dumps({"scene_path": "room.glb", "poses": entries})))
    half = np.sqrt(0.5)
    axes = [[(0, half, half), (0, -half, half)]] * 3 + [
        [(1, 0, 0), (0, 1, 0)],
        [(0, 0, -1), (1, 0, 0)],
    ]
    np.testing.assert_allclose(matrices(trace.poses).swapaxes(1, 2)[:, [0, 2]], axes, atol=1e-12)
    assert (trace.stamps, trace.scene_path) == (None, str(tmp_path / "room.glb"))
    assert_same_poses(hr.load_trace(saved(tmp_path, json.dumps(entries[2]))).poses, trace.poses[:1])


def test_resampling_is_linear_in_place_and_in_angle(tmp_path):
    trace = hr.load_trace(saved(tmp_path, ROWS))
    frames = trace.resampled(4)
    assert frames.stamps.tolist() == [500_000_000, 750_000_000, 1_000_000_000, 1_250_000_000]
    np.testing.assert_allclose(frames.poses[:, 0], np.linspace(1.25, -4, 5)[:4])
    np.testing.assert_allclose(frames.poses[:, 6], np.sin(np.linspace(np.arcsin(0.6), 0, 5))[:4])
    assert [len(trace.resampled(*given)) for given in [(), (4.5,), (4, 0.5)]] == [60, 5, 2]


def test_a_tumbling_body_turns_by_slerp_and_rests_at_the_ends(tumble):
    offsets = np.arange(0, 950_000_000, 7_000_003)
    turns = Rotation.from_matrix(matrices(tumble.poses))
    expected = Slerp(tumble.stamps - tumble.stamps[0], turns)(offsets).as_matrix()
    np.testing.assert_allclose(matrices(tumble.at(tumble.stamps[0] + offsets)), expected, atol=1e-9)
    assert_same_poses(tumble.at([0, 2 * 10**18]), tumble.poses[[0, -1]])
    with pytest.raises(hr.InputError, match="nanoseconds"):
        tumble.at([0.5])


def test_a_level_camera_stays_level_and_yaws_the_short_way():
    def facing(yaw, dip):
        turn = Rotation.from_euler("ZY", (yaw, dip), degrees=True)
        return [0, 0, 0, *turn.as_quat(scalar_first=True)]

    trace = hr.Trace([facing(130, -40), facing(-110, 60)], [0, 100])
    assert_same_poses(trace.at([25, 50]), np.array([facing(160, -15), facing(190, 10)]))


@pytest.mark.parametrize("fps", [30, 29.97, 7])
def test_a_trace_at_the_videos_rate_keeps_its_frames(fps):
    poses = hr.look_at(np.random.default_rng(0).normal(size=(50, 3)), (9, 0, 0))
    assert_same_poses(hr.Trace.at_rate(poses, fps).resampled(fps).poses, poses)


def test_poses_without_rising_times_are_a_frame_each():
    for stamps in (None, [5, 5], [9, 2]):
        np.testing.assert_allclose(hr.Trace(POSES, stamps).resampled(30).poses, POSES)


def test_smoothing_damps_a_shake_as_a_gaussian_does_and_keeps_a_steady_course():
    times = np.arange(801) / 200
    shake, zeros = 0.02 * np.sin(np.pi * 4 * times), np.zeros(801)

    def flight(shake):
        yaw = 2 * times + shake
        quaternions = np.c_[np.cos(yaw / 2), zeros, zeros, np.sin(yaw / 2)]
        return np.c_[times, shake, zeros, quaternions * (-1) ** np.arange(801)[:, None]]

    smooth = hr.Trace.at_rate(flight(shake), 200).smoothed(0.1)
    expected = flight(shake * np.exp(-((np.pi * 4 * 0.1) ** 2) / 2))
    assert_same_poses(smooth.poses[80:-80], expected[80:-80], 1e-4)
    assert_same_poses(smooth.poses[[0, -1]], expected[[0, -1]])
