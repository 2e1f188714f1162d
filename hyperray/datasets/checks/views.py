"""Whether the labels of one image agree with each other."""

from collections.abc import Callable, Iterator

import numpy as np

from hyperray.camera.shutter import Shutter, row_delays
from hyperray.core.arrays import Array
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import compose, invert, rotate, screw
from hyperray.datasets.formats.base import Format
from hyperray.datasets.objects import coco_masks, labelled_only, measure
from hyperray.datasets.samples import (
    NEXT_FLOWS,
    SENSOR_DEPTH,
    Sample,
    described_camera,
    lens_label,
    member,
    views_of,
)
from hyperray.datasets.storage.manifest import Json
from hyperray.planning.surroundings import Flags
from hyperray.render.outputs import OUTPUTS, Frames
from hyperray.scene.mesh import NO_HIT

FLOW_TOLERANCE = 0.05  # pixels

_TYPES = OUTPUTS | {SENSOR_DEPTH: OUTPUTS["depth"]} | dict.fromkeys(NEXT_FLOWS, OUTPUTS["flow"])
# The poses that each flow leads from and to.
_FLOWS = {"flow": ("pose", "previous_pose"), "flow_forward": ("previous_pose", "pose")}
_FLOWS |= dict.fromkeys(NEXT_FLOWS, ("pose", "next_pose"))
_GRID = 32  # geometry is tested at this many pixels a side
_MISS = 1


class DepthTally:
    """Whether a shard's depth PNGs say anything, or most of what they show is out of reach."""

    def __init__(self, format: Format) -> None:
        self._format, self._reach = format, format.codec("depth").reach
        self._expected = self._stored = 0.0

    def add(self, sample: Sample) -> None:
        for view, own in views_of(sample.label) if self._reach < np.inf else ():
            depth = sample.arrays.get(member(view, "depth"))
            if depth is not None and not self._format.has_far_depth(sample.label, view):
                # A wide lens also sees behind itself, where depth is negative.
                share = 0.5 if own["model"] == "pinhole" else 0.05
                self._expected += share * sum(item["area"] for item in own["objects"])
                self._stored += np.count_nonzero(np.isfinite(depth))

    def problems(self) -> Iterator[str]:
        if self._stored < self._expected:
            yield f"most of its depth is 0, since PNGs hold none past {self._reach:.4g} m"


