"""A render that has been submitted."""

from collections.abc import Callable, Sequence

from hyperray.render.outputs import Frames


class PendingFrames:
    """What `Renderer.submit` returns.

    Arrays on the device may be taken from `frames` through DLPack at once, since the consumer's
    stream then waits for them. NumPy arrays are filled only when `wait` has returned.
    """

    def __init__(self, frames: Frames, waits: Sequence[Callable[[], None]]) -> None:
        self.frames = frames
        self._waits = waits

    def wait(self) -> Frames:
        """Block until the frames are complete, and return them."""
        for wait in self._waits:
            wait()
        return self.frames
