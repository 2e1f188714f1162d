"""A *.scene_instance.json as a Scene: the stage's parts, then one instance for each object."""

import dataclasses
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.scene.entries import Entry
from hyperray.scene.exposure import with_default_exposure
from hyperray.scene.habitat.classes import HSSD, Classes
from hyperray.scene.habitat.dataset import Dataset, Template, find_dataset, read_config
from hyperray.scene.habitat.lights import HSSD_LIGHTS, configured_lights
from hyperray.scene.light import Light
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.model_files import load_model
from hyperray.scene.placing import FROM_Y_UP, affine, baked_meshes, moved_light
from hyperray.scene.reading import MissingDecoderError, SceneWarning, blaming
from hyperray.scene.scene import Scene

_AMBIENT, _HSSD_AMBIENT = 0.6, 0.7
_TO_Y_UP = FROM_Y_UP.T


class _Asset(NamedTuple):
    """An object's meshes in Habitat's axes, about the origin of its file."""

    meshes: list[Mesh]
    config: Entry
    class_id: int


def read_habitat(path: Path) -> Scene:
    given = read_config(path)
    with blaming(path), np.errstate(all="ignore"):
        dataset = find_dataset(path)
        defaults = dataset.config.child("scene_instances", "default_attributes")
        builder = _Builder(dataset, Entry(defaults.values | given.values))
        scene = builder.scene(path.name.rsplit(".", 2)[0])
    if builder.problems:
        more = f"; and {len(builder.problems) - 3} more" if len(builder.problems) > 3 else ""
        message = f"{path} loads without {'; '.join(builder.problems[:3])}{more}"
        warnings.warn(message, SceneWarning, stacklevel=4)
    return scene


class _Builder:
    def __init__(self, dataset: Dataset, entry: Entry) -> None:
        self.problems: list[str] = []
        self._dataset, self._entry = dataset, entry
        self._skipped: Counter[str] = Counter()
        self._classes = Classes(dataset, self._skipped)

    def scene(self, name: str) -> Scene:
        instances, lights = self._stage(self._entry.child("stage_instance"))
        if count := len(self._entry.array("articulated_object_instances")):
            self._skipped["articulated objects"] = count
            self.problems.append(f"{count} articulated objects, which are not supported")
        instances += self._objects()
        configured = self._configured_lights()
        is_hssd = self._classes.taxonomy == HSSD
        scene = Scene(
            instances,
            lights=lights + (configured or []),
            ambient=(_HSSD_AMBIENT if is_hssd else _AMBIENT,) * 3,
            classes=self._classes.names,
            taxonomy=self._classes.taxonomy,
            name=name,
            skipped=self._skipped,
        )
        scene = with_default_exposure(scene)
        if not is_hssd or configured is not None:
            return scene
        fill = [dataclasses.replace(light, intensity=1 / scene.exposure) for light in HSSD_LIGHTS]
        return dataclasses.replace(scene, lights=[*scene.lights, *fill])

    def _template(self, section: str, name: str) -> Template:
        template = self._dataset.template(section, name)
        if template is None:
            raise SceneError(f"no file for {name!r} is among the {section} of {self._dataset.root}")
        return template

    def _stage(self, entry: Entry) -> tuple[list[Instance], list[Light]]:
        with blaming("the stage"):
            template = self._template("stages", entry.text("template_name"))
            model = load_model(template.asset)
            frame = FROM_Y_UP @ _placement(entry) @ _template_frame(template.config) @ _TO_Y_UP
        self._skipped.update(model.scene.skipped)
        # A node with a class is one wall or floor, however many nodes below it hold its meshes.
        owners = model.inherited(lambda node: node if model.node_types[node] else None)
        groups: dict[int, list[Instance]] = {}
        for instance, node, owner in zip(
            model.scene.instances, model.instance_nodes, owners, strict=True
        ):
            has_class = owner is not None and self._classes.of_stage_part(model.node_types[owner])
            groups.setdefault((owner or 0) if has_class else node, []).append(instance)
        instances = [
            Instance(
                baked_meshes(members, np.eye(4)) if members[1:] else members[0].meshes,
                frame if members[1:] else frame @ members[0].transform,
                name=model.node_names[node] or members[0].name,
                class_id=self._classes.of_stage_part(model.node_types[node]),
            )
            for node, members in groups.items()
        ]
        return instances, [moved_light(light, frame) for light in model.scene.lights]

    def _objects(self) -> list[Instance]:
        assets: dict[str, _Asset | None] = {}
        instances = []
        for entry in self._entry.children("object_instances"):
            name = entry.text("template_name")
            if name not in assets:
                assets[name] = self._asset(name)
            if (asset := assets[name]) is None:
                self._skipped[f"missing object {name}"] += 1
                continue
            origin = entry.text("translation_origin", self._entry.text("translation_origin", ""))
            matrix = FROM_Y_UP @ _placement(entry) @ affine(np.eye(3), -_anchor(asset, origin))
            with blaming(entry.place):
                instances.append(Instance(asset.meshes, matrix, name=name, class_id=asset.class_id))
        return instances

    def _asset(self, name: str) -> _Asset | None:
        try:
            template = self._template("objects", name)
            scene = load_model(template.asset).scene
        except MissingDecoderError:
            raise
        except SceneError as error:
            self.problems.append(f"{name} ({error})")
            return None
        self._skipped.update(scene.skipped)
        with blaming(f"the config of {name}"):
            meshes = baked_meshes(scene.instances, _template_frame(template.config) @ _TO_Y_UP)
            return _Asset(meshes, template.config, self._classes.of_object(name, template.config))

    def _configured_lights(self) -> list[Light] | None:
        """None if the scene has no lighting file."""
        name = self._entry.text("default_lighting", "")
        if name in ("", "no_lights"):
            return None
        template = self._dataset.template("light_setups", name)
        if template is None:
            self._skipped[f"missing lighting {name}"] = 1
            self.problems.append(f"the lighting {name}, which is missing")
            return None
        with blaming(f"the lighting {name}"):
            return configured_lights(template.config, self._skipped)


