"""A batched raytracer and drone simulator. The names below are the public interface."""

from hyperray.camera.camera import Camera
from hyperray.core.errors import BackendError, HyperrayError, InputError, LimitError, SceneError
from hyperray.core.poses import look_at
from hyperray.scene import shapes
from hyperray.scene.light import Light
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import NO_HIT, Instance, Mesh
from hyperray.scene.scene import Scene

__all__ = [
    "NO_HIT",
    "BackendError",
    "Camera",
    "HyperrayError",
    "InputError",
    "Instance",
    "Light",
    "LimitError",
    "Material",
    "Mesh",
    "Scene",
    "SceneError",
    "Texture",
    "look_at",
    "shapes",
]
