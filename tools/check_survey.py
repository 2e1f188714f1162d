"""How well COLMAP rebuilds a survey from its JPEGs alone, placed by their EXIF tags.

hyperray does not depend on COLMAP, so run this in an environment that has `pycolmap`:

    hyperray dataset generate town:1 --mission survey --quality very_high -o survey
    python tools/check_survey.py survey

The labels and the depth serve only to score the result.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pycolmap
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

Floats = NDArray[np.float64]


def rebuilt(images: Path, scratch: Path) -> tuple[pycolmap.Reconstruction, dict[str, Floats]]:
    """The largest model, and each photo's latitude, longitude and height as COLMAP read them."""
    database = scratch / "database.db"
    extraction = pycolmap.FeatureExtractionOptions()
    extraction.sift.max_num_features = 2000
    pycolmap.extract_features(database, images, extraction_options=extraction)
    pairing = pycolmap.SpatialPairingOptions(max_num_neighbors=12, max_distance=1000)
    pycolmap.match_spatial(database, pairing_options=pairing)
    # Level photos from one height cannot tell a lens from a domed ground, so the tag's must stand.
    options = pycolmap.IncrementalPipelineOptions(
        ba_refine_focal_length=False, ba_refine_extra_params=False, random_seed=0
    )
    models = pycolmap.incremental_mapping(database, images, scratch, options).values()
    with pycolmap.Database.open(database) as stored:
        names = {image.image_id: image.name for image in stored.read_all_images()}
        places = {names[p.corr_data_id.id]: p.position for p in stored.read_all_pose_priors()}
    return max(models, key=lambda model: model.num_reg_images()), places


def true_points(folder: Path, label: dict[str, Any], pixels: Floats) -> Floats:
    """In the scene's metres. COLMAP's pixel centres are at halves."""
    depth = np.load(folder / label["files"]["depth"]["path"])
    columns, rows = pixels.astype(int).T
    rays = np.column_stack([pixels - 0.5, np.ones(len(pixels))]) @ np.linalg.inv(label["K"]).T
    local = rays[:, [2, 0, 1]] * (1, -1, -1) * depth[rows, columns, None]
    return Rotation.from_quat(label["pose"][3:], scalar_first=True).apply(local) + label["pose"][:3]


def main(folder: Path) -> None:
    pycolmap.logging.minloglevel = 2
    lines = (line for path in folder.glob("labels/*.jsonl") for line in path.open())
    labels = {Path(x["files"]["rgb"]["path"]).name: x for x in map(json.loads, lines)}
    with tempfile.TemporaryDirectory() as scratch:
        model, places = rebuilt(folder / "images", Path(scratch))
    names, first = list(places), next(iter(places.values()))
    local = np.array(pycolmap.GPSTransform().ellipsoid_to_enu(list(places.values()), *first))
    ransac = pycolmap.RANSACOptions(max_error=5)
    model.transform(pycolmap.align_reconstruction_to_locations(model, names, local, 3, ransac))

    # A map's north is not quite true north, so the two frames differ by a turn and a shift.
    true = np.array([labels[name]["pose"][:3] for name in names])
    turn, _ = Rotation.align_vectors(true - true.mean(axis=0), local - local.mean(axis=0))
    cameras, points = [], []
    for image in map(model.image, model.reg_image_ids()):
        seen, label = image.get_observation_points2D(), labels[image.name]
        found = [image.projection_center(), *(model.point3D(p.point3D_id).xyz for p in seen)]
        in_scene = turn.apply(found - local.mean(axis=0)) + true.mean(axis=0)
        cameras.append(in_scene[0] - label["pose"][:3])
        points.append(in_scene[1:] - true_points(folder, label, np.array([p.xy for p in seen])))
    cameras_off, points_off = (np.linalg.norm(np.vstack(x), axis=1) for x in (cameras, points))
    print(
        f"{len(cameras)} of {len(labels)} photos, within {cameras_off.max():.2f} m; "
        f"{model.num_points3D():,} points, a median of {np.median(points_off):.2f} m off"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
