import cv2
import numpy as np
import pytest
import yaml
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.shared_data import SHARED_DATA, needs_shared_data

CALIBRATIONS = SHARED_DATA / "traces/calibration"
PUBLIC_CAMERA_FILES = [
    *(
        f"{name}/kalibr_imucam_chain.yaml"
        for name in ("euroc_mav", "kaist_vio", "rs_d455", "tum_vi", "uzhfpv_indoor")
    ),
    "euroc_sensors/cam0/sensor.yaml",
    "euroc_sensors/cam1/sensor.yaml",
    "ros/bebop2_camera_calib.yaml",
    "ros/test_calibration.yaml",
]
LENS = """\
  camera_model: pinhole
  intrinsics: [100.5, 98, 81.25, 58]
  distortion_model: radtan
  distortion_coeffs: [-0.2, 0.05, 1e-3, -2e-4]
  resolution: [161, 120]
"""
MOUNT = "  T_cam_imu: [[0, -1, 0, 0.05], [0, 0, -1, 0], [1, 0, 0, -0.1], [0, 0, 0, 1]]\n"
CHAIN = "cam0:\n" + LENS + MOUNT
BODY_TO_OPTICAL = np.array([[0, -1, 0, 0], [0, 0, -1, 0], [1, 0, 0, 0], [0, 0, 0, 1.0]])


def matrix(rotation_vector, position):
    return np.r_[np.c_[Rotation.from_rotvec(rotation_vector).as_matrix(), position], [[0, 0, 0, 1]]]


