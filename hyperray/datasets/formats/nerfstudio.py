"""nerfstudio's transforms.json, one for each scene."""

import functools
from collections.abc import Mapping

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.rigid import optical
from hyperray.datasets.formats.base import Create, Files, Labels, compact
from hyperray.datasets.formats.posed_views import PosedViews
from hyperray.datasets.samples import Sample, member, views_of
from hyperray.datasets.storage import codecs
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames

# What nerfstudio must be given in place of `depth`, where that is not along the ray or is cut off.
LOSS_DEPTH = "loss_depth"

_MODELS = {"pinhole": "OPENCV", "fisheye": "OPENCV_FISHEYE", "equirectangular": "EQUIRECTANGULAR"}
_COEFFICIENTS = {"pinhole": ("k1", "k2", "p1", "p2", "k3"), "fisheye": ("k1", "k2", "k3", "k4")}
_MASK, _CLOUD = "masks", "sparse_pc.ply"
# Each file's key in a frame. Of two with one key, the later wins.
_KEYS = {
    "rgb": "file_path",
    "depth": "depth_file_path",
    LOSS_DEPTH: "depth_file_path",
    _MASK: "mask_path",
}
_PLY_HEADER = """\
ply
format ascii 1.0
element vertex {}
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
end_header
"""


class Nerfstudio(PosedViews):
    layout = "Each `transforms.json` is one scene. Depth files hold millimetres."
    lenses = tuple(_MODELS)
    usual_outputs = ("rgb", "depth")

    def __init__(self, manifest: Json) -> None:
        super().__init__(manifest)
        cameras = manifest["cameras"].values()
        if len({camera["model"] for camera in cameras}) > 1:
            raise InputError("the nerfstudio format needs one kind of lens on all cameras")
        if any(any(camera["distortion"][5:]) for camera in cameras):
            raise InputError("the nerfstudio format has no rational distortion (k4 to k6)")
        self._is_pinhole = all(camera["model"] == "pinhole" for camera in cameras)
        self._annotates = manifest["generator"]["revision"] > 1
        if self._annotates:
            self.far_depth = f"For those, transforms.json names floats in {LOSS_DEPTH}/"

    def codec(self, output: str) -> codecs.Codec:
        return codecs.MILLIMETRE_DEPTH if output == "depth" else super().codec(output)

    def source(self, label: Json, name: str) -> tuple[str, codecs.Codec]:
        view, _, output = name.rpartition(".")
        if output == "depth" and self._is_pinhole and self.has_far_depth(label, view):
            return member(view, LOSS_DEPTH), codecs.FAR_MILLIMETRE_DEPTH
        return super().source(label, name)

    def has_far_depth(self, label: Json, view: str) -> bool:
        return member(view, LOSS_DEPTH) in label["files"]

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        label, files = sample.label, super().annotate(sample, rendered) if self._annotates else {}
        for view, own in views_of(label) if self._annotates else ():
            frames, further = rendered[view], {}
            if self._masks:
                further[_MASK] = "png", self._masks[own["camera"]]
            if "depth" in self.manifest["views"][view]:
                # Its loss multiplies depth by the length of a ray, which is 1 for a wide lens.
                depth = frames["depth" if self._is_pinhole else "range"]
                fits = codecs.MILLIMETRE_DEPTH.holds(depth)
                codec = codecs.MILLIMETRE_DEPTH if fits else codecs.FAR_MILLIMETRE_DEPTH
                if not (fits and self._is_pinhole):
                    further[LOSS_DEPTH] = codec.suffix, codec.encode(depth)
            for name, (suffix, data) in further.items():
                files[member(view, name)] = f"{self.stem(label, view, name)}.{suffix}", data
        return files

    @functools.cached_property
    def _masks(self) -> dict[str, bytes]:
        """For all cameras or none, so that the black beyond a lens's image is not learned."""
        seen = {name: np.isfinite(camera.rays()[..., 0]) for name, camera in self.cameras.items()}
        if all(mask.all() for mask in seen.values()):
            return {}
        return {name: codecs.encode_png(mask * np.uint8(255)) for name, mask in seen.items()}

    def write_indexes(self, labels: Labels, create: Create) -> None:
        cameras = list(self.manifest["cameras"].values())
        shared = _intrinsics(cameras[0]) if len(cameras) == 1 else {}
        head = compact({"camera_model": _MODELS[cameras[0]["model"]], **shared})[:-1]
        for folder, samples in self.by_folder(labels):
            points: list[str] = []
            with create(f"{folder}transforms.json") as write:
                write(head + ',"frames":[')
                views = ((label, *view) for label in samples for view in views_of(label))
                for number, (label, view, own) in enumerate(views):
                    frame = _frame(label, view, own, folder) | ({} if shared else _intrinsics(own))
                    write((",\n" if number else "\n") + compact(frame))
                    points += (" ".join(map(str, row)) + "\n" for row in own.get("points", ()))
                write(f'],"ply_file_path":"{_CLOUD}"}}\n' if points else "]}\n")
            if points:
                with create(folder + _CLOUD) as write:
                    write(_PLY_HEADER.format(len(points)) + "".join(points))


def _frame(label: Json, view: str, own: Json, folder: str) -> Json:
    frame = {
        key: file["path"].removeprefix(folder)
        for name, key in _KEYS.items()
        if (file := label["files"].get(member(view, name)))
    }
    # Its cameras have y up, and look along −z.
    return frame | {"transform_matrix": (optical(own["pose"]) * (1, -1, -1, 1) + 0).tolist()}


def _intrinsics(camera: Json) -> Json:
    (fx, _, cx), (_, fy, cy), _ = camera["K"]
    width, height = camera["width"], camera["height"]
    if camera["model"] == "equirectangular":  # it measures angles in half turns
        fx, fy = width / 2, height
    names = _COEFFICIENTS.get(camera["model"], ())
    distortion = dict(zip(names, camera["distortion"] or [0.0] * 5, strict=False))
    centre = {"cx": cx + 0.5, "cy": cy + 0.5}  # its pixel centres are at halves
    return {"fl_x": fx, "fl_y": fy, **centre, "w": width, "h": height, **distortion}
