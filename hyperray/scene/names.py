"""What a scene's name says of its kind, before any file is opened."""

import re

# The axis that each format of model file is taken to have as up.
MODEL_UP_AXES = {".glb": "y", ".gltf": "y", ".obj": "y", ".ply": "z", ".stl": "z"}
# Likewise for scans. A .ply and a glTF may hold one too.
SCAN_UP_AXES = {".splat": "-y", ".spz": "y", ".sog": "-y", ".las": "z", ".laz": "z"}
# An unbundled or a streamed SOG, with the level to load.
SOG_LISTING = re.compile(r"(?is)((?:.*[/\\])?(?:lod-)?meta\.json)(?:#(\d{1,3}))?")
HABITAT_SUFFIX = ".scene_instance.json"
HABITAT_DATASET_SUFFIX = ".scene_dataset_config.json"
CATALOG_SUFFIX = ".catalog.json"
HABITAT_STAGE = re.compile(rf"(?is)(.+?{re.escape(HABITAT_DATASET_SUFFIX)})#(.+)")
RASTER_SUFFIXES = (".tif", ".tiff")
# Instances whose names start with these are only a view, and no place to fly.
GARDEN_PREFIX, HORIZON_PREFIX = "Garden|", "Horizon|"
# What a generator's name looks like, before its seed.
SEEDED = r"(?:house|forest|town)(?:-v\d+)?:"

_GENERATED = re.compile(f"builtin:|{SEEDED}", re.IGNORECASE)


def is_generated(source: str) -> bool:
    return _GENERATED.match(source) is not None
