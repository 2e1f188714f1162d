"""Calibrations as other programs write them, against OpenCV's projection of their numbers."""

import json

import cv2
import numpy as np
import pytest
import yaml
from PIL import Image
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.camera.test_calibration import BODY_TO_OPTICAL, intrinsic_matrix, matrix, saved

K = np.array(intrinsic_matrix(281.5, 279, 322, 236.0))
RADTAN = np.array([-0.2, 0.05, 1e-3, -2e-3])
RATIONAL = np.array([*RADTAN, 0.01, 0.1, 0.02, 0.003])
FISHEYE = np.array([-0.01, 0.04, -0.03, 0.005])
SIZE = {"image_width": 640, "image_height": 480}
RIGHT_FROM_LEFT = matrix((0.02, -0.05, 0.01), (-0.12, 0.004, 0.01))
IMU_FROM_LEFT = matrix((0.1, -0.2, 1.5), (-0.02, -0.06, 0.01))
IMU_FROM_RIGHT = IMU_FROM_LEFT @ np.linalg.inv(RIGHT_FROM_LEFT)


def assert_projects(sensor, distortion, inward=BODY_TO_OPTICAL, K=K, size=(640, 480)):
    """`inward` takes the body's points to the camera's optical frame."""
    seen = np.random.default_rng(0).uniform((-1, -0.7, 1.2), (1, 0.7, 3), (1, 30, 3))
    project = cv2.fisheye.projectPoints if distortion is FISHEYE else cv2.projectPoints
    expected = project(seen, np.zeros(3), np.zeros(3), K, np.array(distortion, float))[0]
    points = (seen[0] - inward[:3, 3]) @ inward[:3, :3]
    found = sensor.camera.project(points, sensor.pose)
    np.testing.assert_allclose(found, expected.reshape(-1, 2), atol=2e-3)
    assert (sensor.camera.width, sensor.camera.height) == size


def assert_pair(rig, distortion, on_imu=False):
    left = np.linalg.inv(IMU_FROM_LEFT) if on_imu else BODY_TO_OPTICAL
    assert (list(rig), list(rig.imus)) == (["cam0", "cam1"], ["imu0"] * on_imu)
    assert_projects(rig["cam0"], distortion, left)
    assert_projects(rig["cam1"], distortion, RIGHT_FROM_LEFT @ left)


def stored(path, values):
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
    for key, value in values.items():
        if isinstance(value, tuple):
            storage.startWriteStruct(key, cv2.FileNode_SEQ | cv2.FileNode_FLOW)
            for item in value:
                storage.write("", item)
            storage.endWriteStruct()
        else:
            storage.write(key, value)
        storage.writeComment("flags: +fix_skew")
    storage.release()
    return path


def settings(folder, values, name="settings.yaml"):
    """As people type OpenCV's YAML, with no space after some colons."""

    def text(value):
        if isinstance(value, np.ndarray):
            return f"!!opencv-matrix\n   rows: {len(value)}\n   data:{value.ravel().tolist()}"
        if isinstance(value, dict):
            return "".join(f"\n   {key}: {item}" for key, item in value.items())
        return f"{json.dumps(value)} # a remark\t"

    lines = "".join(f"{key}: {text(value)}\n" for key, value in values.items())
    return saved(folder, f"%YAML:1.0\n\n{lines}Viewer.PointSize:2\nViewer.Size: 1\n", name)


def named(names, values, prefix=""):
    return {prefix + name: float(value) for name, value in zip(names.split(), values, strict=True)}


def intrinsics(names="fx fy cx cy", prefix=""):
    return named(names, K[[0, 1, 0, 1], [0, 1, 2, 2]], prefix)


