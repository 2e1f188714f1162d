"""A video that compares each frame of a recording with its first."""

from collections.abc import Callable, Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hyperray.core.files import PathLike
from hyperray.core.poses import Floats
from hyperray.core.video import video_writer
from hyperray.yaw.labels import AXES, axis_errors, degrees_of_label, label_of_rotation
from hyperray.yaw.photographs import centre_square
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.recordings import Recording
from hyperray.yaw.refine import refine

GREY, GREEN, RED = (190, 190, 190), (40, 230, 90), (255, 60, 50)

_PAPER, _INK = (16, 19, 24), (233, 237, 242)
_SMALL, _ENLARGEMENT = 128, 8
_SIDES = (384, 720)  # the least and the most for a panel that is not enlarged by whole pixels


def write_overlay(
    recording: Recording,
    model: YawPredictor,
    path: PathLike,
    *,
    fps: float = 12,
    refined: bool = False,
    track: Callable[[range], Iterable[int]] = iter,
) -> None:
    first, fov = recording.photograph(0), recording.fov
    size = min(first.size)
    side = _ENLARGEMENT * size if size <= _SMALL else int(np.clip(size, *_SIDES))
    reference, a = _panel(first, side), centre_square(first, model.size)[None]
    turns = recording.rotations(0, np.arange(len(recording.images)))
    band = 2 * (side // 8)
    with video_writer(path, 2 * side, side + band, fps) as write:
        for frame in track(range(len(turns))):
            photograph = recording.photograph(frame)
            b = centre_square(photograph, model.size)[None]
            labels = model(a, b, fov)
            predicted = (refine(a, b, labels, fov) if refined else labels)[0].astype(np.float64)
            # Past a quarter turn, the frame's centre is behind the reference and has no label.
            true = label_of_rotation(turns[frame], fov) if turns[frame, 2, 2] > 1e-3 else None
            picture = Image.new("RGB", (2 * side, side + band), _PAPER)
            picture.paste(_marked(reference, (GREY, np.zeros(2)), (GREEN, true), (RED, predicted)))
            picture.paste(_marked(_panel(photograph, side), (GREY, np.zeros(2))), (side, 0))
            _write_band(picture, side, f"frame {frame}", predicted, true, fov)
            write(np.asarray(picture)[None])


def _panel(photograph: Image.Image, side: int) -> Image.Image:
    if min(photograph.size) > _SMALL:
        return Image.fromarray(centre_square(photograph, side))
    square = Image.fromarray(centre_square(photograph, min(photograph.size)))
    return square.resize((side, side), Image.Resampling.NEAREST)


def _marked(panel: Image.Image, *marks: tuple[tuple[int, int, int], Floats | None]) -> Image.Image:
    """The third cross is smaller than the second, so as not to hide it."""
    marked, centre = panel.copy(), (panel.width - 1) / 2
    pen, width = ImageDraw.Draw(marked), 3 + 2 * (panel.width // 800)
    for (color, label), arm in zip(marks, panel.width / np.array([40, 22, 36]), strict=False):
        if label is not None:
            x, y = np.rint(centre * (1 + label[:2].clip(-1, 1) * (1, -1)))
            for fill, more in (("black", 1), (color, 0)):
                reach = round(arm) + more
                pen.line((x - reach, y, x + reach, y), fill, width + 2 * more)
                pen.line((x, y - reach, x, y + reach), fill, width + 2 * more)
    return marked


def _write_band(
    picture: Image.Image, side: int, title: str, predicted: Floats, true: Floats | None, fov: float
) -> None:
    def cells(degrees: Floats) -> list[str]:
        return [f"{angle:+z.1f}°" for angle in degrees]

    rows = [
        (GREY, [title, *AXES]),
        (RED, ["predicted", *cells(degrees_of_label(predicted, fov))]),
        (GREEN, ["true", *(cells(degrees_of_label(true, fov)) if true is not None else "---")]),
        (
            _INK,
            ["error", *(cells(axis_errors(predicted, true, fov)) if true is not None else "---")],
        ),
    ]
    pen, pitch = ImageDraw.Draw(picture), (picture.height - side) / (len(rows) + 0.6)
    font = ImageFont.load_default(max(0.75 * pitch, 1))
    for row, (color, (name, *texts)) in enumerate(rows):
        y = side + pitch * (row + 0.8)
        pen.text((0.3 * side, y), name, color, font, "lm")
        for column, text in enumerate(texts):
            pen.text((side * (0.9 + 0.4 * column), y), text, color, font, "rm")