def _placement(entry: Entry) -> Floats:
    quaternion = np.array(entry.numbers("rotation", (1, 0, 0, 0)), np.float64)
    if np.linalg.norm(quaternion) < 1e-9:
        raise entry.wrong("rotation", "a (w, x, y, z) quaternion other than zero")
    key = next((key for key in ("non_uniform_scale", "scale") if key in entry), "uniform_scale")
    is_list = isinstance(entry.values.get(key), list)
    scale = np.array(entry.numbers(key, (1, 1, 1)) if is_list else entry.number(key, 1))
    turn = rotation_matrices(quaternion / np.linalg.norm(quaternion))
    return affine(turn * scale, entry.numbers("translation", (0, 0, 0)))


def _template_scale(config: Entry) -> Floats:
    units = config.number("units_to_meters", 1)
    return np.array([units * factor for factor in config.numbers("scale", (1, 1, 1))])


def _template_frame(config: Entry) -> Floats:
    """Turns the asset's `front` onto −Z and its `up` onto +Y, then scales it."""
    up = np.array(config.numbers("up", (0, 1, 0)), np.float64)
    right = np.cross(config.numbers("front", (0, 0, -1)), up)
    if np.linalg.norm(right) < 1e-9:
        raise config.wrong("front", "a direction across `up`")
    axes = np.array([right, up, np.cross(right, up)])
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    return affine(_template_scale(config)[:, None] * axes)


def _anchor(asset: _Asset, origin: str) -> Floats:
    """The point of an object that its translation places: its origin, or its centre of mass."""
    if origin.lower() != "asset_local" and "COM" in asset.config:
        return np.asarray(_template_scale(asset.config) * asset.config.numbers("COM", (0, 0, 0)))
    if origin.lower() == "com":
        return np.asarray(Scene([Instance(asset.meshes)]).bounds.mean(axis=0))
    return np.zeros(3)