@pytest.mark.parametrize("suffix", ["yml", "xml", "json"])
@pytest.mark.parametrize(
    ("flag", "distortion", "pixel"),
    [(1, FISHEYE, (509.14, 240)), (0, np.array([[-0.1, 0.01, 0, 0, 0]]), (530.58, 240))],
)
def test_opencvs_sample_says_whether_it_is_a_fisheye(tmp_path, suffix, flag, distortion, pixel):
    values = SIZE | {
        "calibration_time": "Mon 3 Jan 10:11:12 2022",
        "fisheye_model": flag,
        "camera_matrix": np.array(intrinsic_matrix(280, 280, 320, 240.0)),
        "distortion_coefficients": distortion,
        "image_points": np.random.default_rng(0).random((100, 100, 2)),
    }
    for path in (stored(tmp_path / f"camera.{suffix}", values), tmp_path):
        camera = hr.load_rig(path)["cam0"].camera
        assert camera.project([1, -0.8, 0]) == pytest.approx(pixel, abs=0.005)


@pytest.mark.parametrize("suffix", ["yml", "xml", "json"])
def test_opencvs_interactive_calibration(tmp_path, suffix):
    values = {
        "cameraResolution": (640, 480),
        "cameraMatrix": K,
        "dist_coeffs": np.r_[RATIONAL, [0] * 6],
    }
    assert_projects(hr.load_rig(stored(tmp_path / f"a.{suffix}", values))["cam0"], RATIONAL)


def test_opencvs_stereo_sample_has_two_files(tmp_path):
    lenses = {"M1": K, "D1": RATIONAL, "M2": K, "D2": RATIONAL}
    step = {"R": RIGHT_FROM_LEFT[:3, :3], "T": RIGHT_FROM_LEFT[:3, 3:], "P1": np.eye(3, 4)}
    paths = (
        stored(tmp_path / "intrinsics.yml", lenses | SIZE),
        stored(tmp_path / "extrinsics.yml", step),
    )
    for path in (*paths, tmp_path):
        assert_pair(hr.load_rig(path), RATIONAL)
    lenses = {"K1": K, "D1": FISHEYE, "K2": K, "D2": FISHEYE, "fisheye": 1}
    turn = {"R": cv2.Rodrigues(RIGHT_FROM_LEFT[:3, :3])[0]}
    assert_pair(hr.load_rig(stored(tmp_path / "a.xml", lenses | SIZE | step | turn)), FISHEYE)
    with pytest.warns(UserWarning, match="no R and T"):
        assert_projects(hr.load_rig(stored(tmp_path / "a.xml", lenses | SIZE))["cam1"], FISHEYE)
    with pytest.warns(UserWarning, match="120 m apart"):
        hr.load_rig(stored(tmp_path / "a.xml", lenses | SIZE | step | {"T": step["T"] * 1000}))


def test_what_opencvs_files_leave_open_is_warned_of(tmp_path):
    with pytest.warns(UserWarning, match="names no model for its four"):
        rig = hr.load_rig(stored(tmp_path / "a.yml", SIZE | {"K": K, "D": RADTAN}))
    assert_projects(rig["cam0"], RADTAN)
    with pytest.warns(UserWarning, match="no image size.* 645×473"):
        rig = hr.load_rig(stored(tmp_path / "a.yml", {"K": K, "D": RATIONAL}))
    assert_projects(rig["cam0"], RATIONAL, size=(645, 473))


def echoed(model, distortion, ros=1, **changes):
    message = {
        "height": 480,
        "width": 640,
        "distortion_model": model,
        "D": list(map(float, distortion)),
    }
    message |= {"K": K.ravel().tolist(), "R": [0] * 9, "P": np.c_[K, np.zeros(3)].ravel().tolist()}
    region = {"x_offset": 0, "y_offset": 0, "height": 0, "width": 0} | changes.pop("roi", {})
    message |= {"binning_x": 0, "binning_y": 0} | changes
    if ros == 2:
        message = {key.lower(): value for key, value in message.items()}
    body = yaml.safe_dump(message, sort_keys=False, default_flow_style=None if ros == 1 else False)
    body += yaml.safe_dump({"roi": region | {"do_rectify": False}}, sort_keys=False)
    messages = "".join(f"header: \n  seq: {n}\n  frame_id: /cam\n{body}---\n" for n in range(3))
    lost = "A message was lost!!!\n\ttotal count change:1\n\ttotal count: 1---\n"
    return f"$ rostopic echo /cam/camera_info\n{lost}{messages}{body[:150]}"


