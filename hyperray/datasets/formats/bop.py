"""BOP's layout, for estimating the poses of known models. Its lengths are millimetres."""

import collections
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import optical, pose_matrices
from hyperray.core.srgb import decode_srgb, encode_srgb
from hyperray.datasets.formats.base import Create, Files, Labels, LooseFormat, compact
from hyperray.datasets.placing.models import PlacedModel
from hyperray.datasets.samples import SILHOUETTES, Sample, member, views_of
from hyperray.datasets.storage import codecs
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames
from hyperray.scene.mesh import Mesh

_PLY_HEADER = """\
ply
format ascii 1.0
element vertex {}
property float x
property float y
property float z
property float nx
property float ny
property float nz
property uchar red
property uchar green
property uchar blue
element face {}
property list uchar int vertex_indices
end_header
"""


class Bop(LooseFormat):
    layout = "`models/` and each split's scenes are laid out as BOP's, in millimetres."
    lenses = ("pinhole",)
    usual_outputs = needed_outputs = ("rgb", "depth")
    annotation_outputs = (SILHOUETTES,)
    usual_camera = (640, 480, 60.0)
    keeps_placed = has_fixed_sizes = True

    def __init__(self, manifest: Json) -> None:
        super().__init__(manifest)
        entries = manifest["recipe"].get("objects", ())
        self._targets = [n for n, entry in enumerate(entries) if not entry["distractor"]]
        if not self._targets:
            raise InputError("the bop format holds the poses of models, so it needs objects")
        if any(len(set(entries[n]["size"] or ())) > 1 for n in self._targets):
            raise InputError("the bop format has one size for each model, not a range")
        for camera in manifest["cameras"].values():
            if any(camera["distortion"]) or (camera["shutter"] or {}).get("readout"):
                raise InputError("the bop format describes no distortion, and no rolling shutter")

    def codec(self, output: str) -> codecs.Codec:
        return codecs.MILLIMETRE_DEPTH if output == "depth" else super().codec(output)

    def folder(self, label: Json) -> str:
        return f"{label['split']}/{label['take']:06d}/"

    def stem(self, label: Json, view: str, output: str) -> str:
        return f"{self.folder(label)}{output}/{self._image_id(label, view):06d}"

    def _image_id(self, label: Json, view: str) -> int:
        views = list(self.manifest["views"])
        return int(label["key"]) * len(views) + views.index(view)

    def _posed(self, own: Json) -> list[Json]:
        return [item for item in own["objects"] if item.get("model") in self._targets]

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        files, reach = {}, self.codec("depth").reach
        for view, own in views_of(sample.label):
            frames = rendered[view]
            for number, item in enumerate(self._posed(own)):
                visible = frames["instance"] == item["instance"]
                whole = frames[SILHOUETTES][item["instance"]] | visible
                item["area_with_depth"] = int(np.count_nonzero(frames["depth"][whole] < reach))
                for kind, mask in (("mask", whole), ("mask_visib", visible)):
                    path = f"{self.stem(sample.label, view, kind)}_{number:06d}.png"
                    data = codecs.encode_png(mask * np.uint8(255))
                    files[member(view, f"{kind}_{number}")] = path, data
        return files

    def write_indexes(self, labels: Labels, create: Create) -> None:
        camera = next(iter(self.manifest["cameras"].values()))
        (fx, _, cx), (_, fy, cy), _ = camera["K"]
        lens = {"cx": cx, "cy": cy, "fx": fx, "fy": fy, "depth_scale": 1.0}
        with create("camera.json") as write:
            write(compact(lens | {name: camera[name] for name in ("width", "height")}) + "\n")
        targets = []
        for folder, samples in self.by_folder(labels):
            tables: dict[str, list[str]] = collections.defaultdict(list)
            for label, view, own in ((each, *view) for each in samples for view in views_of(each)):
                image, entries = self._image_id(label, view), self._entries(own)
                for name, entry in entries.items():
                    tables[name].append(f'"{image}":{compact(entry)}')
                counts = collections.Counter(item["obj_id"] for item in entries["scene_gt"])
                for model, count in counts.items() if label["split"] == "test" else ():
                    ids = {"im_id": image, "obj_id": model, "scene_id": label["take"]}
                    targets.append(compact(ids | {"inst_count": count}))
            for name, rows in tables.items():
                with create(f"{folder}{name}.json") as write:
                    write("{\n" + ",\n".join(rows) + "\n}\n")
        if targets:
            with create("test_targets_bop19.json") as write:
                write("[\n" + ",\n".join(targets) + "\n]\n")

    def _entries(self, own: Json) -> Json:
        to_camera, items = np.linalg.inv(optical(own["pose"])).astype(float), self._posed(own)
        lens = {"cam_K": np.ravel(own["K"]).tolist(), "depth_scale": 1.0}
        return {
            "scene_camera": lens | _transform("w2c", to_camera),
            "scene_gt": [
                _transform("m2c", to_camera @ pose_matrices(np.array(item["box3d"]["pose"])))
                | {"obj_id": self._targets.index(item["model"]) + 1}
                for item in items
            ],
            "scene_gt_info": [
                {
                    "bbox_obj": item["whole_box"],
                    "bbox_visib": item["box"],
                    "px_count_all": item["whole_area"],
                    "px_count_valid": item["area_with_depth"],
                    "px_count_visib": item["area"],
                    "visib_fract": item["visible_share"],
                }
                for item in items
            ],
        }

    def write_bundles(
        self, labels: Labels, models: Sequence[PlacedModel], folder: Path, scratch: Path
    ) -> None:
        (scratch / "models").mkdir()
        facts = {}
        for number, model in enumerate((models[each] for each in self._targets), 1):
            scale = 1000 * model.sizes("indoors")[0] / model.size
            _write_ply(scratch / f"models/obj_{number:06d}.ply", model, scale)
            facts[number] = {"diameter": scale * model.diameter}
            for axis, side in zip("xyz", (scale * model.sides).tolist(), strict=True):
                facts[number] |= {f"min_{axis}": -side / 2, f"size_{axis}": side}
        (scratch / "models/models_info.json").write_bytes(f"{compact(facts)}\n".encode())


