from pathlib import Path

import av
import numpy as np
import pytest
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.datasets import Dataset
from hyperray.planning.placement import placed_inside
from tests.drone.buildings import distance_to_slabs, flat_slabs, scene_of, within
from tests.drone.test_model import own_drone
from tests.shared_data import SHARED_DATA, needs_shared_data

SCENE = "builtin:20_objects"
POSES = hr.look_at([(-5, 0, 0.6), (-5, -0.1, 0.6)], [(0, 0, 0.6), (0, -0.1, 0.6)])
# As in EuRoC, the IMU's z is forward and its x is up.
CAMERA = """cam{}:
  T_imu_cam: [[0, -1, 0, 0], [1, 0, 0, {}], [0, 0, 1, 0], [0, 0, 0, 1]]
  intrinsics: [30, 30, 23.5, 15.5]
  distortion_model: none
  resolution: [48, 32]
  rate_hz: 20
"""


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rig.yaml").write_text(CAMERA.format(0, 0) + CAMERA.format(1, 0.1))
    np.save("poses.npy", POSES)


def run(command):
    result = CliRunner().invoke(app, [*command.split(), "--backend", "cpu"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stderr


def rendered(options, scene=SCENE):
    run(f"render {scene} {options} -o out.npz")
    with np.load("out.npz") as saved:
        return dict(saved)


def filmed(options, scene=SCENE):
    run(f"fly {scene} --quality low --antialias 1 {options}")
    with av.open("flight.mp4") as video:
        return np.array([frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)], int)


def test_flow_is_toward_the_pose_before():
    frames = rendered("--poses poses.npy --size 40x30 --fov 90 --outputs depth,flow")
    assert np.abs(frames["flow"][0]).max() < 1e-3
    assert np.isfinite(frames["depth"][1]).sum() > 20
    np.testing.assert_allclose(frames["flow"][1, ..., 0], 20 * 0.1 / frames["depth"][1], atol=1e-3)


def test_a_rig_is_mounted_as_calibrated_on_its_imus_trace_and_upright_on_a_drones():
    hr.Trace(POSES).save("imu.csv", frame="z,x")
    with hr.Renderer(hr.load_scene(SCENE), "cpu") as renderer:
        camera = hr.Camera.pinhole(48, 32, (30, 30, 23.5, 15.5))
        left, right = renderer.render(camera, POSES, outputs="depth")["depth"]
    for given in ("imu.csv", "poses.npy --upright"):
        frames = rendered(f"--rig rig.yaml --outputs depth --poses {given}")
        np.testing.assert_allclose(frames["cam0/depth"][0], left, rtol=1e-4)
        np.testing.assert_allclose(frames["cam1/depth"][0], right, rtol=1e-4)


@pytest.mark.parametrize("lens", ["fisheye --fov 200", "equirectangular"])
def test_lens_shutter_and_noise_reach_the_renderer(lens):
    common = f"--poses poses.npy --size 40x30 --lens {lens} --blur 0.5 --rolling 1"
    wide = (
        hr.Camera.fisheye(40, 30, fov=200) if "fov" in lens else hr.Camera.equirectangular(40, 30)
    )
    with hr.Renderer(hr.load_scene(SCENE), "cpu") as renderer:
        shutter = hr.Shutter(0.5, 16, 1)
        clean = renderer.render(wide, POSES, previous=POSES[[0, 0]], shutter=shutter)["rgb"]
    np.testing.assert_array_equal(rendered(common)["rgb"], clean)
    assert 0 < np.abs(rendered(f"{common} --noise")["rgb"] - clean.astype(int)).mean() < 10


def test_a_json_trace_names_its_scene_and_is_placed():
    hr.Trace(POSES, [0, 10**9], SCENE).save("walk.json")
    options = "--poses walk.json --fps 4 --place 1,2,3,90 --lens lidar --size 16x4 --outputs range"
    assert rendered(f"{options} --save-poses used.npy", scene="")["range"].shape == (4, 4, 16)
    np.testing.assert_allclose(np.load("used.npy")[2], (1.05, 2, 3, 0.5**0.5, 0, 0, 0.5**0.5))


def test_a_tour_with_a_rig_is_upright_and_replays_through_it():
    tour = filmed("--rig rig.yaml --seconds 1 --save-trace imu.csv")
    assert tour.shape == (20, 32, 96, 3)
    drone = hr.load_trace("imu.csv", frame="z,x").poses
    assert (drone[:, 4] ** 2 + drone[:, 5] ** 2).max() < 0.01
    assert np.abs(filmed("--rig rig.yaml --trace imu.csv") - tour).mean() < 0.5
    assert "not upright" in run(f"fly {SCENE} --size 16 --trace imu.csv")


def test_the_chase_camera_sees_a_drone_whose_propellers_turn():
    np.save("hover.npy", np.tile((0, 0, 50, 1, 0, 0, 0), (2, 1)))
    video = filmed("--trace hover.npy --chase --size 128x96 --outputs instance")
    drone = video.max(axis=-1) > 60
    assert drone[:, 44:60, 58:70].mean() > 0.3
    assert not drone[:, :16].any()
    assert (drone[0] != drone[1]).sum() > 10


def test_a_users_drone_is_chased_from_a_distance_that_suits_its_size():
    own_drone(Path("mine.glb"))  # its arms are 24 m long
    np.save("hover.npy", (0, 0, 500, 1, 0, 0, 0) * np.ones((1, 1)))
    video = filmed("--trace hover.npy --drone mine.glb --size 512x384 --fov 40 --outputs instance")
    rows, columns = np.nonzero(video[0].max(axis=-1) > 60)
    assert 150 < np.ptp(columns) < 450
    assert 60 < rows.mean() < 320


def test_a_flight_is_placed_in_a_room_or_shrunk_to_fit():
    slabs, angles = flat_slabs(), np.linspace(0, 6.3, 200)
    circle = np.c_[np.cos(angles), np.sin(angles), 0.2 * angles]
    scene = scene_of(slabs)
    for radius, shrink in [(1.3, False), (3, True)]:
        trace = hr.Trace(hr.look_at(circle * (radius, radius, 1) + 100, (0, 0, 0)))
        placed, scale = placed_inside(trace, scene, 0, shrink)
        assert (scale < 1) == shrink
        assert distance_to_slabs(placed.poses[:, :3], slabs).min() > 0.199
        assert within(placed.poses[:, :3], (0, 0, 0), (12, 4, 3)).all()
        np.testing.assert_allclose(np.diff(placed.poses[:, 2]), scale * np.diff(circle[:, 2]))
    with pytest.raises(hr.InputError, match=r"spans 6\.0 × 6\.0 × 1\.3 m"):
        placed_inside(trace, scene, 0, shrink=False)


@needs_shared_data
def test_a_euroc_flight_replays_through_the_euroc_rig():
    traces = SHARED_DATA / "traces"
    video = filmed(
        f"--trace {traces}/euroc/V1_02_groundtruth.csv --rig {traces}/calibration/euroc_sensors "
        "--place auto --seconds 10 --size 94x60",
        scene="house:2",
    )
    assert video.shape == (200, 60, 188, 3)
    assert video.std(axis=(1, 2)).min() > 3
    assert np.abs(video[0] - video[-1]).mean() > 5


@pytest.mark.parametrize("command", ["fly", "render"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rig rig.yaml --fov 60", "no --lens or --fov"),
        ("--rig missing.yaml", "missing.yaml"),
        ("--lens zoom", "--lens"),
        ("--blur 2", "--blur"),
        ("--place auto", "--place needs"),
    ],
)
def test_a_mistake_is_named(command, options, message):
    with pytest.raises(hr.InputError, match=message):
        run(f"{command} {SCENE} {options}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("render --poses poses.npy --place 0,0,9 --save-poses poses.npy", "same file, poses.npy"),
        ("fly --trace drive.txt --save-trace drive.kitti", "same file, drive_times.txt"),
        ("fly --trace drive.txt --save-trace drive_times.txt", "same file, drive_times.txt"),
        ("render --poses poses.npy --count 1", "no --count"),
        ("render --poses poses.npy --smooth 1", "--smooth needs --fps"),
    ],
)
def test_no_input_is_replaced_and_no_option_is_passed_over(options, message):
    hr.Trace(POSES, [0, 10**9]).save("drive.txt", "kitti")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    with pytest.raises(hr.InputError, match=message):
        run(f"{options} --size 16 {SCENE}")
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


