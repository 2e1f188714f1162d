"""KITTI's 16-bit PNGs of depth and flow, with its calibration, poses and times."""

import contextlib
import dataclasses
import itertools
from collections.abc import Iterator

import numpy as np

from hyperray.camera.camera import OPTICAL_AXES
from hyperray.camera.clock import seconds_text
from hyperray.camera.rig import RigCamera
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert, optical, pose_matrices
from hyperray.datasets.formats.base import Create, Labels, LooseFormat, Outputs, numbers
from hyperray.datasets.formats.rectification import rectified
from hyperray.datasets.samples import NEXT_FLOWS, SENSOR_DEPTH
from hyperray.datasets.storage import codecs
from hyperray.datasets.storage.manifest import Json

_FOLDERS = dict(zip(NEXT_FLOWS, ("flow_occ", "flow_noc"), strict=True))
_FIRST_CAMERA = 2  # KITTI's left colour camera


class Kitti(LooseFormat):
    layout = (
        "Depth PNGs hold 256 × metres. Flow leads from each frame to the next. Sequences are "
        "also in `sequences/` and `poses/`, as in the odometry benchmark."
    )
    lenses = ("pinhole",)
    usual_mode = "sequences"
    usual_outputs = ("rgb", "depth", "flow")
    own_keys = ("flo", "raw")

    @staticmethod
    def assumed_cameras(cameras: dict[str, RigCamera]) -> dict[str, RigCamera]:
        """Its readers take all cameras to share their stamps, and to be rectified."""
        shift = next(iter(cameras.values())).time_shift
        cameras = {name: dataclasses.replace(c, time_shift=shift) for name, c in cameras.items()}
        are_pinholes = all(item.camera.model == "pinhole" for item in cameras.values())
        return rectified(cameras) if are_pinholes else cameras

    @staticmethod
    def view_outputs(outputs: Outputs, paired: bool) -> tuple[Outputs, Outputs]:
        """Its flow leads to the next frame, so in a pair it belongs to the previous one."""
        _, still = LooseFormat.view_outputs(outputs, paired)
        leading = still if still == outputs else still + NEXT_FLOWS
        return still if paired else leading, leading

    def codec(self, output: str) -> codecs.Codec:
        if output in NEXT_FLOWS:
            return codecs.FLO if self.manifest["recipe"]["flo"] else codecs.KITTI_FLOW
        return codecs.KITTI_DEPTH if output in ("depth", SENSOR_DEPTH) else super().codec(output)

    def folder(self, label: Json) -> str:
        return super().folder(label) if "sequence" in label else f"{label['split']}/"

    def stem(self, label: Json, view: str, output: str) -> str:
        number = self.camera_number(label, view)
        kind = "image" if output == "rgb" else _FOLDERS.get(output, output)
        if number or output == "rgb":
            kind += f"_{_FIRST_CAMERA + number}"
        split_starts = np.cumsum([0, *(s["frames"] for s in self.manifest["splits"].values())])
        start = split_starts[list(self.manifest["splits"]).index(label["split"])]
        name = f"{label.get('frame', int(label['key']) - start):06d}"
        if self.manifest["recipe"]["mode"] == "pairs":
            name += "_10" if view.startswith("previous") else "_11"
        return f"{self.folder(label)}{kind}/{name}"

    def write_indexes(self, labels: Labels, create: Create) -> None:
        for folder, samples in self.by_folder(labels):
            with create(f"{folder}calib.txt") as write:
                write(_lines(self._calibration()))
            if self.manifest["fps"] is not None:
                self._write_sequence(folder, samples, create)

    def links(self, labels: Labels) -> Iterator[tuple[str, str]]:
        """The grey cameras, 0 and 1, are the colour ones again."""
        if self.manifest["fps"] is None or "rgb" not in self.manifest["recipe"]["outputs"]:
            return
        for folder, samples in self.by_folder(labels):
            sequence = f"sequences/{next(samples)['sequence']:02d}"
            for number in range(_FIRST_CAMERA, _FIRST_CAMERA + len(self.manifest["cameras"])):
                for alias in [number] + [number - _FIRST_CAMERA] * (number < 2 * _FIRST_CAMERA):
                    yield f"{sequence}/image_{alias}", f"{folder}image_{number}"

    def _write_sequence(self, folder: str, samples: Iterator[Json], create: Create) -> None:
        """In its own folder, and again where the odometry benchmark has each file."""
        first = next(samples)
        name = f"{first['sequence']:02d}"
        with create(f"sequences/{name}/calib.txt") as write:
            write(_lines(self._odometry_calibration()))
        paths = [f"{folder}poses.txt", f"poses/{name}.txt"]
        paths += [f"{folder}times.txt", f"sequences/{name}/times.txt"]
        with contextlib.ExitStack() as stack:
            files = [stack.enter_context(create(path)) for path in paths]
            for label in itertools.chain([first], samples):
                pose = numbers(_between(first["pose"], label["pose"]).ravel(), " ")
                time = seconds_text(label["stamp"] - first["stamp"])
                for write, line in zip(files, (pose, pose, time, time), strict=True):
                    write(line + "\n")

    def _calibration(self) -> dict[str, Floats]:
        """Each camera's P, which projects from the first camera's frame, and any distortion."""
        cameras, rows = list(self.manifest["cameras"].values()), {}
        for number, camera in enumerate(cameras, _FIRST_CAMERA):
            from_first = _between(camera["mount"], cameras[0]["mount"])
            rows[f"P{number}"] = (np.array(camera["K"])[..., None] * from_first).sum(axis=1)
            if camera["distortion"]:
                rows[f"D{number}"] = np.array(camera["distortion"])
        return rows

    def _odometry_calibration(self) -> dict[str, Floats]:
        """Some readers go by the order of P0 to P3 and Tr. A lone camera stands for all four."""
        own, first = self._calibration(), next(iter(self.manifest["cameras"].values()))
        pair = own["P2"], own.get("P3", own["P2"])
        # KITTI's lidar has the axes of our body: forward, left and up.
        body = pose_matrices(invert(compose(self.manifest["body_mount"], first["mount"])))
        return {f"P{n}": pair[n % 2] for n in range(4)} | {"Tr": OPTICAL_AXES @ body[:3]} | own


def _lines(rows: dict[str, Floats]) -> str:
    return "".join(f"{key}: {numbers(values.ravel(), ' ')}\n" for key, values in rows.items())


def _between(origin: list[float], pose: list[float]) -> Floats:
    """The 3×4 matrix of a camera's `pose` in the frame of another, both with OpenCV's axes.

    `check` compares these digits on other processors, where a general product of matrices rounds
    differently. This one only reorders.
    """
    return OPTICAL_AXES @ optical(compose(invert(np.array(origin)), pose))[:3]
