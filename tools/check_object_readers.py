#!/usr/bin/env python3
"""Read `yolo` and `bop` datasets with their consumers' own code, and compare with the labels.

Ultralytics is under the AGPL and BOP's toolkit is not on PyPI, so the tests use neither:

    pip install ultralytics imageio pypng git+https://github.com/thodan/bop_toolkit
    python tools/check_object_readers.py DATASET...
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from hyperray import datasets


def yolo(folder: Path) -> dict[str, object]:
    from ultralytics.data import YOLODataset
    from ultralytics.data.utils import check_det_dataset

    truth = {sample["key"]: sample for sample in datasets.Dataset(folder, "train", ())}
    report: dict[str, object] = {}
    for task, file in (("detect", "data.yaml"), ("segment", "segment/data.yaml")):
        data, errors, polygons = check_det_dataset(str(folder / file), autodownload=False), [], 0
        labels = YOLODataset(data["train"], data=data, task=task, augment=False).labels
        for label in labels:
            sample = truth[Path(label["im_file"]).stem]
            boxes = np.reshape([item["box"] for item in sample["objects"]], (-1, 4)).astype(float)
            boxes[:, :2] += boxes[:, 2:] / 2
            sides = [sample["width"], sample["height"]] * 2
            errors += abs(label["bboxes"] * sides - boxes).max(axis=1).tolist()
            polygons += len(label["segments"])
        report[task] = {"images": len(labels), "boxes": len(errors), "polygons": polygons}
        report[f"{task}_worst_pixels"] = round(max(errors), 3)
    return report


def bop(folder: Path) -> dict[str, object]:
    from bop_toolkit_lib import inout, misc

    facts = inout.load_json(folder / "models/models_info.json", keys_to_int=True)
    models = {number: inout.load_ply(folder / f"models/obj_{number:06d}.ply") for number in facts}
    strays = []
    for scene in sorted(folder.glob("*/[0-9]*")):
        cameras = inout.load_scene_camera(scene / "scene_camera.json")
        for image, poses in inout.load_scene_gt(scene / "scene_gt.json").items():
            for number, pose in enumerate(poses):
                model, place = models[pose["obj_id"]], (pose["cam_R_m2c"], pose["cam_t_m2c"])
                pixels = misc.project_pts(model["pts"], cameras[image]["cam_K"], *place)
                mask = inout.load_im(scene / f"mask/{image:06d}_{number:06d}.png")
                drawn = np.zeros_like(mask)
                for corners in np.rint(16 * pixels).astype(np.int32)[model["faces"].astype(int)]:
                    cv2.fillConvexPoly(drawn, corners, 1, shift=4)
                distances = cv2.distanceTransform(1 - drawn, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
                strays.append(float(distances[mask > 0].max()))
    return {"poses": len(strays), "furthest_mask_pixel_from_the_model": max(strays)}


if __name__ == "__main__":
    for name in sys.argv[1:]:
        format = datasets.Dataset(name).manifest["recipe"]["format"]
        print(json.dumps({format: {"yolo": yolo, "bop": bop}[format](Path(name))}))