@pytest.mark.parametrize("command", ["fly --trace", "render --poses"])
def test_stamps_that_go_back_are_not_dropped_in_silence(command):
    hr.Trace(POSES[[0, 1, 0, 1]], [0, 10**9, 3 * 10**9, 2 * 10**9]).save("log.txt")
    assert "does not rise at pose 4" in run(f"{command} log.txt --fps 5 --size 16 {SCENE}")


def test_a_trace_is_the_same_flight_in_every_command():
    corners = [(-40, -20), (40, -20), (40, 0), (-40, 0), (-40, 20), (40, 20)]
    times = np.cumsum([1, 20, 5, 20, 5, 20])
    rows = [f"{t} {x} {y} -30 0 0 0 1\n" for t, (x, y) in zip(times, corners, strict=True)]
    Path("lawn.txt").write_text("".join(rows))
    shared = f"{SCENE} --trace-world ned --size 16 --fps 2 --backend cpu"
    run(f"fly {shared} --trace lawn.txt --save-trace flown.npy")
    run(f"fly {shared} --trace lawn.txt --save-trace start.npy --seconds 20")
    run(f"render {shared} --poses lawn.txt --save-poses rendered.npy -o a.npz")
    run(f"dataset generate {shared} --trace lawn.txt --outputs depth -o set")
    flown = np.load("flown.npy")
    assert (len(flown), set(flown[:, 2].round(9))) == (140, {30})
    assert np.abs(flown[:, :2]).max(axis=0) == pytest.approx((40, 20), abs=0.4)
    np.testing.assert_allclose(np.load("start.npy"), flown[:40], atol=1e-9)
    np.testing.assert_allclose(np.load("rendered.npy"), flown, atol=1e-9)
    np.testing.assert_allclose([sample["pose"] for sample in Dataset("set")], flown, atol=1e-8)


def test_a_datasets_own_poses_read_back():
    places = [(x, -6, 1 + x / 4) for x in range(5)]
    trace = hr.Trace.at_rate(hr.look_at(places, (0, 0, 0)), 4)
    trace.save("walk.txt")
    for format in ("kitti", "nerfstudio"):
        run(f"dataset generate {SCENE} --trace walk.txt --size 16 --format {format} -o {format}")
    files = [*Path("kitti").rglob("poses.txt"), *Path("kitti").rglob("poses/*.txt")]
    assert files
    for again in map(hr.load_trace, files):
        assert again.duration == 1
        np.testing.assert_allclose(again.moved(trace.poses[0]).poses[:, :3], places, atol=1e-5)
    poses = hr.load_trace("nerfstudio/transforms.json").poses
    np.testing.assert_allclose(poses[:, :3], places, atol=1e-6)
    np.testing.assert_allclose(np.abs((poses * trace.poses)[:, 3:].sum(axis=1)), 1, atol=1e-9)
