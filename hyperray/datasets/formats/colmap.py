"""COLMAP's text model, one for each scene, with exact poses and points on the surfaces."""

import numpy as np

from hyperray.core.rigid import OPTICAL_POSE, compose, invert
from hyperray.datasets.formats.base import Create, Labels, numbers
from hyperray.datasets.formats.posed_views import PosedViews
from hyperray.datasets.samples import member, views_of
from hyperray.datasets.storage.manifest import Json


class Colmap(PosedViews):
    layout = "Each `sparse/0` is one scene's model, of the pictures in the `images/` beside it."
    lenses = ("pinhole", "fisheye")
    usual_outputs = ("rgb",)

    def write_indexes(self, labels: Labels, create: Create) -> None:
        for folder, samples in self.by_folder(labels):
            model = f"{folder}sparse/0"
            with create(f"{model}/cameras.txt") as write:
                for number, camera in enumerate(self.manifest["cameras"].values(), 1):
                    write(f"{number} {_camera(camera)}\n")
            with create(f"{model}/images.txt") as images, create(f"{model}/points3D.txt") as points:
                first, views = 1, ((label, *view) for label in samples for view in views_of(label))
                for number, (label, view, own) in enumerate(views, 1):
                    pose = invert(compose(own["pose"], OPTICAL_POSE))
                    camera = self.camera_number(label, view) + 1
                    name = label["files"][member(view, "rgb")]["path"].rpartition("/")[2]
                    images(f"{number} {numbers([*pose[3:], *pose[:3]], ' ')} {camera} {name}\n")
                    places = np.reshape(own["points"], (-1, 6))[:, :3]
                    pixels = self.cameras[own["camera"]].project(places, own["pose"]) + 0.5
                    seen = enumerate(pixels.tolist(), first)
                    images(" ".join(f"{u:.3f} {v:.3f} {point}" for point, (u, v) in seen) + "\n")
                    for row, point in enumerate(own["points"]):
                        points(f"{first + row} {' '.join(map(str, point))} 0 {number} {row}\n")
                    first += len(places)


def _camera(entry: Json) -> str:
    (fx, _, cx), (_, fy, cy), _ = entry["K"]
    distortion = [*entry["distortion"], *[0.0] * 8][:8]
    model, count = "PINHOLE", 0
    if entry["model"] == "fisheye":
        model, count = "OPENCV_FISHEYE", 4
    elif any(distortion):
        model, count = ("FULL_OPENCV", 8) if any(distortion[4:]) else ("OPENCV", 4)
    parameters = fx, fy, cx + 0.5, cy + 0.5, *distortion[:count]  # its pixel centres are at halves
    return f"{model} {entry['width']} {entry['height']} {numbers(parameters, ' ')}"