def _transform(name: str, matrix: Floats) -> Json:
    turn, shift = matrix[:3, :3].ravel().round(9) + 0, (1000 * matrix[:3, 3]).round(6) + 0
    return {f"cam_R_{name}": turn.tolist(), f"cam_t_{name}": shift.tolist()}


def _write_ply(path: Path, model: PlacedModel, scale: float) -> None:
    """About the middle of its box, as BOP's models are."""
    vertices, faces, first = [], [], 0
    for mesh in model.meshes:
        used, corners = np.unique(mesh.faces, return_inverse=True)
        columns = (
            scale * (mesh.vertices - model.centre),
            _normals(mesh),
            encode_srgb(_colours(mesh)),
        )
        vertices.append(np.hstack(columns)[used])
        faces.append(first + corners.reshape(-1, 3))
        first += len(used)
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.write(_PLY_HEADER.format(first, sum(map(len, faces))))
        np.savetxt(file, np.vstack(vertices), "%.4f %.4f %.4f %.4f %.4f %.4f %d %d %d")
        np.savetxt(file, np.vstack(faces), "3 %d %d %d")


def _normals(mesh: Mesh) -> Floats:
    normals = np.zeros(mesh.vertices.shape) if mesh.normals is None else mesh.normals
    if mesh.normals is None:
        first, second, third = mesh.vertices[mesh.faces].swapaxes(0, 1)
        np.add.at(normals, mesh.faces, np.cross(second - first, third - first)[:, None])
    return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30))


def _colours(mesh: Mesh) -> Floats:
    colours = np.tile(mesh.material.color, (len(mesh.vertices), 1))
    if mesh.colors is not None:
        colours *= mesh.colors[:, :3]
    if (texture := mesh.material.color_texture) and mesh.uvs is not None:
        pixels = texture.image.pixels
        columns, rows = (
            (mesh.uvs[texture.uv_set] % 1 * (np.array(pixels.shape[1::-1]) - 1e-3)).astype(int).T
        )
        colours *= decode_srgb(pixels[rows, columns, :3])
    return colours
