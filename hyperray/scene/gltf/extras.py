"""What RLtools and hyperray keep in a file's `extras`: classes, environment and exposure."""

from typing import Any

from hyperray.scene.entries import Entry
from hyperray.scene.semantics import class_table

EXTRAS_VERSION = 1


def extra(entry: Entry, owner: str) -> Entry:
    """`extras` itself may be any JSON value; only what stands under `owner` is ours to check."""
    if not isinstance(entry.values.get("extras"), dict):
        return Entry({})
    return entry.child("extras", owner)


def own_extra(entry: Entry) -> Entry:
    ours = extra(entry, "hyperray")
    if ours.values and ours.whole("version") != EXTRAS_VERSION:
        raise ours.wrong("version", f"{EXTRAS_VERSION}; a newer hyperray may read this file")
    return ours


def scene_fields(scene: Entry) -> dict[str, Any]:
    """The arguments of Scene that a glTF scene's RLtools extras give."""
    tools, fields = extra(scene, "rl_tools"), {}
    if "environment" in tools:
        environment = tools.child("environment")
        environment.choice("mode", {"solid": None})
        for key in ("ambient", "background"):
            color = environment.numbers(key, (-1, -1, -1))
            if min(color) < 0:
                raise environment.wrong(key, "three numbers that are not negative")
            fields[key] = color
    if "segmentation" not in tools:
        return fields
    labels = tools.child("segmentation")
    return fields | {"taxonomy": labels.text("taxonomy"), "classes": class_table(labels, "classes")}


def node_class(node: Entry, classes: dict[int, str]) -> int | None:
    tools = extra(node, "rl_tools")
    if "segmentation_class" not in tools:
        return None
    if tools.whole("segmentation_class") not in classes:
        raise tools.wrong("segmentation_class", "an id from the scene's table of classes")
    return tools.whole("segmentation_class")


def node_type(node: Entry) -> str:
    """What ai2thor-hab calls a part of a stage, such as `Wall`."""
    extras = node.values.get("extras")
    kind = extras.get("type") if isinstance(extras, dict) else None
    return kind if isinstance(kind, str) else ""