@pytest.mark.parametrize("ros", [1, 2])
@pytest.mark.parametrize(
    ("model", "published", "distortion"),
    [
        ("plumb_bob", RATIONAL[:5], RATIONAL[:5]),
        ("rational_polynomial", RATIONAL, RATIONAL),
        ("equidistant", [*FISHEYE, 0], FISHEYE),
        ("Kannala Brandt4", [*FISHEYE, 0], FISHEYE),
        ("Inverse Brown Conrady", [0] * 5, []),
        ("", [], []),
        ("plumb_bob", [0], []),
    ],
)
def test_camera_info_as_drivers_publish_it(tmp_path, ros, model, published, distortion):
    path = saved(tmp_path, echoed(model, published, ros))
    for rig in (hr.load_rig(path), hr.load_rig(tmp_path)):
        assert_projects(rig["cam0"], distortion)


def test_camera_info_is_cut_and_binned(tmp_path):
    region = {"x_offset": 100, "y_offset": 40, "height": 300, "width": 400}
    path = saved(tmp_path, echoed("plumb_bob", RADTAN, binning_x=2, binning_y=4, roi=region))
    binned = np.array(intrinsic_matrix(281.5 / 2, 279 / 4, 222 / 2, 196 / 4))
    assert_projects(hr.load_rig(path)["cam0"], RADTAN, K=binned, size=(200, 75))


def test_a_t265_is_a_fisheye_whatever_its_driver_says(tmp_path):
    with pytest.warns(UserWarning, match="T265"):
        rig = hr.load_rig(
            saved(tmp_path, echoed("plumb_bob", [*FISHEYE, 0], width=848, height=800))
        )
    assert_projects(rig["cam0"], FISHEYE, size=(848, 800))


def rectified():
    turn, shift = RIGHT_FROM_LEFT[:3, :3], RIGHT_FROM_LEFT[:3, 3:]
    R1, R2, P1, P2, *_ = cv2.stereoRectify(K, RADTAN, K, RADTAN, (640, 480), turn, shift)
    return (R1, P1), (R2, P2)


def row(values):
    return " ".join(f"{value:.12e}" for value in np.ravel(values))


def test_ross_ost_text_holds_a_pair(tmp_path):
    text = "".join(
        "# oST version 5.0 parameters\n[image]\n; its width\nwidth\n640\n\nheight\n480\n\n"
        f"[narrow_stereo/left]\n\ncamera matrix\n{row(K)}\n\ndistortion\n{row(RADTAN)} 0\n\n"
        f"rectification\n{row(R)}\n\nprojection\n{row(P)}\n\n"
        for R, P in rectified()
    )
    rig = hr.load_rig(saved(tmp_path, text, "ost.txt"))
    left = np.r_[np.c_[rectified()[0][0].T, np.zeros(3)], [[0, 0, 0, 1]]] @ BODY_TO_OPTICAL
    assert_projects(rig["cam0"], RADTAN, left)
    assert_projects(rig["cam1"], RADTAN, RIGHT_FROM_LEFT @ left)


VINS_IMU = {"acc_n": 0.1, "gyr_n": 0.01, "acc_w": 1e-3, "gyr_w": 1e-4, "td": -0.02}


def test_vins_mono(tmp_path):
    lens = SIZE | {"model_type": "PINHOLE", "projection_parameters": intrinsics(), "fisheye": 1}
    lens["distortion_parameters"] = named("k1 k2 p1 p2", RADTAN)
    mount = {
        "extrinsicRotation": IMU_FROM_LEFT[:3, :3],
        "extrinsicTranslation": IMU_FROM_LEFT[:3, 3],
    }
    rig = hr.load_rig(settings(tmp_path, lens | mount | VINS_IMU))
    assert_projects(rig["cam0"], RADTAN, np.linalg.inv(IMU_FROM_LEFT))
    imu = rig.imus["imu0"]
    deviations = (
        np.array([imu.accelerometer_noise_density, imu.gyroscope_noise_density]) * imu.rate**0.5
    )
    assert (*deviations, rig["cam0"].time_shift) == pytest.approx((0.1, 0.01, -0.02))
    rig = hr.load_rig(settings(tmp_path, lens | VINS_IMU | {"estimate_extrinsic": 2}))
    assert_projects(rig["cam0"], RADTAN)


