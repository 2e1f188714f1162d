"""Meters a scene's light once, so that exposure is a smooth function of where a camera is."""

import numpy as np
from numpy.typing import NDArray

from hyperray.render.lighting.grids import FACINGS, Grid, diffused
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import TableWriter
from hyperray.render.outputs import Frames
from hyperray.scene.dome import Dome

_MIDDLE_GREY = 0.27
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)
# From the zenith down. Cameras mostly look level, or a little below.
_ROW_WEIGHTS = np.array([0.05, 0.7, 1.0, 0.35], np.float32)
_POWER = 0.3  # of the mean over directions
# A sky that is dimmer than this is a night's, which a camera outdoors shows at this share of grey.
_NIGHT, _NIGHT_SHARE = 0.02, 0.15
# Eyes and cameras leave some of a light's colour in the picture, and a blue sky blue.
_ADAPTATION, _WARMTH_RANGE = 0.65, (-0.15, 1.6)


class Meter:
    """`surveyor` must hold the scene's LightTable."""

    def __init__(self, surveyor: Surveyor) -> None:
        self.grid = grid = Grid.over(surveyor.core, np.clip(surveyor.triangles / 5, 1500, 20_000))
        rays = grid.points().repeat(6, axis=0), np.tile(FACINGS, (grid.size, 1))
        lengths = surveyor.free_lengths(*rays, 2 * grid.spacing)
        self._sight = lengths.reshape(-1, 6) / grid.spacing
        self.links = grid.links(self._sight)

        seen = surveyor.panoramas(grid.points(), len(_ROW_WEIGHTS), samples=1)
        self._outdoors = diffused(np.isinf(seen["range"][:, 0]).mean(axis=1), self.links, 6)
        colors = self._colors(seen)
        level = colors @ _LUMINANCE
        self._lit = level > 1e-30
        red, _, blue = (colors + 0.01 * level[:, None] + 1e-30).T
        warmth = np.clip(_ADAPTATION * np.log2(red / blue), *_WARMTH_RANGE)
        readings = np.column_stack([np.log2(level.clip(1e-30)), warmth, self._lit])
        readings = diffused(readings * self._lit[:, None], self.links, 12)
        # A point that saw nothing takes after its neighbours, and failing them after the scene.
        readings += 1e-3 * diffused(readings, grid.links(), 4) + 1e-6 * readings.mean(axis=0)
        self._stops, self._warmth = (readings[:, :2] / readings[:, 2:].clip(1e-30)).T

    def _colors(self, seen: Frames) -> NDArray[np.floating]:
        """What is seen from each point, by a mean in which a window or a lamp counts for little."""
        radiance = seen["radiance"].reshape(self.grid.size, -1, 3)
        # No camera exposes for a black void.
        shows = np.isfinite(seen["range"]).reshape(self.grid.size, -1) | radiance.any(axis=-1)
        # One path a direction is mostly noise, so neighbours pool theirs first.
        radiance = diffused(radiance.reshape(len(shows), -1), self.links, 5).reshape(radiance.shape)
        shown = diffused(shows.astype(np.float32), self.links, 5)
        weights = shown * _ROW_WEIGHTS.repeat(2 * len(_ROW_WEIGHTS))
        roots = (radiance / shown.clip(1e-9)[..., None]) ** _POWER
        means = np.einsum("np,npc->nc", weights, roots) / weights.sum(axis=1).clip(1e-9)[:, None]
        return np.asarray(means ** (1 / _POWER))

    def readings_at(self, receivers: Vectors) -> tuple[Vectors, Vectors]:
        """In front of each receiver: the radiance that a camera takes for middle grey, and the
        share of open sky overhead.
        """
        ahead = receivers[:, :3] + receivers[:, 3:] * np.float32(0.6 * self.grid.spacing)
        readings = np.array([np.exp2(self._stops), self._outdoors], np.float32)
        greys, outdoors = readings[:, self.grid.nearest(ahead)]
        return greys, outdoors

    def _sight_round_edges(self) -> Vectors:
        """A point off an edge or a corner of a building looks along its walls and meets none.

        So that it is not seen from within, it sees only as far as its neighbours that face them.
        """
        nexts, sees = self.grid.neighbours(), self._sight >= 1
        darker = self._lit[nexts] & (self._stops[nexts] < self._stops[:, None] - 1)
        walls = np.where(darker & ~sees, self._sight, np.inf)
        edges, corners = np.full((2, *walls.shape), np.inf, np.float32)
        for source, found in ((walls, edges), (edges, corners)):
            for side in range(6):
                shared = sees[:, side, None] & (np.arange(6) // 2 != side // 2)
                if source is walls:  # and not in a doorway, where the point ahead sees the room
                    shared &= ~sees[nexts, side]
                np.minimum(found, source[nexts[:, side]], out=found, where=shared)
        return np.asarray(np.minimum.reduce([self._sight, edges, corners]))

    def write(self, table: TableWriter, background: object) -> None:
        stops = self._stops
        if isinstance(background, Dome) and 0 < (sky := background.pixels.mean()) < _NIGHT:
            stops = np.log2(np.exp2(stops) + self._outdoors * (sky / _NIGHT_SHARE))
        records = np.zeros((self.grid.size, 2, 4), np.float32)
        sight = self._sight_round_edges()
        records[:, 0, :3], records[:, 1, :3] = sight[:, 1::2], sight[:, 0::2]
        records[~self._lit, :, :3] = -1
        records[:, 0, 3], records[:, 1, 3] = np.log2(_MIDDLE_GREY) - stops, self._warmth
        table.header["meter"] = self.grid.record(table.add(records) // 4)
