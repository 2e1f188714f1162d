"""Frames that show themselves in Jupyter."""

import io
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.render.outputs import OUTPUTS
from hyperray.render.pictures import Pixels, colorize, save_png, tile

_CAMERAS, _WIDTH = 8, 1024


class RenderedFrames(dict[str, NDArray[Any]]):
    """A dictionary in every way, which is also copied and pickled as a plain one."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)

    def _repr_html_(self) -> str | None:
        """The first cameras of each output. None, once the dictionary holds other things."""
        try:
            return "".join(_output(name, array) for name, array in self.items()) or None
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return None


def _output(name: str, array: ArrayLike) -> str:
    frames = np.asarray(array)
    if frames.shape[3:] != OUTPUTS[name].channels or frames.dtype != OUTPUTS[name].dtype:
        raise ValueError(name)
    stride = -(-max(frames.shape[1:3]) // _WIDTH)
    shown = frames[:, ::stride, ::stride]
    shown = shown[: min(_CAMERAS, _WIDTH // shown.shape[2])]
    caption = f"{name}: {frames.dtype} {frames.shape}"
    if len(shown) < len(frames):
        caption += f", the first {len(shown)}"
    return figure(tile(colorize(name, shown), len(shown)), caption)


def figure(pixels: Pixels, caption: str) -> str:
    import base64
    import html

    file = io.BytesIO()
    save_png(pixels, file)
    source = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return (
        f'<div style="margin:0 0 .5em"><div><code>{html.escape(caption)}</code></div>'
        f'<img src="{source}" alt="" style="max-width:100%;margin:2px 0"></div>'
    )