@pytest.mark.parametrize("imu", [0, 1])
def test_vins_fusion_names_its_cameras_files(tmp_path, imu):
    lens = named("k2 k3 k4 k5", FISHEYE) | intrinsics("mu mv u0 v0")
    lens = SIZE | {"model_type": "KANNALA_BRANDT", "projection_parameters": lens}
    assert_projects(hr.load_rig(settings(tmp_path, lens, "Eye.yaml"))["cam0"], FISHEYE)
    values = {"imu": imu, "num_of_cam": 2, "cam0_calib": "Eye.yaml", "cam1_calib": "Eye.yaml"}
    values |= {"body_T_cam0": IMU_FROM_LEFT, "body_T_cam1": IMU_FROM_RIGHT} | VINS_IMU
    for path in (settings(tmp_path, values), tmp_path):
        assert_pair(hr.load_rig(path), FISHEYE, on_imu=bool(imu))
    (tmp_path / "Eye.yaml").unlink()
    with pytest.raises(hr.InputError, match=r"Eye\.yaml: No such file"):
        hr.load_rig(tmp_path)


ORB = {"Camera.width": 640, "Camera.height": 480, "Camera.fps": 20}
ORB_IMU = named(
    "NoiseGyro GyroWalk NoiseAcc AccWalk Frequency", (1e-4, 2e-5, 3e-3, 4e-3, 250), "IMU."
)


@pytest.mark.parametrize(
    ("model", "names", "distortion"),
    [("PinHole", "k1 k2 p1 p2", RADTAN), ("KannalaBrandt8", "k1 k2 k3 k4", FISHEYE)],
)
@pytest.mark.parametrize(
    ("first", "pair", "body"),
    [("Camera1.", "Stereo.T_c1_c2", "IMU.T_b_c1"), ("Camera.", "Tlr", "Tbc")],
)
def test_orb_slam(tmp_path, model, names, distortion, first, pair, body):
    values = ORB | {"Camera.type": model, pair: np.linalg.inv(RIGHT_FROM_LEFT)[:3]}
    for prefix in (first, "Camera2."):
        values |= intrinsics(prefix=prefix) | named(names, distortion, prefix)
    assert_pair(hr.load_rig(settings(tmp_path, values)), distortion)
    rig = hr.load_rig(settings(tmp_path, values | ORB_IMU | {body: IMU_FROM_LEFT}))
    assert_pair(rig, distortion, on_imu=True)
    imu = rig.imus["imu0"]
    assert (rig["cam1"].rate, imu.rate, imu.gyroscope_random_walk) == (20, 250, 2e-5)


def test_orb_slams_rectified_pairs_and_depth_cameras(tmp_path):
    new = ORB | intrinsics(prefix="Camera1.") | {"Camera.type": "Rectified", "Stereo.b": 0.5}
    old = ORB | intrinsics(prefix="Camera.") | {"Camera.bf": 0.5 * 281.5}
    for values in (new, old):
        right = hr.load_rig(settings(tmp_path, values))["cam1"]
        assert_projects(right, [], matrix((0, 0, 0), (-0.5, 0, 0)) @ BODY_TO_OPTICAL)
    assert list(hr.load_rig(settings(tmp_path, old | {"DepthMapFactor": 5000}))) == ["cam0"]
    for side, (R, P) in zip(("LEFT.", "RIGHT."), rectified(), strict=True):
        raw = {"width": 640, "height": 480, "K": K, "D": RADTAN, "R": R, "P": P}
        old |= {side + key: value for key, value in raw.items()}
    assert_pair(hr.load_rig(settings(tmp_path, old)), RADTAN)