class ViewChecker:
    """For one camera of a manifest."""

    def __init__(self, entry: Json, format: Format) -> None:
        self._camera, self._format = described_camera(entry), format
        recipe = format.manifest["recipe"]
        self._may_move = format.manifest["fps"] and recipe.keys() & {"objects", "distractors"}
        self._least_area = recipe.get("min_area", 0)
        self._shutter = Shutter(**entry["shutter"] or {})
        sides = self._camera.width, self._camera.height
        axes = (np.unique(np.linspace(0, side - 1, _GRID).round()) for side in sides)
        pixels = np.dstack(np.meshgrid(*axes)).reshape(-1, 2)
        rays = self._camera.unproject(pixels)
        on_lens = np.isfinite(rays[:, 0])
        self._pixels, self._rays = pixels[on_lens], rays[on_lens]
        self._at = tuple(self._pixels.astype(int).T[::-1])

    def problems(self, label: Json, arrays: Frames, classes: Json) -> Iterator[str]:
        malformed = list(self._malformed(label, arrays))
        yield from malformed
        if not malformed:
            yield from self._misses(arrays)
            yield from self._wholes(label)
            if "missed" in label and "instance" in arrays:  # not all that it shows is labelled
                arrays = arrays | {"instance": labelled_only(arrays["instance"], label)}
            yield from self._objects(label["objects"], arrays, classes)
            distances, slack = self._distances(label, arrays)
            yield from self._surfaces(label, arrays, distances, slack)
            yield from self._boxes(label, arrays, distances, slack)
            for name in _FLOWS.keys() & arrays.keys() if not self._shutter.readout else ():
                if not self._may_move:
                    yield from self._flow(label, name, arrays[name][self._at], distances, slack)
                elif "instance" in arrays and name != "flow_forward":
                    yield from self._flow_of_objects(label, name, arrays, distances, slack)

    def _malformed(self, label: Json, arrays: Frames) -> Iterator[str]:
        for key, value in lens_label(self._camera).items():
            if label[key] != value:
                yield f"{key} is not that of its camera in the manifest"
        for key in (key for key in label if key.endswith("pose")):
            pose = np.array(label[key], float)
            if pose.shape != (7,) or not abs(pose[3:] @ pose[3:] - 1) + 0 * pose.sum() < 1e-6:
                yield f"{key} is not a position and a unit quaternion"
        for name, array in arrays.items():
            dtype, channels = _TYPES[name]
            shape = (self._camera.height, self._camera.width, *channels)
            if (array.dtype, array.shape) != (dtype, shape):
                yield f"{name} is {array.dtype} of shape {array.shape}, not {dtype} of {shape}"
            elif dtype.kind == "f" and name not in NEXT_FLOWS and np.isnan(array).any():
                yield f"{name} holds NaN"
            elif name == "radiance" and not ((array >= 0) & (array < np.inf)).all():
                yield "radiance is negative or infinite"

    def _misses(self, arrays: Frames) -> Iterator[str]:
        tests: dict[str, Callable[[Array], Flags | np.bool]] = {
            "instance": lambda image: image == NO_HIT,
            "semantic": lambda image: image == NO_HIT,
            "range": np.isinf,
            "normal": lambda image: ~image.any(axis=-1),
            "flow_status": lambda image: image == _MISS,
            "depth": np.isinf,
        }
        masks = [(name, test(arrays[name])) for name, test in tests.items() if name in arrays]
        for name, mask in masks[1:]:
            # A PNG also has no depth where 16 bits cannot hold it.
            is_lossy = name == "depth" and self._format.codec(name).error
            if (masks[0][1] & ~mask if is_lossy else masks[0][1] != mask).any():
                yield f"{name} and {masks[0][0]} disagree on which rays miss"

    def _objects(self, objects: list[Json], arrays: Frames, classes: Json) -> Iterator[str]:
        for item in objects:
            if classes.get(str(item["class_id"])) != item["class"]:
                yield f"the class of object {item['instance']} is not in the class table"
        if "instance" not in arrays:
            return
        image = arrays["instance"]
        measured = measure(image)
        ids = [item["instance"] for item in measured]
        if ids != [item["instance"] for item in objects]:
            yield "the objects are not those in instance"
            return
        if objects and "mask" in objects[0]:
            masks = zip(measured, coco_masks(image), strict=True)
            measured = [item | {"mask": mask} for item, mask in masks]
        for item, truth in zip(objects, measured, strict=True):
            for key in (key for key in truth if item[key] != truth[key]):
                yield f"the {key} of object {item['instance']} disagrees with instance"
        if "semantic" in arrays:
            expected = np.array([*(item["class_id"] for item in objects), NO_HIT])
            if (expected[np.searchsorted(ids, image)] != arrays["semantic"])[image != NO_HIT].any():
                yield "semantic disagrees with the classes of the objects"

    def _wholes(self, label: Json) -> Iterator[str]:
        for item in label["objects"]:
            if item["area"] < self._least_area:
                yield f"object {item['instance']} is under the least area"
            if "whole_box" in item:
                (low, sides), (start, seen) = np.reshape(
                    [item["whole_box"], item["box"]], (2, 2, 2)
                )
                holds = (low <= start).all() and (low + sides >= start + seen).all()
                share = item["area"] / item["whole_area"]
                if not (holds and share <= 1 and abs(share - item["visible_share"]) < 1e-5):
                    yield f"the whole of object {item['instance']} disagrees with its visible part"

    def _distances(self, label: Json, arrays: Frames) -> tuple[Floats, Floats]:
        """Along each tested ray, or NaN if unknown; and how wrong rounding can make that."""
        distances, slack = np.full(len(self._rays), np.nan), np.zeros(len(self._rays))
        if "range" in arrays:
            distances = arrays["range"][self._at].astype(float)
        elif "depth" in arrays:
            ahead = np.where(abs(self._rays[:, 0]) > 0.05, self._rays[:, 0], np.nan)
            distances = arrays["depth"][self._at] / ahead
            slack = self._format.codec("depth").error / abs(ahead)
        distances[np.isinf(distances)] = np.nan
        slack += 1e-4 * abs(distances) + 1e-6 * np.abs(label["pose"][:3]).max()
        return distances, np.nan_to_num(slack)

    def _world_rays(self, label: Json) -> tuple[Floats, Floats]:
        poses = np.array([label["pose"]])
        if self._shutter.readout:
            times = 1 + np.resize(row_delays(self._shutter, self._camera.height), label["height"])
            poses = screw(np.array(label["previous_pose"]), poses[0], times)[self._at[0]]
        return np.broadcast_to(poses[:, :3], self._rays.shape), rotate(poses[:, 3:], self._rays)

    def _surfaces(
        self, label: Json, arrays: Frames, distances: Floats, slack: Floats
    ) -> Iterator[str]:
        if "range" in arrays and "depth" in arrays:
            depth = arrays["depth"][self._at]
            error = np.where(np.isfinite(depth), abs(distances * self._rays[:, 0] - depth), 0)
            if (error > slack + self._format.codec("depth").error).any():
                yield "depth and range disagree"
        if "normal" in arrays:
            normals = arrays["normal"][self._at]
            lengths = np.linalg.norm(normals, axis=1)
            facing = (normals * self._world_rays(label)[1]).sum(axis=1)
            if ((lengths > 0) & (abs(lengths - 1) > 1e-3) | (facing > 1e-2)).any():
                yield "normal is not of unit length and toward the camera"

    def _boxes(
        self, label: Json, arrays: Frames, distances: Floats, slack: Floats
    ) -> Iterator[str]:
        """Each pixel's point lies in its object's 3D box, which ties pose, K and depth together."""
        objects = label["objects"]
        if not objects:
            return
        boxes = np.array([item["box"] for item in objects])
        origins, ways = self._world_rays(label)
        if "instance" in arrays:
            owners = arrays["instance"][self._at][:, None] == [item["instance"] for item in objects]
            tested = owners.any(axis=1)
        elif not np.isnan(distances).all() and "missed" not in label:
            offsets = self._pixels[:, None] - boxes[:, :2]
            owners = ((offsets >= 0) & (offsets < boxes[:, 2:])).all(axis=2)
            tested = ~np.isnan(distances)
        elif label["model"] == "pinhole" and not label["distortion"] and not self._shutter.readout:
            # A 3D box's outline is convex, so it holds the middle of the 2D box.
            rays = self._camera.unproject(boxes[:, :2] + (boxes[:, 2:] - 1) / 2)
            ways = rotate(np.array(label["pose"][3:]), rays)
            origins, tested = np.tile(origins[0], (len(ways), 1)), np.ones(len(ways), bool)
            owners, distances, slack = np.diag(tested), ways[:, 0] * np.nan, np.zeros(len(ways))
        else:
            return
        ray, box = np.nonzero(owners)
        poses = np.array([item["box3d"]["pose"] for item in objects])
        sizes = np.array([item["box3d"]["size"] for item in objects])
        turns = rotation_matrices(poses[:, 3:])[box]
        starts = np.einsum("nij,ni->nj", turns, origins[ray] - poses[box, :3])
        steps = np.einsum("nij,ni->nj", turns, ways[ray]) + 1e-30
        scale = np.linalg.norm(starts, axis=1) + sizes.max(axis=1)[box]
        halves = sizes[box] / 2 + (1e-4 * scale + 1e-6 * abs(origins).max() + slack[ray])[:, None]
        ends = np.sort([(-halves - starts) / steps, (halves - starts) / steps], axis=0)
        near, far = ends[0].max(axis=1).clip(0), ends[1].min(axis=1)
        fits = (near <= far) & ~(distances[ray] < near) & ~(distances[ray] > far)
        tested[ray[fits]] = False
        if tested.any():
            yield "pixels lie outside their objects' 3D boxes, so a box, the pose or depth is wrong"

    def _flow_of_objects(
        self, label: Json, name: str, arrays: Frames, distances: Floats, slack: Floats
    ) -> Iterator[str]:
        """A moving object is tested as a still one, from a camera that has moved against it."""
        ids, flow, other = arrays["instance"][self._at], arrays[name][self._at], _FLOWS[name][1]
        movers = [item for item in label["objects"] if other in item]
        is_still = ~np.isin(ids, [NO_HIT, *(item["instance"] for item in movers)])
        groups = [(is_still, label[other])]
        for item in movers:
            back = compose(item["pose"], invert(np.array(item[other])))
            groups.append((ids == item["instance"], compose(back, label[other])))
        for rows, pose in groups:
            known = np.where(rows, distances, np.nan)
            yield from self._flow(label | {other: pose}, name, flow * rows[:, None], known, slack)

    def _flow(
        self, label: Json, name: str, flow: Floats, distances: Floats, slack: Floats
    ) -> Iterator[str]:
        start, end = (np.array(label[key]) for key in _FLOWS[name])
        allowed = FLOW_TOLERANCE + 2 * self._format.codec(name).error
        ways, width = rotate(start[3:], self._rays), self._camera.width
        landed = self._pixels + flow
        if name == "flow_forward" or np.isnan(distances).all():
            # With no depth on its grid, the two rays must at least meet.
            known = flow.any(axis=1) & self._in_image(landed)
            planes = np.cross(ways[known], end[:3] - start[:3])
            planes /= np.maximum(np.linalg.norm(planes, axis=1, keepdims=True), 1e-3)
            others = rotate(end[3:], self._camera.unproject(landed[known]))
            wrong = abs((planes * others).sum(axis=1)) * self._camera.K[0, 0] > 4 * allowed
        else:
            exact, off = (
                self._camera.project(start[:3] + ways * reach[:, None], end)
                for reach in (distances, distances + slack)
            )
            errors = landed - exact
            if self._camera.model == "equirectangular":
                errors[:, 0] = (errors[:, 0] + width / 2) % width - width / 2
            rounding = 2 * np.linalg.norm(off - exact, axis=1)
            wrong = self._in_image(exact) & (np.linalg.norm(errors, axis=1) > allowed + rounding)
        if wrong.any():
            yield f"{name} disagrees with the poses and the depth"

    def _in_image(self, pixels: Floats) -> Flags:
        last = self._camera.width - 1, self._camera.height - 1
        return np.asarray(((pixels >= 0) & (pixels <= last)).all(axis=1))
