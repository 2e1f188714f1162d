"""Model files of every supported format, read through the cache."""

from pathlib import Path

from hyperray.core.errors import SceneError
from hyperray.scene.model import Model

# The axis that each format is taken to have as up.
MODEL_UP_AXES = {".glb": "y", ".gltf": "y", ".obj": "y", ".ply": "z", ".stl": "z"}


def load_model(path: Path, skip_bad_textures: bool = False) -> Model:
    if path.suffix.lower() not in MODEL_UP_AXES:
        raise SceneError(f"{path} is not a {', '.join(MODEL_UP_AXES)} file")
    from hyperray.scene.cache import cached_model

    if path.suffix.lower() in (".glb", ".gltf"):
        from hyperray.scene.gltf.reader import gltf_model

        return cached_model(path, gltf_model, skip_bad_textures)
    from hyperray.scene.meshfiles.reader import mesh_model

    return cached_model(path, mesh_model, skip_bad_textures)
