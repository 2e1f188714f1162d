#!/usr/bin/env python3
"""Score a detector that was trained on photographs, to see how real each quality looks to it.

    pip install -e ".[denoise]" transformers timm pycocotools
    python tools/score_detector.py small_house.glb

It prints the AP50 of facebook/detr-resnet-50, by COCO's own evaluation, on that scene and on
generated houses. All qualities of a scene, and both versions of a house, are seen from the same
poses. An object counts if its class is one of COCO's and it fills 1% of the image; smaller objects
and smaller detections are ignored.
"""

import argparse
import collections
import contextlib
import io
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from transformers import AutoImageProcessor, AutoModelForObjectDetection

import hyperray as hr
from hyperray.core.threads import thread_count
from hyperray.datasets.objects import measure
from hyperray.planning.viewpoints import scenic_poses
from hyperray.render.pictures import Pixels, save_png, tile
from hyperray.scene.sky import with_sky

Json = dict[str, Any]
Poses = NDArray[np.float64]

MODEL = "facebook/detr-resnet-50"
CAMERA, LEAST_SHARE = hr.Camera(400, 300, 70), 0.01
INPUT_SIZE = {"shortest_edge": 480, "longest_edge": 640}  # to which the model's input is enlarged
QUALITIES = ("high", "baked", "photo")
CLEARANCE = 0.25  # metres, around a camera
CANDIDATES = 4  # poses drawn for each that is kept
SHOWN = 4  # frames of each scene in --image

# By the class of a generated house, or the name of one of small_house's objects.
COCO_CLASSES = {
    **dict.fromkeys(("Chair", "ArmChair"), "chair"),
    **dict.fromkeys(("DiningTable", "KitchenTable"), "dining table"),
    **dict.fromkeys(("Television", "TV"), "tv"),
    **dict.fromkeys(("Fridge", "Refrigerator"), "refrigerator"),
    **{name: name.lower() for name in ("Bed", "Clock", "Laptop", "Microwave", "Sink", "Toilet")},
    "HousePlant": "potted plant",
    "Sofa": "couch",
    "Stove": "oven",
    "TeddyBear": "teddy bear",
    "Vase": "vase",
}


class Detector:
    def __init__(self) -> None:
        self._processor = AutoImageProcessor.from_pretrained(MODEL, size=INPUT_SIZE)
        self._model = AutoModelForObjectDetection.from_pretrained(MODEL).eval()
        self.ids: dict[str, int] = {name: i for i, name in self._model.config.id2label.items()}

    @torch.inference_mode()
    def __call__(self, image: Pixels) -> list[Json]:
        """All of its guesses, however unsure."""
        outputs = self._model(**self._processor(images=image, return_tensors="pt"))
        (found,) = self._processor.post_process_object_detection(outputs, 0, [image.shape[:2]])
        rows = zip(*(found[key].tolist() for key in ("boxes", "labels", "scores")), strict=True)
        return [
            {"bbox": [x, y, right - x, bottom - y], "category_id": label, "score": score}
            for (x, y, right, bottom), label, score in rows
        ]


def coco_objects(scene: hr.Scene, instances: NDArray[np.uint32]) -> Iterator[tuple[str, Json]]:
    """The class in COCO, and the visible `box` and `area`, of each object that has one."""
    for item in measure(instances):
        thing = scene.instances[item["instance"]]
        name = scene.classes[thing.class_id] if thing.class_id else thing.name
        if label := COCO_CLASSES.get(re.sub(r"[A-D]?_.*", "", name)):  # as of ChairA_01_001
            yield label, item


def shared_poses(scenes: list[hr.Scene], count: int) -> Poses:
    """Each is clear of surfaces, and sees an object that counts, in all of `scenes`."""
    poses, small = scenic_poses(scenes[0], CANDIDATES * max(count, 8), 0), CAMERA.resized(80, 60)
    least = LEAST_SHARE * small.width * small.height
    for scene in scenes:
        with hr.Renderer(scene, "cpu") as renderer:
            poses = poses[renderer.clearance(poses[:, :3]) >= CLEARANCE]
            images = renderer.render(small, poses, outputs="instance")["instance"]
        poses = poses[[any(o["area"] >= least for _, o in coco_objects(scene, i)) for i in images]]
    if len(poses) < count:
        raise SystemExit(f"only {len(poses)} poses in {scenes[0].name} see an object of COCO's")
    return poses[:count]


