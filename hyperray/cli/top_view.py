"""A scene cut at one height and seen from above, with its free space in green."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.planning.floor_map import map_floor
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import Flags, Surroundings
from hyperray.scene.scene import Scene

_SIDE = 900  # pixels along the longer side
_LEAST_WIDTH = 640  # the caption's
_CAPTION_HEIGHT = 44
_CELL = 6  # pixels along the side of a cell in which the surroundings are surveyed once
_SEEDS = 4000
_PAPER, _INK, _FURNITURE, _FREE = (255, 255, 255), (40, 44, 52), (150, 100, 70), (60, 190, 110)


def draw_top_view(scene: Scene, height: float | None, clearance: float) -> Image.Image:
    """+X is to the right and +Y is up."""
    if not scene.triangles:
        raise InputError(f"{scene.name} has no triangles to draw a plan of")
    space = FreeSpace(scene)
    if height is None and space.terrain:
        height = float(np.nanmedian(space.ground(_pixel_centres(space.box, 0)[0][::30, ::30])))
        height += sum(space.altitude) / 2
    elif height is None:
        floor = map_floor(space, random_stream(0, "plan"))
        height = float(floor.origin[2] if floor else space.box[:, 2].mean())
    points, pixel = _pixel_centres(space.box, height)
    distances = space.probe.clearance(points, 1.01 * max(clearance, pixel))
    reached = _reached(space, points, pixel, distances >= pixel)
    picture = _from_above(space, points, reached)
    free = _admitted(space, points, reached & (distances > clearance))
    picture[free] = 0.65 * picture[free] + 0.35 * np.array(_FREE)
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


def _from_above(space: FreeSpace, points: Floats, reached: Flags) -> Floats:
    """What lies under the cut: each object outlined, and tinted the more the higher it stands."""
    hits = space.probe.raycast(points, (0, 0, -1))
    ids, drops = hits["instance"], hits["range"]
    hit = np.isfinite(drops)
    floor = np.quantile(drops[hit & reached], 0.7) if (hit & reached).any() else 1
    rise = np.clip(1 - drops / max(floor, 1e-9), 0, 1)[..., None]
    tint = np.where(rise > 0.02, 0.35 + 0.5 * rise, 0)
    picture: Floats = (1 - tint) * 236.0 + tint * np.array(_FURNITURE)
    picture *= 0.75 + 0.25 * np.abs(hits["normal"][..., 2:])
    picture[~hit] = _PAPER
    picture[(ids != np.roll(ids, 1, axis=0)) | (ids != np.roll(ids, 1, axis=1))] *= 0.62
    return picture


def _reached(space: FreeSpace, points: Floats, pixel: float, air: Flags) -> Flags:
    """The regions of air that lie straight above or below a free point, unlike a cupboard's."""
    try:
        seeds = space.sample(_SEEDS, 0.0, random_stream(0, "plan"))
    except InputError:
        return np.zeros_like(air)
    corner = points[0, 0]
    places = np.rint((seeds[:, 1::-1] - corner[1::-1]) / (-pixel, pixel)).astype(int)
    rises = (corner[2] - seeds[:, 2]) + 1e-9
    in_sight = np.isinf(space.probe.raycast(seeds, rises[:, None] * (0, 0, 1), abs(rises))["range"])
    on_plan = ((places >= 0) & (places < air.shape)).all(axis=1)
    regions = ndimage.label(air)[0]
    return air & np.isin(regions, regions[tuple(places[in_sight & on_plan].T)])


def _admitted(space: FreeSpace, points: Floats, clear: Flags) -> Flags:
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
    font = ImageFont.load_default(14)
    pen.text((12, middle), caption, _INK, font, "lm")
    decade = 10.0 ** math.floor(math.log10(120 * pixel))
    metres = max(step * decade for step in (1, 2, 5) if step * decade <= 120.001 * pixel)
    start = width - 12 - metres / pixel
    pen.line((start, middle, width - 12, middle), fill=_INK, width=4)
    pen.text((start - 8, middle), f"{metres:g} m", _INK, font, "rm")
    return sheet
