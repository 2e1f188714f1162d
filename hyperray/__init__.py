"""A batched raytracer and drone simulator. The names below are the public interface."""

from hyperray import _startup as _startup
from hyperray.camera import effects
from hyperray.camera.calibration import load_rig
from hyperray.camera.camera import Camera
from hyperray.camera.rig import Rig, RigCamera, RigImu
from hyperray.camera.shutter import Shutter
from hyperray.camera.traces import Trace, load_trace
from hyperray.core.errors import BackendError, HyperrayError, InputError, LimitError, SceneError
from hyperray.core.poses import look_at
from hyperray.core.video import write_video
from hyperray.drone.autopilot import Autopilot
from hyperray.drone.controller import Controller
from hyperray.drone.flight import plan_tour
from hyperray.drone.imu import Imu
from hyperray.drone.model import drone_asset
from hyperray.drone.multirotor import Multirotor
from hyperray.drone.posing import drone_objects
from hyperray.drone.randomization import Randomization
from hyperray.drone.reference import Lissajous
from hyperray.drone.sensors import Barometer, Gnss, Magnetometer, Rangefinder
from hyperray.drone.spread import Spread
from hyperray.drone.surroundings import Contact
from hyperray.drone.wind import Wind
from hyperray.planning.free_space import sample_free_space
from hyperray.render import pictures
from hyperray.render.appearance import Appearance
from hyperray.render.objects import Objects
from hyperray.render.renderer import PendingFrames, Renderer
from hyperray.render.response import Response
from hyperray.scene import shapes
from hyperray.scene.asset import Asset, Link
from hyperray.scene.asset_files import load_asset
from hyperray.scene.collection import load_scenes, write_catalog
from hyperray.scene.dome import Dome
from hyperray.scene.generator import generate_house
from hyperray.scene.light import Light
from hyperray.scene.listing import list_scenes
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import NO_HIT, Instance, Mesh
from hyperray.scene.reading import SceneWarning
from hyperray.scene.scene import Scene
from hyperray.scene.semantics import remap_classes
from hyperray.scene.sources import load_scene, save_scene
from hyperray.viewer.sights import scene_html as _scene_html

# Jupyter's picture of a scene is added here, since scenes know nothing of renderers.
Scene._repr_html_ = _scene_html  # type: ignore[attr-defined]

__all__ = [
    "NO_HIT",
    "Appearance",
    "Asset",
    "Autopilot",
    "BackendError",
    "Barometer",
    "Camera",
    "Contact",
    "Controller",
    "Dome",
    "Gnss",
    "HyperrayError",
    "Imu",
    "InputError",
    "Instance",
    "Light",
    "LimitError",
    "Link",
    "Lissajous",
    "Magnetometer",
    "Material",
    "Mesh",
    "Multirotor",
    "Objects",
    "PendingFrames",
    "Randomization",
    "Rangefinder",
    "Renderer",
    "Response",
    "Rig",
    "RigCamera",
    "RigImu",
    "Scene",
    "SceneError",
    "SceneWarning",
    "Shutter",
    "Spread",
    "Texture",
    "Trace",
    "Wind",
    "drone_asset",
    "drone_objects",
    "effects",
    "generate_house",
    "list_scenes",
    "load_asset",
    "load_rig",
    "load_scene",
    "load_scenes",
    "load_trace",
    "look_at",
    "pictures",
    "plan_tour",
    "remap_classes",
    "sample_free_space",
    "save_scene",
    "shapes",
    "write_catalog",
    "write_video",
]
