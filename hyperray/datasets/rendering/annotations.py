"""Labels for training: the objects that a recipe keeps, with their hidden parts and their poses."""

import itertools
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert, pose_matrices, rotate
from hyperray.datasets.objects import measure
from hyperray.datasets.placing.placements import PosedObjects
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.rendering.loaded_scene import LoadedScene
from hyperray.datasets.rendering.silhouettes import silhouettes
from hyperray.datasets.storage.manifest import Json
from hyperray.planning.surroundings import Flags
from hyperray.render.objects import EMPTY
from hyperray.render.renderer import Renderer
from hyperray.scene.asset import Asset
from hyperray.scene.fields import digest_of
from hyperray.scene.mesh import Instance
from hyperray.scene.scene import Scene

_BOX_POINTS = np.array([*itertools.product((-0.5, 0.5), repeat=3), (0, 0, 0)])
_OUTSIDE, _HIDDEN, _VISIBLE = range(3)  # as in COCO
_SKIN = 0.01  # how far under a surface a keypoint is still seen, in the object's sizes


class Annotation(NamedTuple):
    """Of one image."""

    objects: list[Json]
    missed: list[Json]
    masks: dict[int, Flags]  # each object's silhouette, by its instance


class _Subject(NamedTuple):
    row: int
    item: Json
    asset: int
    pose: Floats
    scale: float
    outline: Floats  # points in the world whose hull is about the object's
    keypoints: Floats


class Annotator:
    """For one scene. Its renderer holds only the objects."""

    def __init__(self, job: Job, loaded: LoadedScene, threads: int | None) -> None:
        self._job, self._loaded, self._first = job, loaded, len(loaded.scene.instances)
        self._renderer = Renderer(Scene([]), "cpu", threads=threads)
        self._models = np.array([self._renderer.add_asset(model.asset) for model in job.models])
        self._assets: dict[str, int] = {}
        self._alone: dict[int, tuple[int, float]] = {}

    def close(self) -> None:
        self._renderer.close()

    def annotations(
        self, camera: Camera, eyes: Floats, images: np.ndarray, posed: PosedObjects | None
    ) -> list[Annotation]:
        results, subjects = [Annotation([], [], {}) for _ in eyes], []
        for row, (image, (objects, missed, _)) in enumerate(zip(images, results, strict=True)):
            for found in measure(image):
                column = found["instance"] - self._first
                if posed and column >= 0:
                    item = found | self._placed_facts(posed, row, column)
                elif self._loaded.is_kept(found["instance"]):
                    item = found | self._loaded.object_labels.facts(found["instance"])
                else:
                    continue
                if not self._job.keeps(item["class"]):
                    continue
                if item["area"] < self._job.recipe.min_area:
                    missed.append(_missed(item, "small"))
                    continue
                objects.append(item)
                if column >= 0 or self._job.recipe.keep:
                    subjects.append(self._subject(row, item))
        if posed:
            self._add_unseen(camera, eyes, posed, results)
        if subjects:
            self._add_wholes(camera, eyes, subjects, results)
            self._add_keypoints(camera, eyes, subjects, posed)
        return results

    def _placed_facts(self, posed: PosedObjects, row: int, column: int) -> Json:
        number = int(posed.placements.models[row, column])
        model, scale = self._job.models[number], float(posed.scales[row, column])
        box = {"pose": posed.boxes[row, column], "size": model.sides * scale}
        moves = posed.placements.rates[row, column] != 0
        return {
            "name": model.name,
            "class_id": int(posed.class_ids[row, column]),
            "class": self._loaded.classes[posed.class_ids[row, column]],
            "box3d": {name: _listed(values) for name, values in box.items()},
            "model": number,
            "scale": round(scale, 12),
            **{k: _listed(v[row, column]) for k, v in posed.poses.items() if moves or k == "pose"},
        }

    def _subject(self, row: int, item: Json) -> _Subject:
        box = np.array(item["box3d"]["pose"])
        corners = box[:3] + rotate(box[3:], _BOX_POINTS * item["box3d"]["size"])
        if "model" not in item:
            item["pose"] = item["box3d"]["pose"]
            asset, scale = self._asset_of(item["instance"], box)
            return _Subject(row, item, asset, box, scale, corners, corners)
        model, pose = self._job.models[item["model"]], np.array(item["pose"])
        outline, keypoints = (
            corners
            if points is None
            else pose[:3] + rotate(pose[3:], item["scale"] * np.array(points))
            for points in (model.outline, model.entry.keypoints)
        )
        return _Subject(
            row, item, self._models[item["model"]], pose, item["scale"], outline, keypoints
        )

    def _asset_of(self, number: int, box: Floats) -> tuple[int, float]:
        """A scene's instance in the frame of its box, and its scale. A forest's trees share few."""
        if number not in self._alone:
            instance = self._loaded.scene.instances[number]
            local = pose_matrices(invert(box)) @ instance.transform
            scale = float(np.linalg.norm(local[:3, :3], 2))
            local[:3] /= scale
            key = digest_of([instance.meshes, local.round(5) + 0])
            if key not in self._assets:
                asset = Asset([Instance(instance.meshes, local)])  # type: ignore[list-item]
                self._assets[key] = self._renderer.add_asset(asset)
            self._alone[number] = self._assets[key], scale
        return self._alone[number]

    def _add_wholes(
        self, camera: Camera, eyes: Floats, subjects: list[_Subject], results: list[Annotation]
    ) -> None:
        rows, items, assets, poses, scales, outlines, _ = zip(*subjects, strict=True)
        owners, local = _local(eyes, rows, outlines)
        is_cut = np.bincount(owners, ~_in_image(camera, _projected(camera, local))) > 0
        objects = {"asset": np.array(assets), "poses": np.array(poses), "scale": np.array(scales)}
        wholes = silhouettes(self._renderer, camera, eyes[list(rows)], objects, is_cut)
        for row, item, whole in zip(rows, items, wholes, strict=True):
            # Another back end, or a rolling shutter, may have given it a few other pixels.
            boxes = np.array([item["box"], whole.box if whole.area else item["box"]])
            low, high = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
            item["whole_box"] = [*low.tolist(), *(high - low).tolist()]
            item["whole_area"] = max(whole.area, item["area"])
            item["visible_share"] = round(item["area"] / item["whole_area"], 6)
            results[row].masks[item["instance"]] = whole.mask

    def _add_keypoints(
        self, camera: Camera, eyes: Floats, subjects: list[_Subject], posed: PosedObjects | None
    ) -> None:
        rows, items, *_, keypoints = zip(*subjects, strict=True)
        owners, local = _local(eyes, rows, keypoints)
        pixels, frames = _projected(camera, local), np.array(rows)[owners]
        skins = _SKIN * np.array([max(item["box3d"]["size"]) for item in items])[owners]
        is_hidden = self._blockers(eyes, frames, np.concatenate(keypoints), skins, posed) >= 0
        states = np.where(
            _in_image(camera, pixels), np.where(is_hidden, _HIDDEN, _VISIBLE), _OUTSIDE
        )
        triples = zip((np.nan_to_num(pixels).round(4) + 0).tolist(), states.tolist(), strict=True)
        for item, points in zip(items, keypoints, strict=True):
            item["keypoints"] = [
                [*pixel, state] for pixel, state in itertools.islice(triples, len(points))
            ]

    def _add_unseen(
        self, camera: Camera, eyes: Floats, posed: PosedObjects, results: list[Annotation]
    ) -> None:
        """Placed objects that lie in the image, but own no pixel of it."""
        models = posed.placements.models
        is_kept = np.array([self._job.keeps(model.entry.label) for model in self._job.models])
        is_unseen = (models != EMPTY) & is_kept[models]
        for row, (objects, missed, _) in enumerate(results):
            seen = [item["instance"] - self._first for item in objects + missed]
            is_unseen[row, [column for column in seen if column >= 0]] = False
        pixels = _projected(camera, compose(invert(eyes)[:, None], posed.boxes)[..., :3])
        rows, columns = np.nonzero(is_unseen & _in_image(camera, pixels))
        blockers = self._blockers(
            eyes, rows, posed.boxes[rows, columns, :3], np.zeros(len(rows)), posed
        )
        for row, column, blocker in zip(rows.tolist(), columns.tolist(), blockers, strict=True):
            item = {"instance": self._first + column, "area": 0}
            item["box"] = [*np.rint(pixels[row, column]).astype(int).tolist(), 0, 0]  # type: ignore[assignment]
            reason = "small" if blocker in (-1, item["instance"]) else "hidden"
            results[row].missed.append(
                _missed(item | self._placed_facts(posed, row, column), reason)
            )

    def _blockers(
        self,
        eyes: Floats,
        rows: np.ndarray,
        points: Floats,
        skins: Floats,
        posed: PosedObjects | None,
    ) -> np.ndarray:
        """The instance that hides each point from its frame's eye, or -1."""
        starts = eyes[rows, :3]
        reach = (np.linalg.norm(points - starts, axis=1) - skins).clip(0)
        hits = self._loaded.space.probe.raycast(starts, points - starts, reach)
        found = np.where(np.isfinite(hits["range"]), hits["instance"].astype(np.int64), -1)
        if posed and len(rows):
            objects = posed.objects(self._models)
            hits = self._renderer.raycast(
                starts, points - starts, max_distance=reach, world=rows, objects=objects
            )
            found = np.where(
                np.isfinite(hits["range"]) & (found < 0), hits["instance"] + self._first, found
            )
        return found