def basalt(model, parameters):
    poses = [
        named("px py pz qx qy qz qw", [*T[:3, 3], *Rotation.from_matrix(T[:3, :3]).as_quat()])
        for T in (IMU_FROM_LEFT, IMU_FROM_RIGHT)
    ]
    lenses = [{"camera_type": model, "intrinsics": intrinsics() | parameters}] * 2
    values = {"T_imu_cam": poses, "intrinsics": lenses, "resolution": [[640, 480]] * 2}
    values |= {"imu_update_rate": 400, "cam_time_offset_ns": 2124029}
    noise = named("accel_noise_std gyro_noise_std accel_bias_std gyro_bias_std", (4, 3, 2, 1))
    return json.dumps({"value0": values | {key: [n] * 3 for key, n in noise.items()}}, indent="\t")


@pytest.mark.parametrize(
    ("model", "names", "distortion"),
    [
        ("pinhole", "", []),
        ("kb4", "k1 k2 k3 k4", FISHEYE),
        ("pinhole-radtan8", "k1 k2 p1 p2 k3 k4 k5 k6", RATIONAL),
    ],
)
def test_basalt(tmp_path, model, names, distortion):
    rig = hr.load_rig(saved(tmp_path, basalt(model, named(names, distortion)), "calibration.json"))
    assert_pair(rig, distortion, on_imu=True)
    imu = rig.imus["imu0"]
    assert (rig["cam1"].time_shift, imu.rate, imu.accelerometer_random_walk) == (
        0.002124029,
        400,
        2,
    )


@pytest.mark.parametrize(
    ("model", "written", "distortion"),
    [
        ("SIMPLE_PINHOLE", [], []),
        ("SIMPLE_RADIAL", [-0.1], [-0.1, 0, 0, 0]),
        ("RADIAL", [-0.1, 0.02], [-0.1, 0.02, 0, 0]),
        ("PINHOLE", [], []),
        ("OPENCV", RADTAN, RADTAN),
        ("FULL_OPENCV", RATIONAL, RATIONAL),
        ("OPENCV_FISHEYE", FISHEYE, FISHEYE),
    ],
)
def test_colmaps_pixel_centres_are_at_halves(tmp_path, model, written, distortion):
    focals = [279] if "SIMPLE" in model or "RADIAL" in model else [281.5, 279]
    line = f"{model} 640 480 {row([*focals, 322.5, 236.5, *written])}\n"
    saved(tmp_path, f"# Number of cameras: 2\n7 {line}3 {line}", "cameras.txt")
    turn = Rotation.from_matrix(RIGHT_FROM_LEFT[:3, :3]).as_quat(scalar_first=True)
    saved(
        tmp_path, f"1 2 CAMERA 3 CAMERA 7 1 {row(turn)} {row(RIGHT_FROM_LEFT[:3, 3])}\n", "rigs.txt"
    )
    rig, own = hr.load_rig(tmp_path), np.array(intrinsic_matrix(focals[0], 279, 322, 236.0))
    assert_projects(rig["cam0"], distortion, K=own)
    assert_projects(rig["cam1"], distortion, RIGHT_FROM_LEFT @ BODY_TO_OPTICAL, K=own)


def test_kittis_cameras_project_as_their_matrices(tmp_path):
    own = np.array(intrinsic_matrix(718.856, 718.856, 607.1928, 185.2157))
    steps = [matrix((0, 0, 0), t) for t in [(0, 0, 0), (-0.54, 0, 0), (0.06, -0.001, 0.004)]]
    steps.append(RIGHT_FROM_LEFT)
    text = "".join(f"P{n}: {row(own @ step[:3])}\n" for n, step in enumerate(steps))
    raw = text.replace("P", "P_rect_0") + "".join(f"S_rect_0{n}: 1.2e3 370\n" for n in range(4))

    def check(path, size):
        rig = hr.load_rig(path)
        for sensor, step in zip(rig.values(), steps, strict=True):
            assert_projects(sensor, [], step @ BODY_TO_OPTICAL, own, size)

    check(saved(tmp_path, f"{text}Tr: {row(np.eye(3, 4))}\n", "calib.txt"), (1241, 376))
    check(saved(tmp_path, "calib_time: 09-Jan-2012 13:57:47\n" + raw, "raw.txt"), (1200, 370))
    (tmp_path / "image_2").mkdir()
    Image.new("L", (1000, 300)).save(tmp_path / "image_2/000000.png")
    check(tmp_path, (1000, 300))


