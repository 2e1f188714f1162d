"""A batched raytracer and drone simulator. The names below are the public interface."""

from hyperray.camera.camera import Camera
from hyperray.core.errors import BackendError, HyperrayError, InputError, LimitError, SceneError
from hyperray.core.poses import look_at
from hyperray.drone.controller import Controller
from hyperray.drone.multirotor import Multirotor
from hyperray.render.renderer import Renderer
from hyperray.scene import shapes
from hyperray.scene.light import Light
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import NO_HIT, Instance, Mesh
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene

__all__ = [
    "NO_HIT",
    "BackendError",
    "Camera",
    "Controller",
    "HyperrayError",
    "InputError",
    "Instance",
    "Light",
    "LimitError",
    "Material",
    "Mesh",
    "Multirotor",
    "Renderer",
    "Scene",
    "SceneError",
    "Texture",
    "load_scene",
    "look_at",
    "shapes",
]
