import cv2
import numpy as np
import pytest
import yaml
from evo.tools import file_interface
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.datasets import Dataset, check
from tests.datasets.helpers import STEREO, distance_to_surfaces, flat, make, matrix, unprojected
from tests.shared_data import SHARED_DATA, needs_shared_data

TRUTH = "mav0/state_groundtruth_estimate0/data.csv"
START = 10**10  # from 1 s, the stamps of a ten-second flight would differ in length


def table(path):
    rows = np.array([line.split(",") for line in path.read_text().splitlines()[1:]])
    return rows[:, 0].astype(np.int64), rows[:, 1:]


@pytest.fixture(scope="module")
def flight(tmp_path_factory):
    keys = {"format": "euroc", "frames": 200, "shard_size": 70, "outputs": "rgb,depth"}
    return make(tmp_path_factory.mktemp("euroc"), rig=STEREO, **keys)


def test_ten_seconds_are_200_frames_and_2000_imu_rows(flight):
    for camera, shape in (("cam0", (33, 47)), ("cam1", (30, 40))):
        stamps, names = table(flight / f"mav0/{camera}/data.csv")
        assert stamps.tolist() == [START + 50_000_000 * n for n in range(200)]
        assert cv2.imread(str(flight / f"mav0/{camera}/data/{names[-1, 0]}"), 0).shape == shape
    for name in ("mav0/imu0/data.csv", "mav0/motors0/data.csv", TRUTH):
        assert table(flight / name)[0].tolist() == [START + 5_000_000 * n for n in range(2000)]
    assert check(flight)["problems"] == []


def test_the_imu_integrates_to_the_ground_truth(flight):
    truth = file_interface.read_euroc_csv_trajectory(flight / TRUTH)
    gyro, force = np.hsplit(table(flight / "mav0/imu0/data.csv")[1].astype(float), 2)
    turns = [Rotation.from_quat(truth.orientations_quat_wxyz[0], scalar_first=True)]
    for step in Rotation.from_rotvec((gyro[1:] + gyro[:-1]) / 2 * 0.005):
        turns.append(turns[-1] * step)

    def integral(start, rates):
        return start + np.cumsum([np.zeros(3), *(rates[1:] + rates[:-1]) / 2 * 0.005], axis=0)

    velocity = table(flight / TRUTH)[1][0, 7:10].astype(float)
    pushes = Rotation.concatenate(turns).apply(force) - (0, 0, 9.81)
    positions = integral(truth.positions_xyz[0], integral(velocity, pushes))
    assert truth.path_length > 5
    assert np.linalg.norm(positions - truth.positions_xyz, axis=1).max() < 0.005


def test_the_calibration_and_ground_truth_place_depth_on_the_scene(flight):
    truth = file_interface.read_euroc_csv_trajectory(flight / TRUTH).poses_se3
    for name, sensor in hr.load_rig(flight / "mav0").items():
        for frame in (0, 71, 199):
            depth = np.load(flight / f"mav0/{name}/depth/{START + 50_000_000 * frame}.npy")
            points = unprojected(depth, sensor.camera.K, truth[10 * frame] @ matrix(sensor.pose))
            assert distance_to_surfaces(points).max() < 1e-4


def test_opencv_and_yaml_both_read_the_calibration(flight):
    path = flight / "mav0/cam0/sensor.yaml"
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_READ)
    by_opencv = [storage.getNode("intrinsics").at(index).real() for index in range(4)]
    assert by_opencv == yaml.safe_load(path.read_text())["intrinsics"] == [36, 38, 21.5, 17.2]


def test_the_motor_commands_fly_the_drone_from_one_state_to_the_next(flight):
    samples, drone = Dataset(flight), hr.Multirotor(dt=0.005)
    for frame in (0, 69, 150):
        drone.state[0] = samples[frame]["state"]
        for command in samples[frame]["imu"]["motors"]:
            drone.step([command])
        np.testing.assert_allclose(drone.state[0], samples[frame + 1]["state"], atol=2e-5)


