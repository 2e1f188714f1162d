"""What watching and replaying share: clips played in real time, the mosaic, and the spectator."""

import math
import threading
import time
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.arrays import Arrays
from hyperray.core.errors import InputError
from hyperray.core.rigid import compose
from hyperray.envs.drones.now import yaw_quaternion
from hyperray.envs.watching.clips import WORLDS, Clip
from hyperray.envs.watching.painters import DronePainter, Painter, observed_output
from hyperray.render.pictures import Pixels, tile
from hyperray.viewer.subject import Json, Picture, Query

_MOSAIC_AREA, _LARGEST_TILE = 640 * 640, 480
_SPECTATOR_FOV = 75
_INSET_SHARE, _INSET_BORDER = 0.3, 2


class Showing(NamedTuple):
    clip: Clip
    since: float

    def due(self) -> int:
        return min(int((time.monotonic() - self.since) / self.clip.dt), self.clip.length - 1)

    @property
    def overdue(self) -> float:
        """Seconds since its end."""
        return time.monotonic() - self.since - self.clip.length * self.clip.dt


def chosen_world(query: Query, total: int) -> int:
    """A link, or a page that turns to another recording, may name a world past the last."""
    return min(query.whole("world", 0, 2**31), total - 1)


class WorldPictures:
    """Answers a page's requests for pictures, one at a time, with a painter."""

    def __init__(self, painter: Painter) -> None:
        self.painter, self._lock = painter, threading.Lock()

    def live(self, showing: Showing, query: Query, facts: Json) -> Picture | None:
        """None if the page has `seen` this moment, with the camera that it still has."""
        index = showing.due()
        stamp = f"{showing.since}:{index}"
        if query.text("seen") == stamp:
            return None
        return self.picture(showing.clip.at(index), query, facts | {"stamp": stamp})

    def picture(self, snapshot: Arrays, query: Query, facts: Json) -> Picture:
        total = len(snapshot["steps"])
        world = chosen_world(query, total)
        step = int(snapshot["steps"][world])
        facts = facts | {"worlds": total, "world": world, "views": self.painter.views, "step": step}
        facts |= {"observed": observed_output(snapshot)}
        with self._lock:
            if query.text("spectate"):
                return self._spectated(snapshot, world, query, facts)
            count = query.whole("count", 1, WORLDS)
            first = world - world % count
            worlds = range(first, min(first + count, total))
            view = query.choice("view", self.painter.views) if self.painter.views else ""
            area = _MOSAIC_AREA / len(worlds) / (2 if view == "both" else 1)
            pictures = self.painter.draw(snapshot, worlds, view, min(int(area**0.5), _LARGEST_TILE))
        # As wide as the page's stage, with no empty cells where that can be had.
        wide = 1.5 * len(worlds) * pictures.shape[1] / pictures.shape[2]
        columns = min(
            range(1, len(worlds) + 1),
            key=lambda n: abs(np.log(n * n / wide)) + 0.5 * (-len(worlds) % n),
        )
        layout = {"first": first, "shown": len(worlds), "columns": columns}
        return Picture(tile(pictures, columns, gutter=4), facts | layout)

    def _spectated(self, snapshot: Arrays, world: int, query: Query, facts: Json) -> Picture:
        """Without a pose, the camera is behind the drone.

        With "follow" the pose's position is from the drone, and with "follow=heading" the pose also
        turns with it. "inset" adds the on-board view.
        """
        if not isinstance(self.painter, DronePainter):
            raise InputError("this environment is flat, so it has no spectator")
        drone, heading, pose = self.painter.subject(snapshot, world)
        if query.text("pose"):
            pose, follow = query.pose("pose"), query.text("follow")
            turn = yaw_quaternion(np.array([heading * (follow == "heading")]))[0]
            pose = compose(np.concatenate([drone * bool(follow), turn]), pose)
        camera = Camera(*query.size(), _SPECTATOR_FOV)
        pixels = self.painter.spectate(snapshot, world, camera, pose)
        if query.text("inset"):
            side = math.ceil(_INSET_SHARE * camera.height)
            _inset(pixels, self.painter.draw(snapshot, range(world, world + 1), "onboard", side)[0])
        place = {"drone": drone.tolist(), "heading": heading, "pose": pose.tolist()}
        return Picture(pixels, facts | place)

    def close(self) -> None:
        with self._lock:
            self.painter.close()


def _inset(pixels: Pixels, small: Pixels) -> None:
    """In the upper right corner, with a white border."""
    framed = np.pad(small, ((_INSET_BORDER,), (_INSET_BORDER,), (0,)), constant_values=255)
    corner = pixels[: len(framed), -framed.shape[1] :]
    corner[:] = framed[: len(corner), : corner.shape[1]]