OPENCV = f"image_width: 640\nimage_height: 480\ncamera_matrix: {K.tolist()}\nD: {RADTAN.tolist()}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((basalt(model, {"xi": 0.1}), f"'{model}' is not supported") for model in ("fov", "eucm")),
        ("1 THIN_PRISM_FISHEYE 64 48 1 2 3 4", "'THIN_PRISM_FISHEYE' is not supported"),
        ("1 FOV 64 48 1 2 3 4 0.9", "'FOV' is not supported"),
        ("1 PINHOLE 64 48 50 32 24", "line 1 needs the parameters fx fy cx cy"),
        ("model_type: scaramuzza\nimage_width: 4", "'scaramuzza' is not supported"),
        ("Camera.type: Sphere\nCamera1.fx: 4", "'Sphere' is not supported"),
        (OPENCV + "camera_model: omni\ndistortion_model: radtan", "'omni' is not supported"),
        (OPENCV + "fisheye_model: maybe", "fisheye_model must be 0 or 1"),
        (OPENCV.replace("281.5, 0.0", "281.5, 0.4") + "fisheye: 1", "skew"),
        (echoed("Inverse Brown Conrady", RADTAN), "'inverse brown conrady' is not supported"),
        (echoed("rational_polynomial", [*RATIONAL, 0, 0, 0, 0, 1e-3, 0]), "tilted sensor"),
        (echoed("equidistant", RATIONAL[:5]), "has 4 coefficients, not 5"),
        (echoed("", [], K=[0] * 9), "not calibrated"),
        (echoed("", []) + "\n" + echoed("", [], width=320), "different camera_info messages"),
        ("P0: " + "0 " * 12, "P0 is not a camera's projection"),
        ("<opencv_storage><a>1</a>", "not XML"),
        ("<a><b>1</b><b>2</b></a>", "repeats a key"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        ("<a>" * 10**5, "nested past the limit"),
        ("<a>" + "<_/>" * 10**6, "past the limit of 100,000 values"),
        ('{"a":\n' * 10**5, "nested past the limit"),
        (f"a: &a {'1' * 10**5}\nK: [{'*a,' * 10**4}]", "expands past the limit"),
        ("#\n" * 2**22, "past the limit of 4,194,304 bytes"),
    ],
    ids=lambda text: text[:24],
)
def test_what_we_lack_or_cannot_afford_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(hr.HyperrayError, match=f"rig.yaml: .*{message}"):
        hr.load_rig(saved(tmp_path, text))


def test_a_folders_calibration_comes_before_a_slam_programs_settings(tmp_path):
    settings(tmp_path, ORB | intrinsics(prefix="Camera."))
    saved(tmp_path, "not JSON {", "notes.json")
    assert_projects(hr.load_rig(tmp_path)["cam0"], [])
    saved(tmp_path, OPENCV + "fisheye_model: false\nmodel: Acme 3000")
    assert_projects(hr.load_rig(tmp_path)["cam0"], RADTAN)


@pytest.mark.parametrize("key", ["model_type", "camera_type", "lens_type", "distortion_type"])
def test_a_lens_is_named_under_any_usual_key(tmp_path, key):
    file = tmp_path / "camera.yml"
    text = "K: [300, 0, 320, 0, 300, 240, 0, 0, 1]\nD: [-0.1, 0, 0, 0, 0]\nimage_size: [640, 480]\n"
    file.write_text(f"{text}model: C920\n{key}: fisheye\n")
    angle = np.arctan(0.8)
    pixel = hr.load_rig(file)["cam0"].camera.project([1, -0.8, 0])
    np.testing.assert_allclose(pixel, (320 + 300 * (angle - 0.1 * angle**3), 240), atol=1e-6)
    file.write_text(f"{text}{key}: fov\n")
    with pytest.raises(hr.InputError, match="'fov' is not supported"):
        hr.load_rig(file)
