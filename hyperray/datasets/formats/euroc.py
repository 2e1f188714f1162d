"""EuRoC's ASL layout. As there, the body frame is the IMU's."""

import contextlib
import dataclasses
from collections.abc import Iterator

import numpy as np

from hyperray.camera.clock import SECOND
from hyperray.camera.rig import IMU_NOISE, RigCamera
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert, optical
from hyperray.datasets.formats.base import Create, Labels, LooseFormat, numbers
from hyperray.datasets.samples import views_of
from hyperray.datasets.storage.manifest import Json
from hyperray.drone.airframe_files import chosen_airframe

_TRUTH = "state_groundtruth_estimate0"


def _columns(stem: str, unit: str, axes: str = "xyz") -> list[str]:
    return [f"{stem}_{axis} [{unit}]" for axis in axes]


_HEADERS = {
    "imu0": _columns("w_RS_S", "rad s^-1") + _columns("a_RS_S", "m s^-2"),
    _TRUTH: [
        *_columns("p_RS_R", "m"),
        *_columns("q_RS", "", "wxyz"),
        *_columns("v_RS_R", "m s^-1"),
        *_columns("b_w_RS_S", "rad s^-1"),
        *_columns("b_a_RS_S", "m s^-2"),
    ],
}


class Euroc(LooseFormat):
    layout = "Each `mav0` folder is one sequence. Its body frame is the IMU's."
    lenses = ("pinhole", "fisheye", "unified", "double_sphere")
    usual_mode = "sequences"
    needs_imu = True
    takes_jpeg = False
    usual_outputs = needed_outputs = ("rgb",)
    own_keys = ("raw",)

    @staticmethod
    def assumed_cameras(cameras: dict[str, RigCamera]) -> dict[str, RigCamera]:
        """Its readers know no time shifts: an image's stamp is the IMU's."""
        return {name: dataclasses.replace(item, time_shift=0.0) for name, item in cameras.items()}

    @staticmethod
    def clock_delay(first: int, last: int) -> int:
        """Whole seconds, after which all of a sequence's stamps are equally long.

        Images are named by their stamps. Some readers sort the names, and others rebuild them
        from the numbers, so they cannot be padded.
        """
        delay = 0
        while len(str(first + delay)) < len(str(last + delay)):
            delay = 10 ** len(str(first + delay)) - first // SECOND * SECOND
        return delay

    def stem(self, label: Json, view: str, output: str) -> str:
        camera = f"{self.folder(label)}mav0/cam{self.camera_number(label, view)}"
        return f"{camera}/{'data' if output == 'rgb' else output}/{label['stamp']}"

    def write_indexes(self, labels: Labels, create: Create) -> None:
        for folder, sequence in self.by_folder(labels):
            for name, text in self._calibration():
                with create(f"{folder}mav0/{name}/sensor.yaml") as write:
                    write(text)
            self._write_tables(f"{folder}mav0", sequence, create)

    def _write_tables(self, folder: str, sequence: Iterator[Json], create: Create) -> None:
        frames, last_reading = [], 0
        airframe = chosen_airframe(self.manifest["recipe"].get("airframe") or "crazyflie")
        headers = _HEADERS | {"motors0": airframe.rotor_names}
        with contextlib.ExitStack() as stack:
            files = {}
            for label in sequence:
                frames.append(label["stamp"])
                last_reading = max([last_reading, *label["imu"]["stamps"]])
                for name, row in self._rows(label):
                    if name not in files:
                        files[name] = stack.enter_context(create(f"{folder}/{name}/data.csv"))
                        header = ["#timestamp [ns]", *headers.get(name, ["filename"])]
                        files[name](",".join(header) + "\n")
                    files[name](row + "\n")
        # ORB-SLAM3 reads past the IMU's end unless a reading follows every frame that it is given.
        with create(f"{folder}/cam0/stamps.txt") as write:
            write("".join(f"{stamp}\n" for stamp in frames if stamp < last_reading))

    def _rows(self, label: Json) -> Iterator[tuple[str, str]]:
        for view, _ in views_of(label):
            yield f"cam{self.camera_number(label, view)}", f"{label['stamp']},{label['stamp']}.png"
        imu = label["imu"]
        for row, stamp in enumerate(imu["stamps"]):
            reading, bias = imu["readings"][row], imu["biases"][row]
            rows = {
                "imu0": reading[3:] + reading[:3],
                _TRUTH: imu["poses"][row] + imu["velocities"][row] + bias[3:] + bias[:3],
            }
            if "motors" in imu:
                rows["motors0"] = imu["motors"][row]
            for name, values in rows.items():
                yield name, f"{stamp},{numbers(values, ',')}"

    def _calibration(self) -> Iterator[tuple[str, str]]:
        imu = self.manifest["imu"]
        noise = {name: _decimal(imu[name]) for name in IMU_NOISE}
        yield "imu0", _yaml("imu", np.eye(4), rate_hz=f"{imu['rate']:.12g}", **noise)
        yield _TRUTH, _yaml("visual-inertial", np.eye(4))
        for number, camera in enumerate(self.manifest["cameras"].values()):
            fields = {
                "rate_hz": f"{self.manifest['fps']:.12g}",
                "resolution": f"[{camera['width']}, {camera['height']}]",
                **_lens_fields(camera),
            }
            if camera["time_shift"]:
                fields["timeshift_cam_imu"] = _decimal(camera["time_shift"])
            mount = optical(compose(invert(np.array(imu["mount"])), camera["mount"]))
            yield f"cam{number}", _yaml("camera", mount, **fields)


def _lens_fields(camera: Json) -> dict[str, str]:
    """In Kalibr's terms, where a camera model's own parameters come before the focal lengths."""
    model, own, distortion_model = {
        "pinhole": ("pinhole", 0, "radial-tangential"),
        "fisheye": ("pinhole", 0, "equidistant"),
        "unified": ("omni", 1, "radial-tangential"),
        "double_sphere": ("ds", 2, "none"),
    }[camera["model"]]
    (fx, _, cx), (_, fy, cy), _ = camera["K"]
    parameters = camera["distortion"] or [0.0] * 4
    distortion = parameters[own:]
    return {
        "camera_model": model,
        "intrinsics": _list([*parameters[:own], fx, fy, cx, cy]),
        "distortion_model": distortion_model,
        "distortion_coefficients": _list(distortion[: 8 if any(distortion[4:]) else 4]),
    }


def _decimal(value: float) -> str:
    """With no exponent: YAML 1.1 takes 1e-05 for text."""
    return np.format_float_positional(round(value, 15) + 0, trim="0")


def _list(values: list[float]) -> str:
    return f"[{', '.join(map(_decimal, values))}]"


def _yaml(kind: str, mount: Floats, **fields: str) -> str:
    # OpenCV needs a directive, and other readers refuse its own "%YAML:1.0".
    lines = ["%YAML 1.1", "---", f"sensor_type: {kind}", "T_BS:", "  cols: 4", "  rows: 4"]
    lines += [f"  data: {_list(mount.ravel().tolist())}"]
    return "\n".join([*lines, *(f"{name}: {text}" for name, text in fields.items()), ""])