class Tally:
    """The truth and the detections of one row of the report."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self.frames, self._truth, self._found = 0, list[Json](), list[Json]()

    def add(self, scene: hr.Scene, rgb: Pixels, instances: NDArray[np.uint32]) -> None:
        self.frames += 1
        for label, item in coco_objects(scene, instances):
            ids = {"id": len(self._truth) + 1, "category_id": self._detector.ids[label]}
            shape = {"bbox": item["box"], "area": item["area"], "iscrowd": 0}
            self._truth.append(ids | shape | {"image_id": self.frames})
        self._found += [guess | {"image_id": self.frames} for guess in self._detector(rgb)]

    def report(self) -> str:
        least = LEAST_SHARE * CAMERA.width * CAMERA.height
        names = sorted(set(COCO_CLASSES.values()), key=self._detector.ids.__getitem__)
        truth = COCO()
        truth.dataset = {
            "info": {},
            "images": [{"id": number + 1} for number in range(self.frames)],
            "annotations": self._truth,
            "categories": [{"id": self._detector.ids[name]} for name in names],
        }
        with contextlib.redirect_stdout(io.StringIO()):
            truth.createIndex()
            scorer = COCOeval(truth, truth.loadRes(self._found), "bbox")
            scorer.params.iouThrs, scorer.params.maxDets = np.array([0.5]), [100]
            scorer.params.areaRng, scorer.params.areaRngLbl = [[least, np.inf]], ["larger"]
            scorer.evaluate()
            scorer.accumulate()
        # A class that no frame shows has a precision of -1.
        means = scorer.eval["precision"][0, :, :, 0, 0].mean(axis=0)
        scores = {name: score for name, score in zip(names, means, strict=True) if score >= 0}
        count = sum(item["area"] >= least for item in self._truth)
        each = ", ".join(f"{name} {score:.2f}" for name, score in scores.items())
        return f"{self.frames} | {count} | {np.mean(list(scores.values())):.3f} | {each}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scene", type=Path, help="AWS RoboMaker's small house, as a GLB")
    parser.add_argument("--frames", type=int, default=100, help="of it, and of all the houses")
    parser.add_argument("--houses", type=int, default=4, help="each is baked")
    parser.add_argument("--samples", type=int, default=4, help="of photo, which is denoised")
    parser.add_argument("--image", type=Path, help="a .png of some frames at each quality")
    arguments = parser.parse_args()
    torch.set_num_threads(thread_count(None))
    detector, began, pictures = Detector(), time.monotonic(), []
    tallies = collections.defaultdict[tuple[str, str], Tally](lambda: Tally(detector))

    def score(row: str, scene: hr.Scene, poses: Poses, qualities: tuple[str, ...]) -> None:
        options = {"antialias": 2, "samples": arguments.samples, "denoise": True}
        with hr.Renderer(with_sky(scene), "cpu") as renderer:
            for quality in qualities:
                frames = renderer.render(
                    CAMERA, poses, outputs=("rgb", "instance"), quality=quality, **options
                )
                for rgb, instances in zip(*frames.values(), strict=True):
                    tallies[row, quality].add(scene, rgb, instances)
                pictures.extend(frames["rgb"][np.arange(SHOWN) % len(poses)])

    scene = hr.load_scene(arguments.scene)
    score(arguments.scene.stem, scene, shared_poses([scene], arguments.frames), QUALITIES)
    shares = np.array_split(range(arguments.frames), min(arguments.houses, arguments.frames))
    for seed, share in enumerate(shares):
        new, old = hr.load_scene(f"house-v2:{seed}"), hr.load_scene(f"house:{seed}")
        poses = shared_poses([new, old], len(share))
        score("house", old, poses, QUALITIES[:1])
        score("house-v2", new, poses, QUALITIES)

    print("| Scenes | Quality | Frames | Objects | AP50 | By class |\n" + "|---" * 6 + "|")
    for (row, quality), tally in tallies.items():
        print(f"| {row} | {quality} | {tally.report()} |")
    print(f"\nRendering and detecting took {time.monotonic() - began:.0f} s.")
    if arguments.image:
        save_png(tile(pictures, SHOWN), arguments.image)


if __name__ == "__main__":
    main()
