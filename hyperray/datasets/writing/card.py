"""The dataset card: a short page that travels with the files."""

import collections

from hyperray.datasets.formats import FORMATS
from hyperray.datasets.storage.manifest import Json

CARD = "README.md"

_MODES = {
    "views": "independent views",
    "pairs": "pairs of nearby views",
    "sequences": "frames of simulated flights",
    "trace": "frames along a given trace",
    "mission": "frames of simulated missions",
}
_EFFECTS = ("lighting", "materials", "noise", "blur", "rolling")

_CONVENTIONS = """\
- Metres, seconds and radians; stamps are nanoseconds. The world has +Z up.
- A `pose` is x, y, z and a (w, x, y, z) quaternion, from the camera to the world. The camera looks
  along its own +X, with +Y left and +Z up.
- `K` and `distortion` follow OpenCV: pixel centres are at integers.
- `depth` is along the camera's axis and `range` along the ray. In arrays a miss is +inf, and in
  `instance` and `semantic` 4294967295.
- An object's `box` is x, y, width and height of its visible pixels. Its `box3d` is in the world.
- `manifest.json` has the recipe, the class tables, and checksums of the scenes and the shards.
  `hyperray dataset check .` verifies the files and their labels."""


def card(manifest: Json) -> str:
    recipe = manifest["recipe"]
    shards = collections.Counter(shard["split"] for shard in manifest["shards"])
    used = {
        name: sum(scene in manifest["scenes"] for scene in split["scenes"])
        for name, split in manifest["splits"].items()
    }
    splits = "\n".join(
        f"| {name} | {split['frames']:,} | {used[name]:,} | {shards[name]:,} |"
        for name, split in manifest["splits"].items()
    )
    cameras = ", ".join(
        f"{camera['model']} of {camera['width']}×{camera['height']}"
        for camera in manifest["cameras"].values()
    )
    effects = ", ".join(name for name in _EFFECTS if recipe[name]) or "none"
    format = FORMATS[recipe["format"]]
    where = format.layout + " `labels/` has a line of JSON for each sample." * (not format.is_tar)
    return f"""\
# A synthetic dataset

{recipe["frames"]:,} {_MODES[recipe["mode"]]} in the {recipe["format"]} format, rendered by \
hyperray {manifest["generator"]["hyperray"]} with seed {recipe["seed"]}.
Labels come from the scenes' geometry. The scenes' own licences apply to these pictures of them.

{where}

| Split | Frames | Scenes | Shards |
|---|---|---|---|
{splits}

- Cameras: {cameras}.
- Outputs: {", ".join(recipe["outputs"])}.{_light(recipe)}
- Randomisation and effects: {effects}.{_objects(manifest)}

## Conventions

{_CONVENTIONS}
"""


def _light(recipe: Json) -> str:
    """Further items of the list, where they apply."""
    items = []
    if "samples" in recipe:
        paths = f"{recipe['samples']:,} samples a pixel and up to {recipe['bounces']} bounces"
        items.append(f"Light: path-traced with {paths}{', and denoised' * recipe['denoise']}.")
    elif recipe["quality"] == "baked":
        items.append("Light: baked.")
    if "response" in recipe:
        steps = (f"{name.replace('_', ' ')} {step}" for name, step in recipe["response"].items())
        items.append(f"The camera's response: {', '.join(steps)}.")
    if "radiance" in recipe["outputs"]:
        items.append("`radiance` is linear RGB in float32, before the response and sensor noise.")
    return "".join(f"\n- {item}" for item in items)


def _objects(manifest: Json) -> str:
    recipe, items = manifest["recipe"], []
    for number, entry in enumerate(recipe.get("objects", ())):
        own = max(entry["sides"])
        sizes = " to ".join(dict.fromkeys(f"{size:.3g}" for size in entry["size"] or [own]))
        items.append(f"Placed: {_code(entry['class'])}, {sizes} m long.")
        rows = manifest["scenes"].values()
        scaled = collections.Counter(row.get("scaled", {}).get(str(number)) for row in rows)
        if fits := [f"{size:g} m in {count:,}" for size, count in scaled.items() if size]:
            items[-1] += (
                f" That is implausible, so it is scaled to {' and '.join(fits)} of the scenes."
            )
    if "keep" in recipe:
        items.append(
            f"Only these classes are labelled: {', '.join(map(_code, manifest['categories']))}."
        )
    if count := sum(shard.get("too_small", 0) for shard in manifest["shards"]):
        least = max(recipe.get("min_area", 1), 1)
        items.append(
            f"Too small to label, with an area under {least}: {count:,} objects, "
            "which the labels list as `missed`."
        )
    return "".join(f"\n- {item}" for item in items)


def _code(text: str) -> str:
    return f"`{' '.join(text.replace('`', ' ').split())}`"