def test_imu_noise_follows_the_density_and_shards_cut_sequences_anywhere(tmp_path):
    keys = {"rig": STEREO, "frames": 45, "seconds": 2, "outputs": "depth"}
    clean = Dataset(make(tmp_path / "a", shard_size=45, **keys))
    noisy = Dataset(make(tmp_path / "b", shard_size=7, noise=True, **keys))
    assert [(s["sequence"], s["frame"]) for s in noisy][39:41] == [(0, 39), (1, 0)]
    errors = np.vstack(
        [a["imu"]["readings"] - b["imu"]["readings"] for a, b in zip(clean, noisy, strict=True)]
    )
    assert not errors[:, :3].any()
    assert errors[:, 3:].std() == pytest.approx(0.01 * 200**0.5, rel=0.08)
    assert check(tmp_path / "b")["problems"] == []


def circle(start=1_403_715_273_262_142_977):
    """Two seconds at 50 Hz, round half a metre at 1 rad/s, facing the middle."""
    angles = np.arange(101) / 50
    places = np.column_stack([6 + np.cos(angles) / 2, 2.5 + np.sin(angles) / 2, 1.5 + 0 * angles])
    return hr.Trace(hr.look_at(places, (6, 2.5, 1.5)), start + 20_000_000 * np.arange(101))


def test_a_trace_keeps_its_poses_and_stamps_and_gets_an_imu(tmp_path):
    circle().save(tmp_path / "circle.csv")
    keys = {"trace": tmp_path / "circle.csv", "frames": None, "shard_size": 60, "size": 8}
    samples = list(Dataset(make(tmp_path / "a", format="euroc", **keys)))
    assert [sample["stamp"] for sample in samples] == circle().stamps.tolist()
    found = [matrix(sample["pose"]) for sample in samples]
    np.testing.assert_allclose(found, list(map(matrix, circle().poses)), atol=1e-8)
    readings = np.vstack([sample["imu"]["readings"] for sample in samples])
    np.testing.assert_allclose(readings, [(0.5, 0, 9.81, 0, 0, 1)] * 401, atol=1e-3)
    assert "state" not in samples[0]
    assert check(tmp_path / "a")["problems"] == []


def test_a_trace_is_resampled_and_placed_in_each_scene(tmp_path):
    far = circle(0).moved((50, 50, 0, 1, 0, 0, 0))
    make(tmp_path / "a", [flat(0), flat(1)], trace=far, fps=2, place="auto", frames=None)
    samples = list(Dataset(tmp_path / "a"))
    assert [sample["stamp"] / 1e9 for sample in samples] == [1, 1.5, 2, 2.5] * 2
    assert all(0 < sample["pose"][1] < 4 for sample in samples)
    with pytest.raises(hr.InputError, match="gives 4 frames in each scene"):
        make(tmp_path / "b", trace=far, fps=2, frames=5)
    with pytest.warns(hr.SceneWarning, match="passes through a surface"):
        make(tmp_path / "c", trace=far, fps=2, frames=4, place="4.3,3,1")


def test_poses_without_times_have_no_imu(tmp_path):
    poses = hr.Trace(circle().poses[::50])
    samples = Dataset(make(tmp_path / "a", trace=poses, frames=None))
    assert len(samples) == 3
    assert "imu" not in samples[0]
    assert check(tmp_path / "a")["ok"]
    with pytest.raises(hr.InputError, match="no IMU for euroc; give fps"):
        make(tmp_path / "b", trace=poses, frames=None, format="euroc")


@needs_shared_data
@pytest.mark.parametrize("name", ["euroc_sensors", "tum_vi"])
def test_a_public_calibration_flies_upright_and_is_written_back(tmp_path, name):
    path = SHARED_DATA / "traces/calibration" / name
    make(tmp_path, format="euroc", rig=path, size="47x30", noise=True, outputs="range,flow")
    assert check(tmp_path)["problems"] == []
    assert matrix(Dataset(tmp_path)[0]["pose"])[2, 1] < -0.95
    for given, found in zip(
        hr.load_rig(path).values(), hr.load_rig(tmp_path).values(), strict=True
    ):
        np.testing.assert_allclose(matrix(found.pose), matrix(given.pose), atol=1e-9)
        np.testing.assert_allclose(
            found.camera.rays(), given.camera.resized(47, 30).rays(), atol=1e-9
        )
