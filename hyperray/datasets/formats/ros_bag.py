"""A sequence as ROS 2 messages. Frames are named and turned as REP 103 and REP 105 have them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rosbags import interfaces as qos
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from hyperray.camera.clock import SECOND
from hyperray.core.rigid import CONJUGATE, OPTICAL_POSE, compose, invert, rotate
from hyperray.datasets.formats.base import LooseFormat
from hyperray.datasets.samples import member, views_of
from hyperray.datasets.storage.codecs import JPEG
from hyperray.datasets.storage.manifest import Json

# A stamp, a topic and a message.
Record = tuple[int, str, Any]

_TYPES = get_typestore(Stores.ROS2_HUMBLE)
_WORLD, _BODY, _IMU = "world", "base_link", "imu0"
_STATIC = "/tf_static"
_FOREVER = qos.QosTime(0, 0)
# tf2 listens to static transforms only from a publisher that keeps them for latecomers.
_LATCHED = qos.Qos(
    qos.QosHistory.KEEP_LAST,
    1,
    qos.QosReliability.RELIABLE,
    qos.QosDurability.TRANSIENT_LOCAL,
    _FOREVER,
    _FOREVER,
    qos.QosLiveliness.AUTOMATIC,
    _FOREVER,
    avoid_ros_namespace_conventions=False,
)
_ENCODINGS = {"float32": "32FC", "uint32": "32SC", "uint8": "8UC"}
_UNKNOWN = np.array([-1.0, *[0] * 8])  # the covariance of what a sensor does not measure


def write_bag(path: Path, format: LooseFormat, folder: Path, labels: Iterable[Json]) -> None:
    # Version 8 is the last that ROS 2 Humble reads.
    writer = Writer(path, version=8, storage_plugin=StoragePlugin.MCAP)
    writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
    connections = {}
    with writer:
        for number, label in enumerate(labels):
            records = [] if number else [_mounts(format.manifest, label["stamp"])]
            records += [*_images(format, folder, label), *_motion(format.manifest, label)]
            for stamp, topic, message in sorted(records, key=lambda record: record[0]):
                kind = message.__msgtype__
                if topic not in connections:
                    profiles = [_LATCHED] * (topic == _STATIC)
                    connections[topic] = writer.add_connection(
                        topic, kind, typestore=_TYPES, offered_qos_profiles=profiles
                    )
                writer.write(connections[topic], stamp, _TYPES.serialize_cdr(message, kind))


def _message(kind: str, *fields: Any) -> Any:
    package, name = kind.split("/")
    return _TYPES.types[f"{package}/msg/{name}"](*fields)


def _header(stamp: int, frame: str) -> Any:
    return _message(
        "std_msgs/Header", _message("builtin_interfaces/Time", *divmod(stamp, SECOND)), frame
    )


def _vector(values: Iterable[float]) -> Any:
    return _message("geometry_msgs/Vector3", *values)


def _quaternion(pose: Sequence[float]) -> Any:
    return _message("geometry_msgs/Quaternion", *pose[4:], pose[3])


def _transform(stamp: int, parent: str, child: str, pose: Sequence[float]) -> Any:
    transform = _message("geometry_msgs/Transform", _vector(pose[:3]), _quaternion(pose))
    return _message("geometry_msgs/TransformStamped", _header(stamp, parent), child, transform)


def _mounts(manifest: Json, stamp: int) -> Record:
    mounts = {_IMU: compose(manifest["body_mount"], manifest["imu"]["mount"])}
    for number, camera in enumerate(manifest["cameras"].values()):
        mounts[f"cam{number}"] = compose(
            compose(manifest["body_mount"], camera["mount"]), OPTICAL_POSE
        )
    transforms = [_transform(stamp, _BODY, name, pose.tolist()) for name, pose in mounts.items()]
    return stamp, _STATIC, _message("tf2_msgs/TFMessage", transforms)


def _images(format: LooseFormat, folder: Path, label: Json) -> Iterator[Record]:
    manifest = format.manifest
    for view, own in views_of(label):
        name = f"cam{format.camera_number(label, view)}"
        # The stamp is when the picture was taken, on the IMU's clock.
        stamp = label["stamp"] + round(manifest["cameras"][own["camera"]]["time_shift"] * SECOND)
        header = _header(stamp, name)
        yield stamp, f"/{name}/camera_info", _camera_info(header, own)
        for output in manifest["views"][view]:
            data, codec = (
                (folder / label["files"][member(view, output)]["path"]).read_bytes(),
                format.codec(output),
            )
            topic = f"/{name}/{'image_raw' if output == 'rgb' else output}"
            if codec is JPEG:
                fields: tuple[object, ...] = (
                    header,
                    "rgb8; jpeg compressed bgr8",
                    np.frombuffer(data, np.uint8),
                )
                yield stamp, f"{topic}/compressed", _message("sensor_msgs/CompressedImage", *fields)
                continue
            pixels = np.atleast_3d(codec.decode(data))
            encoding = f"{_ENCODINGS[pixels.dtype.name]}{pixels.shape[2]}"
            if output == "rgb":
                is_grey = manifest["recipe"].get("grey")
                pixels, encoding = (pixels[..., :1], "mono8") if is_grey else (pixels, "rgb8")
            flat = np.ascontiguousarray(pixels).view(np.uint8).ravel()
            fields = header, *pixels.shape[:2], encoding, 0, flat.size // len(pixels), flat
            yield stamp, topic, _message("sensor_msgs/Image", *fields)


def _camera_info(header: Any, own: Json) -> Any:
    distortion = np.array([*own["distortion"], *[0.0] * 8][:8])
    model, count = ("rational_polynomial", 8) if distortion[5:].any() else ("plumb_bob", 5)
    if own["model"] == "fisheye":
        model, count = "equidistant", 4
    K = np.array(own["K"])
    matrices = K.ravel(), np.eye(3).ravel(), np.pad(K, ((0, 0), (0, 1))).ravel()
    whole = _message("sensor_msgs/RegionOfInterest", 0, 0, 0, 0, False)
    sides = own["height"], own["width"]
    return _message(
        "sensor_msgs/CameraInfo", header, *sides, model, distortion[:count], *matrices, 0, 0, whole
    )


def _motion(manifest: Json, label: Json) -> Iterator[Record]:
    imu, rows = manifest["imu"], label["imu"]
    densities = imu["gyroscope_noise_density"], imu["accelerometer_noise_density"]
    gyro, accelerometer = (np.eye(3).ravel() * each**2 * imu["rate"] for each in densities)
    poses = np.reshape(rows["poses"], (-1, 7))
    bodies = compose(poses, invert(compose(manifest["body_mount"], imu["mount"]))).tolist()
    velocities = rotate(poses[:, 3:] * CONJUGATE, np.reshape(rows["velocities"], (-1, 3))).tolist()
    for row, stamp in enumerate(rows["stamps"]):
        reading, pose = rows["readings"][row], rows["poses"][row]
        measured = _vector(reading[3:]), gyro, _vector(reading[:3]), accelerometer
        level = _quaternion([0, 0, 0, 1.0, 0.0, 0.0, 0.0])
        yield (
            stamp,
            f"/{_IMU}",
            _message("sensor_msgs/Imu", _header(stamp, _IMU), level, _UNKNOWN, *measured),
        )
        yield (
            stamp,
            "/tf",
            _message("tf2_msgs/TFMessage", [_transform(stamp, _WORLD, _BODY, bodies[row])]),
        )
        place = _message(
            "geometry_msgs/Pose", _message("geometry_msgs/Point", *pose[:3]), _quaternion(pose)
        )
        twist = _message(
            "geometry_msgs/Twist", _vector(velocities[row]), _vector(rows["rates"][row])
        )
        truth = (
            _message("geometry_msgs/PoseWithCovariance", place, np.zeros(36)),
            _message("geometry_msgs/TwistWithCovariance", twist, np.zeros(36)),
        )
        yield (
            stamp,
            "/ground_truth",
            _message("nav_msgs/Odometry", _header(stamp, _WORLD), _IMU, *truth),
        )