def saved(folder, text, name="rig.yaml"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder / name


def assert_lands_as_in_opencv(rig, name, body_to_camera, K, distortion, fisheye):
    """Points that were rendered from a moved body, put back through the file's own numbers."""
    body = matrix((0.3, -0.5, 0.9), (0.4, -0.3, 0.2))
    pose = [*body[:3, 3], *Rotation.from_matrix(body[:3, :3]).as_quat(scalar_first=True)]
    # In a box around the origin, a range and a face's normal fix the point without our lens.
    with hr.Renderer(hr.Scene(hr.Instance(hr.shapes.box((4, 4, 4)))), "cpu") as renderer:
        frames = rig.render(renderer, pose, cameras=name, outputs=("range", "depth", "normal"))
    ranges, depths, normals = (array[0, ::7, ::7] for array in frames[name].values())
    sensor, to_camera = rig[name], body_to_camera @ np.linalg.inv(body)
    pixels = np.dstack(
        np.meshgrid(range(0, sensor.camera.width, 7), range(0, sensor.camera.height, 7))
    )
    seen = depths > 0.1 * ranges  # OpenCV's fisheye ends at 90°
    assert seen.mean() > 0.8
    mount = Rotation.from_quat(sensor.pose[3:], scalar_first=True)
    rays = sensor.camera.unproject(pixels[seen])
    points = (mount.apply(rays * ranges[seen, None]) + sensor.pose[:3]) @ body[:3, :3].T
    points += body[:3, 3]
    np.testing.assert_allclose((points * normals[seen]).sum(axis=1), -2, atol=2e-4)
    project = cv2.fisheye.projectPoints if fisheye else cv2.projectPoints
    turn, shift = cv2.Rodrigues(to_camera[:3, :3])[0], to_camera[:3, 3].copy()
    landed = project(points[None], turn, shift, np.array(K, float), np.array(distortion, float))[0]
    assert np.abs(landed.reshape(-1, 2) - pixels[seen]).max() < 0.01


def intrinsic_matrix(fx, fy, cx, cy):
    return [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]


@needs_shared_data
@pytest.mark.parametrize("file", PUBLIC_CAMERA_FILES)
def test_public_cameras_render_as_opencv_projects(file):
    tree = yaml.safe_load((CALIBRATIONS / file).read_text().replace("%YAML", "#"))
    rig = hr.load_rig(CALIBRATIONS / file)
    if "camera_matrix" in tree:
        K, distortion = tree["camera_matrix"]["data"], tree["distortion_coefficients"]["data"]
        assert rig["cam0"].camera.width == tree["image_width"]
        assert_lands_as_in_opencv(
            rig, "cam0", BODY_TO_OPTICAL, np.reshape(K, (3, 3)), distortion, False
        )
        return
    entries = {file.split("/")[1]: tree} if "T_BS" in tree else tree
    assert list(rig) == list(entries)
    for name, entry in entries.items():
        outward = entry["T_BS"]["data"] if "T_BS" in entry else entry.get("T_imu_cam")
        inward = np.linalg.inv(np.reshape(outward, (4, 4))) if outward else entry["T_cam_imu"]
        distortion = entry.get("distortion_coeffs") or entry["distortion_coefficients"]
        K, fisheye = (
            intrinsic_matrix(*entry["intrinsics"]),
            entry["distortion_model"] == "equidistant",
        )
        assert [rig[name].camera.width, rig[name].camera.height] == entry["resolution"]
        assert rig[name].time_shift == entry.get("timeshift_cam_imu", 0)
        assert_lands_as_in_opencv(rig, name, np.array(inward), K, distortion, fisheye)


@needs_shared_data
def test_every_public_file_loads_and_both_euroc_forms_agree():
    files = list(CALIBRATIONS.rglob("*.yaml"))
    assert len(files) == 15
    for file in files:
        rig = hr.load_rig(file)
        has_cameras = file.relative_to(CALIBRATIONS).as_posix() in PUBLIC_CAMERA_FILES
        assert (bool(rig), list(rig.imus)) == (has_cameras, [] if has_cameras else ["imu0"])
    kalibr, euroc = (hr.load_rig(CALIBRATIONS / name) for name in ("euroc_mav", "euroc_sensors"))
    for name in ("cam0", "cam1"):
        np.testing.assert_allclose(kalibr[name].pose, euroc[name].pose)
        assert (kalibr[name].camera, euroc[name].rate) == (euroc[name].camera, 20)
    for imu in (kalibr.imus["imu0"], euroc.imus["imu0"]):
        assert (imu.rate, imu.gyroscope_noise_density) == (200, 1.6968e-4)
    left, right = (camera.pose for camera in euroc.upright().values())
    np.testing.assert_allclose(left[:3] - right[:3], (0, 0.11, 0), atol=0.003)
    assert abs(left[3]) > 0.999


def test_a_chain_without_an_imu_hangs_from_its_first_camera(tmp_path):
    steps = [matrix((0.1, 0.4, 0), (-0.1, 0.01, 0)), matrix((0, 0.3, -0.7), (0, 0.2, 0.05))]
    links = (f"cam{i}:\n{LENS}  T_cn_cnm1: {step.tolist()}\n" for i, step in enumerate(steps, 1))
    rig = hr.load_rig(saved(tmp_path, "".join(links) + "cam0:\n" + LENS))
    np.testing.assert_allclose(rig["cam0"].pose, (0, 0, 0, 1, 0, 0, 0), atol=1e-12)
    K, distortion = intrinsic_matrix(100.5, 98, 81.25, 58), (-0.2, 0.05, 1e-3, -2e-4)
    inward = steps[1] @ steps[0] @ BODY_TO_OPTICAL
    assert_lands_as_in_opencv(rig, "cam2", inward, K, distortion, False)


def test_a_folder_of_ros_files_is_a_stereo_pair(tmp_path):
    K, size = np.array(intrinsic_matrix(90, 91, 60, 40.0)), (120, 80)
    step, distortion = matrix((0.02, -0.05, 0.01), (-0.12, 0.004, 0.01)), np.zeros(5)
    R1, R2, P1, P2, *_ = cv2.stereoRectify(
        K, distortion, K, distortion, size, step[:3, :3], step[:3, 3:]
    )
    for name, R, P in [("left", R1, P1), ("right", R2, P2)]:
        entry = {
            "width": 120,
            "height": 80,
            "K": K.tolist(),
            "D": [],
            "R": R.tolist(),
            "P": P.tolist(),
        }
        saved(tmp_path, yaml.safe_dump(entry) + "---\n", f"{name}.yaml")
    saved(tmp_path, "verbosity: INFO", "estimator.yaml")
    inward = step @ np.r_[np.c_[R1.T, np.zeros(3)], [[0, 0, 0, 1]]] @ BODY_TO_OPTICAL
    assert_lands_as_in_opencv(hr.load_rig(tmp_path), "cam1", inward, K, distortion, False)


def test_opencvs_own_file_is_read(tmp_path):
    storage = cv2.FileStorage(str(tmp_path / "a.yml"), cv2.FILE_STORAGE_WRITE)
    K, distortion = np.array(intrinsic_matrix(90, 91, 60, 40.0)), np.arange(1, 9)[None] / 1000
    values = {"image_width": 120, "image_height": 80, "camera_matrix": K}
    for key, value in (values | {"distortion_coefficients": distortion}).items():
        storage.write(key, value)
    storage.release()
    assert hr.load_rig(tmp_path / "a.yml")["cam0"].camera == hr.Camera.pinhole(
        120, 80, K, distortion
    )


@pytest.mark.parametrize(
    "text",
    [
        "%YAML:1.0 # OpenCV\n" + CHAIN,
        "\ufeff%YAML 1.1\r\n---\r\n" + CHAIN.replace("\n", "  \r\n\r\n"),
        CHAIN.upper(),
        CHAIN.replace(": ", ":\t").replace("\n", "\t# a remark\n"),
        CHAIN.replace("100.5", '"1.005e2"').replace("161", "161.0").replace("-0.2", "−0.2"),
        "lens: &lens\n" + LENS + "cam0:\n  <<: *lens\n" + MOUNT,
        CHAIN + "  note: !!python/object/apply:os.getcwd []\n",
    ],
)
def test_yaml_as_people_save_it(tmp_path, text):
    sensor = hr.load_rig(saved(tmp_path, text))["cam0"]
    assert sensor.camera == hr.Camera.pinhole(
        161, 120, (100.5, 98, 81.25, 58), (-0.2, 0.05, 1e-3, -2e-4)
    )
    np.testing.assert_allclose(np.abs(sensor.pose), (0.1, 0.05, 0, 1, 0, 0, 0), atol=1e-12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((CHAIN.replace("pinhole", model), f"cam0: .* '{model}'") for model in ("eucm", "ocam")),
        (CHAIN.replace("radtan", "fov"), "distortion model 'fov'"),
        (CHAIN.replace("100.5", "100,5"), "intrinsics must have 4 numbers, not 5"),
        (CHAIN.replace("100.5", ".nan"), "intrinsics holds '.nan'"),
        (CHAIN.replace("161", "161.5"), "whole numbers"),
        (CHAIN.replace("  resolution", "  size"), "resolution is missing"),
        (CHAIN.replace("[0, -1, 0", "[0, 1, 0"), "T_cam_imu is not a rotation"),
        (CHAIN.replace("[0, 0, 0, 1]", "[0.1, 0, 0, 1]"), "transposed"),
        (CHAIN + CHAIN, "line 8 repeats the key 'cam0'"),
        (CHAIN + "---\n" + CHAIN, "2 YAML documents"),
        (CHAIN + "cam1:\n" + LENS, "cam1: it needs T_cam_imu"),
        (CHAIN + "cam2:\n" + LENS + MOUNT.replace("cam_imu", "cn_cnm1"), "camera before"),
        (CHAIN[:-9], "not YAML"),
        (CHAIN.replace("  ", "\t"), "line 2 is indented with a tab"),
        ("cam0: &a [*a]", "no anchor"),
        ("", "not a Kalibr"),
        ("- 1", "not a Kalibr"),
        pytest.param("[" * 5000, "nested past the limit", id="deep"),
        pytest.param("#" * 300_000, "past the limit", id="large"),
        pytest.param(
            "a0: &a0 1\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)),
            "expands past the limit",
            id="aliases",
        ),
    ],
)
def test_a_bad_calibration_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(hr.HyperrayError, match=f"rig.yaml: .*{message}"):
        hr.load_rig(saved(tmp_path, text))


def test_two_calibrations_of_one_camera_are_not_mixed(tmp_path):
    saved(tmp_path, CHAIN, "a.yaml"), saved(tmp_path, CHAIN, "b.yaml")
    with pytest.raises(hr.InputError, match=r"b\.yaml: .*a\.yaml has a cam0 too"):
        hr.load_rig(tmp_path)
