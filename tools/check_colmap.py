"""Whether COLMAP's sequential matcher makes one model of a EuRoC flight, from the files as written.

hyperray does not depend on COLMAP, so run this in an environment that has only `pycolmap`:

    hyperray dataset generate house:0 --format euroc --frames 80 --fps 5 --size 480x360 -o flight
    python tools/check_colmap.py flight/mav0
"""

import csv
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pycolmap


def models_of(camera: Path, scratch: Path) -> list[pycolmap.Reconstruction]:
    lines = (camera / "sensor.yaml").read_text().splitlines()
    fields = dict(line.split(": ") for line in lines if ": " in line)
    fx, fy, cx, cy = json.loads(fields["intrinsics"])
    reader = pycolmap.ImageReaderOptions(  # its pixel centres are at halves
        camera_model="PINHOLE", camera_params=f"{fx},{fy},{cx + 0.5},{cy + 0.5}"
    )
    database, images = scratch / "database.db", camera / "data"
    pycolmap.extract_features(
        database, images, camera_mode=pycolmap.CameraMode.SINGLE, reader_options=reader
    )
    pycolmap.match_sequential(database)
    options = pycolmap.IncrementalPipelineOptions(ba_refine_focal_length=False, random_seed=0)
    return list(pycolmap.incremental_mapping(database, images, scratch, options).values())


def error_of(model: pycolmap.Reconstruction, truth: dict[str, list[str]]) -> float:
    """The root mean square distance in metres, after the best turn, shift and scaling."""
    images = list(model.images.values())
    found = np.array([image.projection_center() for image in images])
    true = np.array([truth[Path(image.name).stem] for image in images], float)
    found, true = found - found.mean(axis=0), true - true.mean(axis=0)
    left, sizes, right = np.linalg.svd(found.T @ true)
    signs = np.array([1, 1, np.linalg.det(left @ right)])
    aligned = found @ (left * signs) @ right * (sizes @ signs) / (found**2).sum()
    return float(np.sqrt(((aligned - true) ** 2).sum(axis=1).mean()))


def main(folder: Path) -> None:
    """The camera must be an undistorted pinhole at the IMU, as it is without a rig."""
    pycolmap.logging.minloglevel = 2
    with (folder / "state_groundtruth_estimate0/data.csv").open() as file:
        truth = {row[0]: row[1:4] for row in csv.reader(file)}
    count = len(list((folder / "cam0/data").iterdir()))
    with tempfile.TemporaryDirectory() as scratch:
        models = models_of(folder / "cam0", Path(scratch))
    for model in models:
        print(f"{model.num_reg_images()} of {count} frames, {100 * error_of(model, truth):.1f} cm")
    if len(models) != 1:
        sys.exit(f"COLMAP made {len(models)} models")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
