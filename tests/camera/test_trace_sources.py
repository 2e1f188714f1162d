"""Traces as other programs write them."""

import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.camera.test_traces import assert_same_poses, matrices

STEPS = np.arange(40)
TURN = Rotation.from_euler("ZYX", (40, -10, 25), degrees=True)
FROM_OPTICAL = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])


def saved(folder, text, name="trace.txt"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def rows(template, **more):
    """40 rows, 50 ms and 25 mm apart."""
    turn = dict(zip(("qx", "qy", "qz", "qw"), TURN.as_quat(), strict=True))
    return "".join(
        template.format(n=n, s=n / 20, ms=50 * n, x=n / 40, mm=25 * n, **turn).format_map(
            {key: value(n) for key, value in more.items()}
        )
        + "\n"
        for n in STEPS.tolist()
    )


def flight(y=2, z=1, turn=TURN):
    return np.c_[STEPS / 40, np.tile([y, z, *turn.as_quat(scalar_first=True)], (40, 1))]


ROS_POSE = ",".join(
    f"field.pose.pose.{name}.{axis}"
    for name, axes in [("position", "xyz"), ("orientation", "xyzw")]
    for axis in axes
)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("# timestamp(ms) tx ty tz qx qy qz qw", "12{ms:04} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("# time [ms] x [m] y [m] z [m] qx qy qz qw", "{ms} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("# format: t_us x y z qw qx qy qz", "{ms}000 {x} 2 1 {qw} {qx} {qy} {qz}"),
        ("# Columns are time (ms) x y z qx qy qz qw", "{ms} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("t(ms) a b c qx qy qz qw", "{ms} {x} 2 1 {qx} {qy} {qz} {qw}"),
        (
            "timestamp,pos_x,pos_y,pos_z,q_w,q_x,q_y,q_z,image_file",
            "{s},{x},2,1,{qw},{qx},{qy},{qz},a",
        ),
        ("Zeit [ms] x y z qx qy qz qw", "{ms} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("timestampms x y z qx qy qz qw", "{ms} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("# x y z qx qy qz qw", "{s} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("# x y z of a body, then x y z of its turn", "{s} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("t x y z qw qx qy qz", "{s} {x} 2 1 {qw} {qx} {qy} {qz}"),
        ("#timestamp [ns] x y z qx qy qz qw", "{ms}000000 {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("qw,qx,qy,qz,y,x,z,timeMs", "{qw},{qx},{qy},{qz},2,{x},1,{ms}"),
        ("time,x_mm,y (cm),Z [m],qx,qy,qz,qw", "{s},{mm},200,1,{qx},{qy},{qz},{qw}"),
        ("t,x,y,z,qx,qy,qz,qw\nms,mm,m,m,,,,", "{ms},{mm},2,1,{qx},{qy},{qz},{qw}"),
        (",t,note,x,y,z,qx,qy,qz,qw", "{n},{s},,{x},2,1,{qx},{qy},{qz},{qw}"),
        ("t,note,x,y,z,qx,qy,qz,qw", '{s},"a, b",{x},2,1,{qx},{qy},{qz},{qw}'),
        ("t,x,y,z,qx,qy,qz,qw,image", "{s},{x},2,1,{qx},{qy},{qz},{qw},my frame {n}.png"),
        ("", "{s},{x},2,1,{qx},{qy},{qz},{qw},{n}.png"),
        ("", "{s} {x} 2 1 {qx} {qy} {qz} {qw} tracking is a little poor in this part of it"),
        ("time x y z x y z w", "{s} {x} 2 1 {qx} {qy} {qz} {qw}"),
        ("#sec,nsec,x,y,z,qx,qy,qz,qw", "{{sec}},{{nsec}},{x},2,1,{qx},{qy},{qz},{qw}"),
        (
            f"%time,field.header.seq,field.header.stamp,field.header.frame_id,{ROS_POSE},"
            "field.twist.twist.linear.x",
            "7,{n},{ms}000000,,{x},2,1,{qx},{qy},{qz},{qw},9",
        ),
        (
            f"Time,header.stamp.secs,header.stamp.nsecs,header.frame_id,{ROS_POSE}",
            "7,{{sec}},{{nsec}},map,{x},2,1,{qx},{qy},{qz},{qw}",
        ),
        ("t;x;y;z;roll [deg];pitch [deg];yaw [deg]", "{s};{x};2;1;25,0;-10;40"),
        ("t x y z yaw pitch roll", "{s} {x} 2 1 0.6981317008 -0.1745329252 0.436332313"),
        ("t,east,north,up,qx,qy,qz,qw", "{s},{x},2,1,{qx},{qy},{qz},{qw}"),
    ],
)
def test_a_headers_names_and_units_decide_the_columns(tmp_path, header, row):
    text = rows(row, sec=lambda n: 5 + n // 20, nsec=lambda n: n % 20 * 50_000_000)
    text = text.replace(".", ",") if ";" in header else text
    trace = hr.load_trace(saved(tmp_path, f"{header}\n{text}"))
    assert_same_poses(trace.poses, flight())
    assert (trace.duration, set(np.diff(trace.stamps))) == (1.95, {50_000_000})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t[days] x y z qx qy qz qw\n0 1 2 3 0 0 0 1", r"line 1 gives 't\[days\]' a unit"),
        ("t,x,y,z,x,y,z,qx,qy,qz,qw\n0,1,2,3,1,2,3,0,0,0,1", "two columns as t[xyz]"),
        ("t x y z q0 q1 q2 q3\n0 1 2 3 0 0 0 1", "whether the quaternion's w comes first"),
        ("t x y z roll pitch yaw\n0 1 2 3 0 0 90", r"line 2 .* `yaw \[deg\]`"),
        ("t,x,y,z,qx,qy,qz,qw\n1600000000000,1,2,3,0,0,0,1", r"`timestamp \[ms\]`"),
        ("t,x,y,z,qx,qy,qz,qw,n\n0,1,,3,0,0,0,1,0", "line 2 holds ''"),
        ("t,x,y,z,qx,qy,qz,qw\n0,1,2,3,0,0,0,1\n1,1,5,2,3,0,0,0,1", "line 3 has 9 values"),
        ("1 2 3 0 0 0 1", "give the format tartanair"),
        ("# IMAGE_ID, QW, QX\n1 1 0 0 0 1 2 3 1 a.png\n\n2 1 0 0 b.png", "line 4 is not COLMAP's"),
        ('{"frames": [{"transform_matrix": [[1, 0], [0]]}]}', r"frames\[0\].* 4×4"),
        (json.dumps({"frames": [{"transform_matrix": [2, 0, 0, 0] * 3}]}), "scales"),
        pytest.param("1" * 10**6 + "x 2 3 4 5 6 7 8", "not a finite number", id="digits"),
    ],
)
def test_what_a_file_leaves_open_is_refused(tmp_path, text, message):
    with pytest.raises(hr.InputError, match=message):
        hr.load_trace(saved(tmp_path, text))


def test_poses_that_share_whole_seconds_are_spread_evenly(tmp_path):
    def walk(steps):
        return saved(
            tmp_path, "".join(f"{1604644894 + n // 10} {n / 20} 0 1 0 0 0 1\n" for n in steps)
        )

    with pytest.warns(UserWarning, match="27 of 30 gaps"):
        trace = hr.load_trace(walk(range(31)))
    assert trace.stamps.tolist() == [1604644894 * 10**9 + n * 10**8 for n in range(31)]
    # It starts and stops within a second, and loses the signal for two.
    steps = [*range(7, 30), *range(50, 64)]
    with pytest.warns(UserWarning, match="gaps"):
        trace = hr.load_trace(walk(steps))
    assert trace.stamps.tolist() == [1604644894 * 10**9 + n * 10**8 for n in steps]
    assert hr.load_trace(walk([0, 0, 10, 10, 20, 20])).duration == 2  # each row is logged twice


def test_the_worlds_axes_can_be_given(tmp_path):
    ned = hr.load_trace(
        saved(tmp_path, rows("{s} {x} {x} -{{up}} 0 0 0 1", up=lambda n: 1 + n / 40)), world="ned"
    )
    assert_same_poses(ned.poses[-1:], np.array([[0.975, -0.975, 1.975, 1, 0, 0, 0]]))
    path = saved(tmp_path, rows("{s} 0 0 {x} 0 0 0 1"))
    for frame in (None, "optical"):
        slam = hr.load_trace(path, world="optical", frame=frame)
        assert_same_poses(slam.poses[-1:], np.array([[0.975, 0, 0, 1, 0, 0, 0]]))
    assert_same_poses(hr.load_trace(path, world="ENU").poses, hr.load_trace(path).poses)
    with pytest.raises(hr.InputError, match=r"a world is .*ned.* not 'nwd'"):
        hr.load_trace(path, world="nwd")


AIRSIM = "TimeStamp\tPOS_X\tPOS_Y\tPOS_Z\tQ_W\tQ_X\tQ_Y\tQ_Z\t"
AIRSIM_ROW = "160000000{ms:04}\t{x}\t-2\t-1\t{qw}\t{qx}\t{qy}\t{qz}\t"


@pytest.mark.parametrize(
    ("name", "header", "row", "duration"),
    [
        ("a.txt", f"VehicleName\t{AIRSIM}ImageFile\n", f"Drone1\t{AIRSIM_ROW}img_0.png", 1.95),
        ("a.txt", f"VehicleName\t{AIRSIM}ImageFile\n", f"\t{AIRSIM_ROW}", 1.95),
        ("a.txt", f"{AIRSIM}Gear\tImageFile\n", AIRSIM_ROW + "1\t" + "a.png;" * 30, 1.95),
        ("a.csv", "t,east,north,down,qx,qy,qz,qw\n", "{s},-2,{x},-1,{qx},{qy},{qz},{qw}", 1.95),
        ("pose_left.txt", "", "{x:.18e} -2 -1 {qx} {qy} {qz} {qw}", None),
        ("MH001.txt", "", "{x} -2 -1 {qx} {qy} {qz} {qw}", None),
    ],
)
def test_airsim_and_tartanair_have_z_down(tmp_path, name, header, row, duration):
    trace = hr.load_trace(saved(tmp_path, header + rows(row), name))
    # Turning right and nosing up about FRD axes are the opposite angles about ours.
    assert_same_poses(trace.poses, flight(turn=Rotation.from_euler("ZYX", (-40, 10, 25), True)))
    assert trace.duration == duration


def test_seven_columns_are_tartanairs_when_told_and_several_vehicles_are_refused(tmp_path):
    path = saved(tmp_path, rows("{x} 2 1 {qx} {qy} {qz} {qw}"))
    assert hr.load_trace(path, "tartanair").poses[0, :3] == pytest.approx([0, -2, -1])
    assert_same_poses(hr.load_trace(path, "tartanair", world="enu").poses, flight())
    text = f"VehicleName\t{AIRSIM}\n" + rows("Car{{car}}\t" + AIRSIM_ROW, car=lambda n: n % 2)
    with pytest.raises(hr.InputError, match=r"several vehicles \('Car0', 'Car1'\)"):
        hr.load_trace(saved(tmp_path, text))


@pytest.mark.parametrize("comment", ["", "#   IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID\n"])
def test_colmaps_images_are_inverted_and_put_in_order(tmp_path, comment):
    turns, centres, text = Rotation.random(12, 0), np.arange(36.0).reshape(12, 3), comment
    for number, n in enumerate(np.random.default_rng(0).permutation(12), 1):
        inward = turns[n].inv()
        values = " ".join(
            map(str, [*inward.as_quat(scalar_first=True), *-inward.apply(centres[n])])
        )
        text += f"{number} {values} 1 my frame{n}.jpg\n" + "10.5 20 -1 " * (n % 6) + "\n"
    trace = hr.load_trace(saved(tmp_path, text, "images.txt"))
    np.testing.assert_allclose(trace.poses[:, :3], centres @ FROM_OPTICAL.T, atol=1e-9)
    expected = FROM_OPTICAL @ turns.as_matrix() @ FROM_OPTICAL.T
    np.testing.assert_allclose(matrices(trace.poses), expected, atol=1e-9)


def test_nerfstudios_cameras_look_along_minus_z(tmp_path):
    frames = [
        {"file_path": f"r_{n}.png", "transform_matrix": (np.eye(4) + n * np.eye(4, k=3)).tolist()}
        for n in (10, 2, 1)
    ]
    path = [{"camera_to_world": np.ravel(frame["transform_matrix"]).tolist()} for frame in frames]
    for root, order in [
        ({"fl_x": 1, "frames": frames}, [1, 2, 10]),
        ({"camera_path": path}, [10, 2, 1]),
    ]:
        poses = hr.load_trace(saved(tmp_path, json.dumps(root), "transforms.json")).poses
        assert poses[:, 0].tolist() == order
        np.testing.assert_allclose(matrices(poses)[0].T[[0, 2]], [(0, 0, -1), (0, 1, 0)], atol=1e-9)


@pytest.mark.parametrize(
    ("poses", "times"), [("poses/04.txt", "sequences/04/times.txt"), ("a/poses.txt", "a/times.txt")]
)
def test_a_kitti_sequence_has_its_times(tmp_path, poses, times):
    path = saved(tmp_path, rows("1 0 0 0 0 1 0 0 0 0 1 {x}"), poses)
    saved(tmp_path, rows("{s:e}"), times)
    assert hr.load_trace(path).duration == 1.95
    saved(tmp_path, "0\n1\n", times)
    with pytest.warns(UserWarning, match="2 times for 40 poses"):
        assert hr.load_trace(path).stamps is None


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("time_ms,drone_x,drone_y,drone_z,drone_qw,drone_qx,drone_qy,drone_qz", "1,2,3,1,0,0,0"),
        ("t_ms,est.x,est.y,est.z,est.yaw,vel.x,vel.y,vel.z,vel.yaw", "1,2,3,0,9,9,9,9"),
        (
            "t_ms," + ",".join(f"/odom/pose/{n}" for n in ("z", "y", "x", "qw", "qx", "qy", "qz")),
            "3,2,1,1,0,0,0",
        ),
        ("time (ms),a,b,c,d,e,f,g", "1,2,3,0,0,0,1"),
        ("time in ms,x [in],y_in,z (inches),yaw", f"{1 / 0.0254},{2 / 0.0254},{3 / 0.0254},0"),
    ],
)
def test_a_loggers_own_words_do_not_hide_the_columns_or_their_units(tmp_path, header, row):
    (tmp_path / "log.csv").write_text(f"{header}\n0,{row}\n100,{row}\n")
    trace = hr.load_trace(tmp_path / "log.csv")
    assert trace.duration == pytest.approx(0.1)
    np.testing.assert_allclose(trace.poses[1], (1, 2, 3, 1, 0, 0, 0), atol=1e-9)


def test_two_named_bodies_are_refused(tmp_path):
    (tmp_path / "log.csv").write_text("t,a.x,a.y,a.z,a.yaw,b.x,b.y,b.z,b.yaw\n0,1,2,3,0,4,5,6,0\n")
    with pytest.raises(hr.InputError, match="keep one body's"):
        hr.load_trace(tmp_path / "log.csv")


@pytest.mark.parametrize(
    ("turn", "gap", "said"), [("qw,qx,qy,qz", 100_000, "0.0001 s"), ("qx,qy,qz,qw", 50, "50 s")]
)
def test_bare_microseconds_and_milliseconds_get_a_warning(tmp_path, turn, gap, said):
    rows = "".join(f"{gap * i},{i},0,0,1,0,0,0\n" for i in range(40))
    (tmp_path / "log.csv").write_text(f"timestamp,x,y,z,{turn}\n{rows}")
    with pytest.warns(UserWarning, match=f"{said} apart"):
        hr.load_trace(tmp_path / "log.csv")


@pytest.mark.parametrize("row", ['"1,000",0,0,0,0', "1.000,0,0,0,0"])
def test_a_thousands_separator_is_no_decimal_point(tmp_path, row):
    (tmp_path / "log.csv").write_text(f"time_ms,x,y,z,yaw\n900,0,0,0,0\n{row}\n")
    with pytest.raises(hr.InputError, match="line 3 has a thousands separator"):
        hr.load_trace(tmp_path / "log.csv")


@pytest.mark.parametrize(
    "text",
    [
        't,x,y,z,yaw\n0,999.5,0,0,0\n1,"1,234.5",0,0,0',
        't,x,y,z,yaw\n0,9.5,0,0,0\n1,"1,234",0,0,0',
        't,x,y,z,yaw\n\n0,"1,234","2,345",0,0\n1,"1,235","2,345",0,0',
        "t;x;y;z;yaw\n0;999,5;0;0;0\n1;1.234,5;0;0;0",
        "t;x;y;z;yaw\n0;9,5;0;0;0\n1;1.234;0;0;0",
        "t;x;y;z;yaw\n0;999;0;0;0\n1;1.000;0;0;0",
        "t;x;y;z;yaw\n\n0;1 234,5;0;0;0",
        "t;x;y;z;yaw\n\n0;1'234.5;1'234.5;1'234.5;0",
        "t x y z yaw\n\n0 1,234.5 2 1 0\n1 1,235.5 2 1 0",
        "t x y z yaw\n\n0 1\u202f234,5 2 1 0",
        "t x y z yaw\n0,5 999,5 2 1 0\n1,5 1.234,5 2 1 0",
        '\n\n0,"1,234.5",2,1,0,0,0,1',
    ],
)
def test_thousands_separators_in_positions_are_refused_by_name(tmp_path, text):
    (tmp_path / "log.txt").write_text(text, encoding="utf-8")
    with pytest.raises(hr.InputError, match="line 3 has a thousands separator"):
        hr.load_trace(tmp_path / "log.txt")


@pytest.mark.parametrize(
    "text",
    [
        "t;x;y;z;yaw\n0;1,234;0;0;0",
        't,x,y,z,yaw\n0,"1,234",0,"0,5",0',
        't,x,y,z,yaw,pressure\n0,1.234,0,0,0,"101,325.5"',
    ],
)
def test_three_decimals_are_no_thousands(tmp_path, text):
    assert hr.load_trace(saved(tmp_path, text)).poses[0, 0] == 1.234


def test_ardupilots_filter_is_north_east_down_in_degrees(tmp_path):
    text = "TimeUS,C,Roll,Pitch,Yaw,VN,PN,PE,PD\n0,0,0,0,6,9,1,2,-3\n40000,0,0,0,6,9,1,2,-3\n"
    trace, half = hr.load_trace(saved(tmp_path, text)), np.radians(3)
    assert_same_poses(trace.poses, np.array([[1, -2, 3, np.cos(half), 0, 0, -np.sin(half)]] * 2))
    assert trace.duration == 0.04
    with pytest.raises(hr.InputError, match="several vehicles"):
        hr.load_trace(saved(tmp_path, text + "40000,1,0,0,6,9,1,2,-3\n"))
    with pytest.raises(hr.InputError, match="line 1 names no whole pose"):
        hr.load_trace(saved(tmp_path, "t,PN,PE,PD,VN,VE,VD\n0,1,2,3,0,0,0\n"))


def test_airsims_header_is_known_in_lower_case(tmp_path):
    header = "vehiclename timestamp pos_x pos_y pos_z q_w q_x q_y q_z imagefile"
    text = f"{header}\nA 0 0 0 0 1 0 0 0 a.png\nA 50 0 0 -2 1 0 0 0 b.png\n"
    (tmp_path / "log.txt").write_text(text.replace(" ", "\t"))
    trace = hr.load_trace(tmp_path / "log.txt")
    assert (trace.duration, trace.poses[1, 2]) == pytest.approx((0.05, 2))
