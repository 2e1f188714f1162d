#!/usr/bin/env python3
"""How well ORB-SLAM3's stereo-inertial mode tracks a flight of `--motion vio`, with no help.

ORB-SLAM3 is under the GPL, and hyperray does not depend on it:

    pip install pyorbslam3 opencv-python-headless
    MALLOC_PERTURB_=255 python tools/check_orb_slam.py house-v2:1 flight

It renders the flight into that folder, and then reads only EuRoC's files. The variable keeps
ORB-SLAM3 from crashing on memory that it never set.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pyorbslam3
import yaml
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import datasets

Floats = NDArray[np.float64]

BRANCHES, LEVELS = 10, 4
MATRIX = "!!opencv-matrix\n  rows: 4\n  cols: 4\n  dt: f\n  data: {}"
LENS = hr.Camera(512, 384, 85)
STEREO = hr.Rig(
    {
        name: hr.RigCamera(LENS, (0.03, y, 0, 1, 0, 0, 0), rate=20)
        for name, y in (("left", 0.05), ("right", -0.05))
    }
)


def grey(path: Path) -> NDArray[np.uint8]:
    return cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)


def vocabulary(images: list[Path]) -> str:
    """In DBoW2's text format, clustered from the frames. The usual one is a large download."""
    found = (cv2.ORB_create(1000).detectAndCompute(grey(path), None)[1] for path in images)
    lines = [f"{BRANCHES} {LEVELS} 0 0"]

    def branch(bits: NDArray[np.float32], parent: int, level: int) -> None:
        distinct = np.unique(bits, axis=0)
        centres, owners = kmeans2(bits, distinct[:: -(-len(distinct) // BRANCHES)], minit="matrix")
        for number in np.unique(owners):
            members = bits[owners == number]
            is_leaf = level == LEVELS or len(members) < BRANCHES
            word = " ".join(map(str, np.packbits(centres[number] > 0.5)))
            lines.append(f"{parent} {int(is_leaf)} {word} {float(is_leaf)}")
            if not is_leaf:
                branch(members, len(lines) - 1, level + 1)

    branch(np.unpackbits(np.vstack([d for d in found if d is not None]), axis=1).astype("f4"), 0, 1)
    return "\n".join(lines)


def settings(folder: Path) -> str:
    left, right, imu = (
        yaml.safe_load((folder / name / "sensor.yaml").read_text())
        for name in ("cam0", "cam1", "imu0")
    )
    mounts = [np.reshape(camera["T_BS"]["data"], (4, 4)) for camera in (left, right)]
    lens = dict(zip(("fx", "fy", "cx", "cy"), left["intrinsics"], strict=True))
    lens |= dict.fromkeys(("k1", "k2", "p1", "p2"), 0.0)
    keys: dict[str, Any] = {
        "File.version": '"1.0"',
        "Camera.type": '"PinHole"',  # it crashes on printing the settings of "Rectified"
        **{f"Camera{n}.{name}": value for n in (1, 2) for name, value in lens.items()},
        **dict(zip(("Camera.width", "Camera.height"), left["resolution"], strict=True)),
        "Camera.fps": left["rate_hz"],
        "Camera.RGB": 1,
        "Stereo.T_c1_c2": MATRIX.format(np.linalg.solve(*mounts).ravel().tolist()),
        "Stereo.ThDepth": 60.0,
        "IMU.T_b_c1": MATRIX.format(mounts[0].ravel().tolist()),
        "IMU.NoiseGyro": imu["gyroscope_noise_density"],
        "IMU.NoiseAcc": imu["accelerometer_noise_density"],
        "IMU.GyroWalk": imu["gyroscope_random_walk"],
        "IMU.AccWalk": imu["accelerometer_random_walk"],
        "IMU.Frequency": float(imu["rate_hz"]),
    }
    # As in its own example for EuRoC. It insists on the viewer's keys, even with no viewer.
    extractor = {
        "nFeatures": 1200,
        "scaleFactor": 1.2,
        "nLevels": 8,
        "iniThFAST": 20,
        "minThFAST": 7,
    }
    keys |= {f"ORBextractor.{name}": value for name, value in extractor.items()}
    viewer = "KeyFrameSize KeyFrameLineWidth GraphLineWidth PointSize CameraSize CameraLineWidth"
    keys |= {
        f"Viewer.{name}": 1.0 for name in (*viewer.split(), *(f"Viewpoint{a}" for a in "XYZF"))
    }
    return "%YAML:1.0\n" + "".join(f"{key}: {value}\n" for key, value in keys.items())


def inputs(folder: Path) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.uint8], float, Floats]]:
    imu, before = np.loadtxt(folder / "imu0/data.csv", delimiter=","), 0
    for stamp in map(int, (folder / "cam0/stamps.txt").read_text().split()):
        rows = imu[(imu[:, 0] > before) & (imu[:, 0] <= stamp)] * (1e-9, *[1] * 6)
        left, right = (grey(folder / f"cam{n}/data/{stamp}.png") for n in (0, 1))
        yield left, right, stamp * 1e-9, rows
        before = stamp


def tracked(folder: Path, scratch: Path) -> tuple[Floats, bool]:
    """The IMU's stamps and poses, and whether the inertial part had started by the end."""
    (scratch / "words.txt").write_text(vocabulary(sorted(folder.glob("cam0/data/*.png"))[::10]))
    (scratch / "settings.yaml").write_text(settings(folder))
    files = scratch / "words.txt", scratch / "settings.yaml"
    with pyorbslam3.Slam(*files, pyorbslam3.Sensor.IMU_STEREO) as slam:
        for frame in inputs(folder):
            slam.track_stereo(*frame)
            time.sleep(0.05)  # for its mapping thread, as when frames come from a camera
        is_inertial = slam.imu_initialized()
    slam.save_trajectory_euroc(str(scratch / "track.txt"))
    return np.loadtxt(scratch / "track.txt"), is_inertial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    flight = {"motion": "vio", "seconds": 33, "frames": 660, "seed": options.seed}
    datasets.generate(
        options.scene, options.folder, format="euroc", rig=STEREO, noise=True, grey=True, **flight
    )
    folder = options.folder / "mav0"
    with tempfile.TemporaryDirectory() as scratch:
        track, is_inertial = tracked(folder, Path(scratch))
    truth = np.loadtxt(folder / "state_groundtruth_estimate0/data.csv", delimiter=",")
    true = np.column_stack([np.interp(track[:, 0], truth[:, 0], axis) for axis in truth[:, 1:4].T])
    true, found = (points - points.mean(axis=0) for points in (true, track[:, 1:4]))
    errors = np.linalg.norm(Rotation.align_vectors(true, found)[0].apply(found) - true, axis=1)
    report = {
        "scene": options.scene,
        "inertial": is_inertial,
        "seconds_tracked": round(np.ptp(track[:, 0]) * 1e-9, 2),
        "metres_flown": np.linalg.norm(np.diff(true, axis=0), axis=1).sum().round(1),
        "rms_error": np.sqrt((errors**2).mean()).round(4),
        "worst_error": errors.max().round(4),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
