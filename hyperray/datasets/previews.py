"""A contact sheet of a dataset's samples, with their labels drawn on them."""

import itertools
import math
import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hyperray.camera.camera import Camera
from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path, atomic_path, require_suffix
from hyperray.core.poses import Floats
from hyperray.core.rigid import rotate
from hyperray.datasets.objects import is_structure
from hyperray.datasets.reader import LabelShard, Shards, blaming_damage
from hyperray.datasets.samples import (
    NEXT_FLOWS,
    SENSOR_DEPTH,
    Sample,
    described_camera,
    member,
    views_of,
)
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames
from hyperray.render.pictures import Pixels, colorize, distance_limits, save_png, tile

MAX_SAMPLES = 256

_PANEL_AREA, _WIDEST_PANEL, _SHEET_WIDTH = 300 * 280, 640, 1900
_FINE = 2  # lines are drawn this much larger, and then smoothed by shrinking
_BOXES, _NAMES = 14, 7  # of the largest objects
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
_EDGES = np.array(
    [pair for pair in itertools.combinations(_CORNERS, 2) if abs(pair[0] - pair[1]).sum() == 1]
)
_EDGE_POINTS = _EDGES[:, :1] + np.linspace(0, 1, 24)[:, None] * np.diff(_EDGES, axis=1)