def _local(
    eyes: Floats, rows: tuple[int, ...], groups: tuple[Floats, ...]
) -> tuple[np.ndarray, Floats]:
    """For all points of the groups: whose each is, and where it lies in its eye's frame."""
    owners = np.arange(len(groups)).repeat([len(points) for points in groups])
    back = invert(eyes[list(rows)])[owners]
    return owners, back[:, :3] + rotate(back[:, 3:], np.concatenate(groups))


def _projected(camera: Camera, local: Floats) -> Floats:
    """A lidar has no pixels between its beams, so a point gets the nearest, or NaN beyond them."""
    if camera.model != "lidar":
        return camera.project(local)
    from scipy.spatial import KDTree

    pixels = np.dstack(np.meshgrid(np.arange(camera.width), np.arange(camera.height)))
    beams = camera.unproject(pixels)
    steps = [np.linalg.norm(np.diff(beams, axis=axis), axis=-1).max(initial=0) for axis in (0, 1)]
    ways = local / np.linalg.norm(local, axis=-1, keepdims=True).clip(1e-9)
    gaps, nearest = KDTree(beams.reshape(-1, 3)).query(np.nan_to_num(ways))
    return np.where(gaps[..., None] <= max(steps), pixels.reshape(-1, 2)[nearest], np.nan)


def _in_image(camera: Camera, pixels: Floats) -> Flags:
    sides = np.array([camera.width, camera.height])
    return np.asarray(((pixels >= -0.5) & (pixels < sides - 0.5)).all(axis=-1))


def _missed(item: Json, reason: str) -> Json:
    names = "instance", "class_id", "class", "area", "box", "box3d"
    return {name: item[name] for name in names} | {"reason": reason}


def _listed(values: Floats) -> list[float]:
    return list((values.round(9) + 0).tolist())
