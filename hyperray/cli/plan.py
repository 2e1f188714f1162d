"""A scene cut at one height and seen from above, with its free space in green."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.drone.floor_plan import map_floor
from hyperray.drone.free_space import FreeSpace
from hyperray.drone.surroundings import Surroundings
from hyperray.render.pictures import colorize
from hyperray.scene.scene import Scene

_SIDE = 900  # pixels along the longer side
_LEAST_WIDTH = 640  # the caption's
_CAPTION_HEIGHT = 44
_CELL = 6  # pixels along the side of a cell in which the surroundings are surveyed once
_PAPER, _INK, _FREE = (255, 255, 255), (40, 44, 52), (60, 190, 110)


def draw_plan(scene: Scene, height: float | None, clearance: float) -> Image.Image:
    """+X is to the right and +Y is up."""
    if not scene.triangles:
        raise InputError(f"{scene.name} has no triangles to draw a plan of")
    space = FreeSpace(scene)
    if height is None:
        floor = map_floor(space, random_stream(0, "plan"))
        height = float(floor.origin[2] if floor else space.box[:, 2].mean())
    points, pixel = _pixel_centres(space.box, height)
    distances = space.probe.clearance(points, 1.01 * max(clearance, pixel))
    picture = _from_above(space, points)
    free = _admitted(space, points, distances > clearance)
    picture[free] = 0.55 * picture[free] + 0.45 * np.array(_FREE)
    picture[distances < pixel] = _INK
    caption = f"cut at z = {height:.2f} m; green is free, {clearance:g} m clear; +x right, +y up"
    return _captioned(Image.fromarray(picture.astype(np.uint8)), caption, pixel)


def _pixel_centres(box: Floats, height: float) -> tuple[Floats, float]:
    """(rows, columns, 3) points over the box and a margin, and the metres between them."""
    size = box[1, :2] - box[0, :2]
    pixel = 1.1 * (size.max() or 1) / _SIDE
    columns, rows = (np.ceil((size / pixel + _SIDE / 11) / _CELL) * _CELL).astype(int)
    centre = box.mean(axis=0)
    x = centre[0] + pixel * (np.arange(columns) - (columns - 1) / 2)
    y = centre[1] - pixel * (np.arange(rows) - (rows - 1) / 2)
    return np.stack(np.broadcast_arrays(x, y[:, None], height), axis=-1), float(pixel)


def _from_above(space: FreeSpace, points: Floats) -> Floats:
    """What lies under the cut: each object outlined, and tinted the more the higher it stands."""
    hits = space.probe.raycast(points, (0, 0, -1))
    ids, drops = hits["instance"], hits["range"]
    hit = np.isfinite(drops)
    floor = np.quantile(drops[hit], 0.7) if hit.any() else 1
    rise = np.clip(1 - drops / max(floor, 1e-9), 0, 1)[..., None]
    tint = np.where(rise > 0.02, 0.3 + 0.4 * rise, 0)
    picture: Floats = (1 - tint) * 232.0 + tint * colorize("instance", ids)
    picture *= 0.75 + 0.25 * np.abs(hits["normal"][..., 2:])
    picture[~hit] = _PAPER
    picture[(ids != np.roll(ids, 1, axis=0)) | (ids != np.roll(ids, 1, axis=1))] *= 0.62
    return picture


def _admitted(space: FreeSpace, points: Floats, clear: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which clear pixels are free space, judged once for each cell at its first clear pixel."""
    rows, columns = np.nonzero(clear)
    cells = rows // _CELL * clear.shape[1] + columns // _CELL
    _, first, cell_of_pixel = np.unique(cells, return_index=True, return_inverse=True)
    free = np.zeros_like(clear)
    if len(first):
        around = Surroundings.of(space.probe, points[rows[first], columns[first]])
        free[rows, columns] = space.admits(around)[cell_of_pixel]
    return free


def _captioned(picture: Image.Image, caption: str, pixel: float) -> Image.Image:
    width = max(picture.width, _LEAST_WIDTH)
    sheet = Image.new("RGB", (width, picture.height + _CAPTION_HEIGHT), _PAPER)
    sheet.paste(picture, ((width - picture.width) // 2, 0))
    pen, middle = ImageDraw.Draw(sheet), picture.height + _CAPTION_HEIGHT // 2
    style: dict[str, Any] = {"fill": _INK, "font": ImageFont.load_default(14)}
    pen.text((12, middle), caption, anchor="lm", **style)
    decade = 10.0 ** math.floor(math.log10(120 * pixel))
    metres = max(step * decade for step in (1, 2, 5) if step * decade <= 120.001 * pixel)
    start = width - 12 - metres / pixel
    pen.line((start, middle, width - 12, middle), fill=_INK, width=4)
    pen.text((start - 8, middle), f"{metres:g} m", anchor="rm", **style)
    return sheet