def preview(
    folder: PathLike, path: PathLike | None = None, *, count: int = 6, split: str | None = None
) -> Pixels:
    """An (H, W, 3) uint8 picture of some samples, with their labels.

    Args:
        folder: The dataset's folder.
        path: A PNG file to write it to as well.
        count: The number of samples, which are evenly spaced.
        split: The split to take them from; by default all.
    """
    require_suffix(
        "a preview's name", None if path is None else as_path("the preview", path), ".png"
    )
    whole_number("count", count, 1, MAX_SAMPLES)
    shards = Shards(folder)
    if path is not None:
        _require_not_a_sample(shards, Path(os.path.realpath(path)))
    if split is not None:
        one_of("split", split, shards.manifest["splits"])
    records = [record for record in shards.records if split in (None, record["split"])]
    starts = np.cumsum([0, *(record["samples"] for record in records)])
    if not records:
        raise InputError(f"{folder} has no finished shard{f' of {split}' if split else ''}")
    strips = []
    for number in np.unique(np.linspace(0, starts[-1] - 1, count).round().astype(int)):
        shard = int(np.searchsorted(starts, number, "right")) - 1
        sample = shards.read(records[shard]["path"], number - starts[shard])
        with blaming_damage(shards.folder / records[shard]["path"]):
            strips.append(_strip(shards.manifest, sample))
    sheet = tile(strips, min(len(strips), max(1, _SHEET_WIDTH // strips[0].shape[1])), gutter=8)
    if path is not None:
        with atomic_path(path) as draft:
            save_png(sheet, draft)
    return sheet


def _require_not_a_sample(shards: Shards, path: Path) -> None:
    """Only a few samples are read, so the guard of inputs does not know the others' images."""
    folder = Path(os.path.realpath(shards.folder))
    if shards.format.is_tar or folder not in path.parent.parents or not os.path.lexists(path):
        return
    name = path.relative_to(folder).as_posix()
    for record in shards.records:
        with blaming_damage(folder / record["path"]):
            for label in LabelShard(folder / record["path"]):
                if any(file["path"] == name for file in label["files"].values()):
                    raise InputError(f"cannot write {path}: it is one of the dataset's images")


def _strip(manifest: Json, sample: Sample) -> Pixels:
    """All panels of the first view, and the first panel of each other view."""
    label = sample.label
    aspect = min(max(label["width"] / label["height"], 0.5), 4)
    width = min(round(math.sqrt(_PANEL_AREA * aspect)), _WIDEST_PANEL)
    size, panels = (width, round(width / aspect)), []
    for view, own in views_of(label):
        arrays = {name: sample.arrays[member(view, name)] for name in manifest["views"][view]}
        camera = described_camera(manifest["cameras"][own["camera"]])
        for number, (title, picture) in enumerate(_panels(own, arrays, camera, size)):
            if not (view and number) or (title == NEXT_FLOWS[0] and view == "previous"):
                first = view or f"{Path(label['scene']).name[-24:]}, {label['split']}"
                panels.append(_titled(picture, title if number else first))
    rows = math.ceil(len(panels) * width / _SHEET_WIDTH)
    return tile(panels, math.ceil(len(panels) / rows))


def _panels(
    label: Json, arrays: Frames, camera: Camera, size: tuple[int, int]
) -> Iterator[tuple[str, Image.Image]]:
    def enlarged(pixels: Pixels) -> Image.Image:
        is_small = pixels.shape[1] <= _FINE * size[0]
        method = Image.Resampling.NEAREST if is_small else Image.Resampling.BOX
        return Image.fromarray(pixels).resize((_FINE * size[0], _FINE * size[1]), method)

    pictures = {name: colours(name, arrays) for name in arrays if name != NEXT_FLOWS[1]}
    blank = np.zeros((camera.height, camera.width, 3), np.uint8)
    title = next(iter(pictures), "")
    base = pictures.pop(title, blank)
    yield title, enlarged(base)
    objects, tinted = _prominent(label), base
    if "instance" in pictures:
        tinted = (0.35 * base.mean(axis=2, keepdims=True) + 0.45 * pictures.pop("instance")) // 1
    picture = enlarged(tinted.astype(np.uint8))
    _draw_boxes(picture, objects, camera)
    yield "masks and boxes" if "instance" in arrays else "boxes", picture
    if camera.model != "lidar":
        picture = enlarged((0.65 * base).astype(np.uint8))
        _draw_cuboids(picture, objects, camera, label["pose"])
        yield "3D boxes", picture
    yield from ((name, enlarged(pixels)) for name, pixels in pictures.items())


def colours(name: str, arrays: Frames) -> Pixels:
    if name in NEXT_FLOWS:
        known = ~np.isnan(arrays[name][..., :1])
        return np.asarray(colorize("flow", np.nan_to_num(arrays[name])) * known)
    if name == SENSOR_DEPTH:
        return colorize("depth", arrays[name], distance_limits(arrays.get("depth", arrays[name])))
    return colorize(name, arrays[name])


def _prominent(label: Json) -> list[Json]:
    """The largest things. Boxes around walls and floors would hide them."""
    things = [item for item in label["objects"] if not is_structure(item["class"])]
    return sorted(things, key=lambda item: -item["area"])[:_BOXES]


def tint(item: Json) -> tuple[int, ...]:
    colour = colorize("instance", np.array([item["instance"]], np.uint32))[0].astype(int)
    return tuple((colour * 255 // colour.max()).tolist())


def _draw_boxes(picture: Image.Image, objects: list[Json], camera: Camera) -> None:
    draw, scale = ImageDraw.Draw(picture), np.divide(picture.size, (camera.width, camera.height))
    corners = [
        (item["box"][:2] * scale, np.add(item["box"][:2], item["box"][2:]) * scale)
        for item in objects
    ]
    for item, (low, high) in zip(objects, corners, strict=True):
        draw.rectangle((*low, *np.maximum(high - 1, low)), outline=tint(item), width=3)
    taken: list[tuple[float, ...]] = []
    for item, (low, _) in list(zip(objects, corners, strict=True))[:_NAMES]:
        name = item["class"] if item["class_id"] else item["name"] or str(item["instance"])
        _tag(draw, picture.width, low[0], max(low[1] - 26, 0), name[:20], tint(item), taken)


def _tag(
    draw: ImageDraw.ImageDraw,
    right: int,
    x: float,
    y: float,
    text: str,
    colour: tuple[int, ...],
    taken: list[tuple[float, ...]],
) -> None:
    """Text on a plate, unless that would cover another."""
    font, text = ImageFont.load_default(21), " ".join(text.split())
    width = draw.textlength(text, font) + 10
    x = max(0, min(x, right - width))
    plate = x, y, x + width, y + 26
    if not any(a < plate[2] and x < c and b < plate[3] and y < d for a, b, c, d in taken):
        taken.append(plate)
        draw.rectangle(plate, fill=colour)
        draw.text((x + 5, y), text, "black" if max(colour) > 128 else "white", font)


def _draw_cuboids(
    picture: Image.Image, objects: list[Json], camera: Camera, pose: list[float]
) -> None:
    draw, scale = ImageDraw.Draw(picture), np.divide(picture.size, (camera.width, camera.height))
    for item in reversed(objects):
        for piece in (cuboid_pieces(item, camera, pose) * np.tile(scale, 2)).tolist():
            draw.line(piece, tint(item), width=3)


def cuboid_pieces(item: Json, camera: Camera, pose: list[float]) -> Floats:
    """(N, 4) lines in pixels. Edges go through the lens in pieces, and bend as the image does."""
    centre, turn = np.split(np.array(item["box3d"]["pose"]), [3])
    points = centre + rotate(turn, _EDGE_POINTS * item["box3d"]["size"])
    pixels = camera.project(points, pose) + 0.5
    pieces = np.concatenate([pixels[:, :-1], pixels[:, 1:]], axis=2).reshape(-1, 4)
    short = abs(pieces[:, :2] - pieces[:, 2:]).max(axis=1) < camera.width / 2
    return np.asarray(pieces[short & (abs(pieces).max(axis=1) < 16 * camera.width)])


def _titled(picture: Image.Image, title: str) -> Pixels:
    _tag(ImageDraw.Draw(picture), picture.width, 0, picture.height - 26, title, (32, 32, 32), [])
    return np.array(picture.reduce(_FINE))
