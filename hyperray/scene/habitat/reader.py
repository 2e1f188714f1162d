"""A *.scene_instance.json as a Scene: the stage's parts, then one instance for each object."""

import dataclasses
import functools
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.bounds import bounds_of
from hyperray.scene.cache import load_model
from hyperray.scene.entries import Entry
from hyperray.scene.exposure import with_default_exposure
from hyperray.scene.habitat.classes import HSSD, Classes
from hyperray.scene.habitat.dataset import ConfiguredDataset, Dataset, ThorDataset, find_dataset
from hyperray.scene.habitat.lights import HSSD_LIGHTS, configured_lights
from hyperray.scene.habitat.placement import HabitatPlacement, ThorPlacement
from hyperray.scene.habitat.templates import Template, read_config
from hyperray.scene.light import Light
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.names import MODEL_UP_AXES
from hyperray.scene.placing import FROM_Y_UP, UP_AXES, affine, baked_meshes, moved_light
from hyperray.scene.reading import MissingDecoderError, SceneWarning, blaming
from hyperray.scene.scene import Scene

_AMBIENT, _HSSD_AMBIENT = 0.6, 0.7


class _Asset(NamedTuple):
    """An object's meshes in Habitat's axes, about the origin of its file."""

    meshes: list[Mesh]
    config: Entry
    class_id: int
    centre: Floats  # of mass


def read_habitat(path: Path, stage: str | None, skip_bad_textures: bool) -> Scene:
    """`path` is a scene's file, or else a dataset's, of which `stage` is the whole scene."""
    given = (
        read_config(path) if stage is None else Entry({"stage_instance": {"template_name": stage}})
    )
    configured = None if stage is None else ConfiguredDataset(path)
    with blaming(path), np.errstate(all="ignore"):
        dataset = configured or find_dataset(path)
        builder = _Builder(dataset, _with_defaults(given, dataset), skip_bad_textures)
        scene = builder.scene(
            path.name.rsplit(".", 2)[0] if stage is None else Path(stage).name.partition(".")[0]
        )
    if builder.problems:
        more = f"; and {len(builder.problems) - 3} more" if len(builder.problems) > 3 else ""
        message = f"{path} loads without {'; '.join(builder.problems[:3])}{more}"
        warnings.warn(message, SceneWarning, stacklevel=4)
    return scene


def _with_defaults(scene: Entry, dataset: Dataset) -> Entry:
    """The dataset's objects come before the scene's. Its `translation_origin` has no effect."""
    defaults = dataset.config.child("scene_instances", "default_attributes")
    lists = ("object_instances", "articulated_object_instances")
    joined = {key: defaults.array(key) + scene.array(key) for key in lists}
    return Entry(defaults.values | {"translation_origin": None} | scene.values | joined)


class _Builder:
    def __init__(self, dataset: Dataset, entry: Entry, skip_bad_textures: bool) -> None:
        self.problems: list[str] = []
        self._dataset, self._entry, self._skip_bad_textures = dataset, entry, skip_bad_textures
        self._skipped: Counter[str] = Counter()
        self._classes = Classes(dataset, self._skipped)
        rules = ThorPlacement if isinstance(dataset, ThorDataset) else HabitatPlacement
        self._placement = rules(entry, self._skipped)
        self._unlit = functools.cache(_unlit)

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
        if entry.text("template_name", "") == "NONE":
            return [], []
        with blaming("the stage"):
            config, path = self._template("stages", entry.text("template_name"))
            model = load_model(path, self._skip_bad_textures)
            placement = self._placement.of_stage(entry) @ self._placement.of_template(config)
            frame = FROM_Y_UP @ placement @ _to_file_axes(path)
        if config.text("semantic_asset", ""):
            self._skipped["the stage's semantic mesh"] = 1
        self._count_skipped(model.scene)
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
                self._shaded(
                    baked_meshes(members, np.eye(4)) if members[1:] else members[0].meshes,
                    entry,
                    config,
                ),
                frame if members[1:] else frame @ members[0].transform,
                name=model.node_names[node] or members[0].name,
                class_id=self._classes.of_stage_part(model.node_types[node]),
            )
            for node, members in groups.items()
        ]
        return instances, [moved_light(light, frame) for light in model.scene.lights]

    def _count_skipped(self, scene: Scene) -> None:
        self._skipped.update(scene.skipped)
        self._skipped += Counter({"splats and points": scene.splats})

    def _objects(self) -> list[Instance]:
        assets: dict[str, _Asset | None] = {}
        instances = []
        for entry in self._entry.children("object_instances"):
            name = entry.text("template_name")
            if not entry.flag("is_instance_visible", True):
                self._skipped["invisible objects"] += 1
                continue
            if name not in assets:
                assets[name] = self._asset(name)
            if (asset := assets[name]) is None:
                self._skipped[f"missing object {name}"] += 1
                continue
            anchor = asset.centre if self._placement.places_centre(entry) else np.zeros(3)
            matrix = FROM_Y_UP @ self._placement.of_object(entry) @ affine(np.eye(3), -anchor)
            meshes = self._shaded(asset.meshes, entry, asset.config)
            with blaming(entry.place):
                instances.append(Instance(meshes, matrix, name=name, class_id=asset.class_id))
        return instances

    def _asset(self, name: str) -> _Asset | None:
        try:
            config, path = self._template("objects", name)
            scene = load_model(path, self._skip_bad_textures).scene
        except MissingDecoderError:
            raise
        except SceneError as error:
            self.problems.append(f"{name} ({error})")
            return None
        self._count_skipped(scene)
        with blaming(f"the config of {name}"):
            frame = self._placement.of_template(config) @ _to_file_axes(path)
            meshes = baked_meshes(scene.instances, frame)
            if "COM" in config:
                scale = config.numbers("scale", (1, 1, 1))
                centre = np.multiply(scale, config.numbers("COM", (0, 0, 0)))
            else:
                centre = bounds_of([Instance(meshes)]).mean(axis=0)
            return _Asset(meshes, config, self._classes.of_object(name, config), centre)

    def _shaded(self, meshes: Sequence[Mesh], entry: Entry, config: Entry) -> Sequence[Mesh]:
        """A scan's light is in its textures, so its config asks for flat shading."""
        stated = (item.text("shader_type", "unspecified").lower() for item in (entry, config))
        shader = next((word for word in stated if word != "unspecified"), "")
        is_flat = shader == "flat" or config.flag("force_flat_shading")
        return list(map(self._unlit, meshes)) if is_flat else meshes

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


def _to_file_axes(asset: Path) -> Floats:
    """Undoes the turn that loading gave a model, since its config says which way is up."""
    return UP_AXES[MODEL_UP_AXES[asset.suffix.lower()]].T


def _unlit(mesh: Mesh) -> Mesh:
    return dataclasses.replace(mesh, material=dataclasses.replace(mesh.material, unlit=True))
