"""What a scene's name says of its kind, before any file is opened."""

import re

# The axis that each format of model file is taken to have as up.
MODEL_UP_AXES = {".glb": "y", ".gltf": "y", ".obj": "y", ".ply": "z", ".stl": "z"}
HABITAT_SUFFIX = ".scene_instance.json"
HABITAT_DATASET_SUFFIX = ".scene_dataset_config.json"
CATALOG_SUFFIX = ".catalog.json"
HABITAT_STAGE = re.compile(rf"(?is)(.+?{re.escape(HABITAT_DATASET_SUFFIX)})#(.+)")
# Instances whose names start with this are only a view from the windows, and no place to fly.
GARDEN_PREFIX = "Garden|"

_GENERATED = re.compile(r"(builtin|house(-v\d+)?):", re.IGNORECASE)


def is_generated(source: str) -> bool:
    return _GENERATED.match(source) is not None
