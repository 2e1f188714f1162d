"""Computes a scene's Lightmap: the diffuse light that `photo` would find on its surfaces.

Light that varies slowly is gathered at sites, a bounce at a time, and smoothed among sites that see
each other. Lights cast sharp shadows, so they are traced at the texels, on finer charts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hyperray import _render
from hyperray.core.errors import LimitError
from hyperray.core.memory import require_memory
from hyperray.render.lighting.charts import ChartLayout, Charts
from hyperray.render.lighting.coarseness import coarseness
from hyperray.render.lighting.grids import FACINGS, diffused
from hyperray.render.lighting.meter import Meter
from hyperray.render.lighting.open_air import describe_sun
from hyperray.render.lighting.sites import Sites
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import BRIGHTEST, TableWriter, Words, packed_colors
from hyperray.render.path_options import PathOptions

MAX_BAKED_TRIANGLES = 2**24
MAX_SHARP_LIGHTS = 64
STEPS = 100

_PEAK_BYTES_PER_TRIANGLE = 1500
_SITE_SPACING = 0.1  # metres, or less in a small scene
# Texels for the scene's area, and more for each triangle, which needs some however small it is.
_COARSE_TEXELS, _FINE_TEXELS = (2_400_000, 14), (2_150_000, 2.5)
# The spacing of texels, in those of sites: on sides without a shadow's edge, and with one from a
# lamp or from a sun.
_PLAIN, _LAMP_EDGE, _SUN_EDGE = 0.75, 0.35, 0.2
_ROUGH_RAYS, _PILOT_RAYS, _PROBE_RAYS = 2, 12, 16
_FINAL_RAYS, _MOST_RAYS = 16_000_000, 1024
_FAINTEST = 0.003  # of the light around a site; what is fainter than this counts as dark
_FAR, _THIN_COVER = 5, 0.35  # spacings


class _Gathered(NamedTuple):
    """Means over each receiver's rays, as the kernels' Gathered has their sums."""

    near: Vectors
    far: Vectors
    direct: Vectors
    slope: Vectors
    openness: Vectors
    squares: Vectors

    @property
    def light(self) -> Vectors:
        return self.near + self.far + self.direct


def require_room(triangles: int) -> None:
    if triangles > MAX_BAKED_TRIANGLES:
        raise LimitError(
            f"baking {triangles:,} triangles, with each instance counted, is past the limit of "
            f"{MAX_BAKED_TRIANGLES:,}; use photo or very_high"
        )
    size = _PEAK_BYTES_PER_TRIANGLE * triangles + 2**29 * (triangles > 1000)
    require_memory(size, f"baking the light of {triangles:,} triangles")


class Bake:
    """`surveyor` must hold a LightTable of all sources but the `sharp` Emitters.

    `report` gets how many of STEPS are done.
    """

    def __init__(
        self, surveyor: Surveyor, sharp: NDArray[np.void], report: Callable[[int], None]
    ) -> None:
        self._surveyor, self._sharp, self._report = surveyor, sharp, report
        table = TableWriter(_render.LIGHT_TABLE)
        table.header["emitter_quad"] = table.add(sharp) // 4
        self._emitters, self._seed = table.words(), 0
        self._layout = ChartLayout(surveyor.packed)
        diagonal = float(np.linalg.norm(np.ptp(surveyor.core, axis=0)))
        self._spacing = min(_SITE_SPACING, max(diagonal / 64, 1e-9))
        self._coarseness = coarseness(self._layout, self._spacing, surveyor)
        spacings, most = (
            self._spacing * self._coarseness,
            np.dot(_COARSE_TEXELS, (1, surveyor.triangles)),
        )
        self._coarse, self._stretch = self._layout.fitted(_PLAIN * spacings, most)
        table = self._new_table()
        self._coarse.write(table, first_texel=1)
        by_texel = np.append(self._spacing, spacings.repeat(self._coarse.sizes)) * self._stretch
        self._charts = table.words()
        self._texels = surveyor.native.place_texels(
            self._charts, self._coarse.runs(), len(by_texel)
        )
        self._sites = Sites.among(self._texels, by_texel.astype(np.float32), surveyor)
        report(12)

    def lightmap(self, meter: Meter) -> Words:
        sharp, seen = self._shine(self._sites.receivers)
        light, lit = self._bounce(sharp, meter)
        lit[0] = True
        self._sites, sharp, seen, light = self._sites.only(lit), sharp[lit], seen[lit], light[lit]
        links = self._sites.links(self._surveyor)
        self._report(35)
        flatness = (links.sum(axis=1) / 8).clip(max=1)
        # Sparse sites are smoothed more slowly, or their light would blur over metres.
        pace = self._spacing / self._sites.spacings
        links = (sparse.diags_array(pace / (9 - 8 * pace)) @ links).tocsr()

        pilot = self._gather(self._sites.receivers, _PILOT_RAYS, light)
        light, enclosed = sharp + _smoothed(pilot, links)[:, :9], self._enclosed(pilot, seen)
        greys, outdoors = meter.readings_at(self._sites.receivers)
        rays = _ray_counts(
            pilot, light, links, greys, (0.5 + 2 * flatness**2) * (1 - 0.7 * outdoors)
        )
        light[enclosed] = 0
        self._report(42)
        final = self._gather(self._sites.receivers, rays, light, (42, 80))
        soft, enclosed = _smoothed(final, links), enclosed & ~final.direct.any(axis=1)
        probes = self._probes(meter, light)
        self._report(85)
        return self._resolved(soft, enclosed, links, seen, probes, max(light.max(), probes.max()))

    def _new_table(self) -> TableWriter:
        table = TableWriter(_render.LIGHTMAP)
        table.header["thin_cover"] = _THIN_COVER * self._spacing
        return table

    def _shine(self, receivers: Vectors) -> tuple[Vectors, NDArray[np.uint64]]:
        """The sharp lights by group, and a bit for each one that reaches a receiver."""
        light = np.zeros((len(receivers), 3, 3), np.float32)
        seen = np.zeros(len(receivers), np.uint64)
        for number, emitter in enumerate(self._sharp):
            middle = 0.5 * (emitter["kind"] == _render.EMITTER_RECTANGLE)
            own = self._surveyor.native.shine(self._emitters, number, receivers, middle)
            light[:, emitter["group"]] += own
            seen |= (own @ np.ones(3, np.float32) > 0).astype(np.uint64) << np.uint64(number)
        return light.reshape(-1, 9), seen

    def _bounce(self, sharp: Vectors, meter: Meter) -> tuple[Vectors, NDArray[np.bool_]]:
        """Roughly, all but the last two of `photo`'s bounces; and which sites can ever be seen."""
        light, direct = np.zeros_like(sharp), np.zeros_like(sharp)
        passes, (brightest, openness) = PathOptions().bounces - 1, np.zeros((2, len(sharp)))
        for done in range(passes):
            found = self._gather(self._sites.receivers, _ROUGH_RAYS, light)
            direct += (found.direct - direct) / (done + 1)
            light = sharp + direct + found.near + found.far
            brightest = np.maximum(brightest, light @ np.ones(9, np.float32))
            openness += found.openness[:, 0] / passes
            self._report(16 + 3 * done)
        # What is dark and hemmed in lies inside a wall or a cupboard.
        shows = brightest > _FAINTEST * meter.readings_at(self._sites.receivers)[0]
        return light, shows | (openness > 0.5)

    def _gather(
        self,
        receivers: Vectors,
        rays: int | Words,
        light: Vectors,
        steps: tuple[int, int] | None = None,
    ) -> _Gathered:
        """One bounce more than the sites' `light`. `steps` is its span of the progress."""
        light[0] = 0
        scale = max(float(light.max()), 1e-30) / BRIGHTEST
        self._charts[: _render.LIGHTMAP.itemsize // 4].view(_render.LIGHTMAP)["scale"] = scale
        tables = self._charts, self._sites.of_texels, _texels(light / scale)
        counts = np.where(receivers[:, 3:].any(axis=1), rays, 0).astype(np.uint32)
        first, last = steps or (0, 1)
        sums, far = [], _FAR * self._spacing * self._stretch
        for step, rows in enumerate(np.array_split(np.arange(len(counts)), last - first), first):
            self._seed += 1
            arguments = receivers[rows], counts[rows], self._seed, far
            sums.append(self._surveyor.native.gather(*arguments, *tables))
            if steps:
                self._report(step + 1)
        means = np.concatenate(sums) / counts.clip(1).astype(np.float32)[:, None]
        return _Gathered(*np.split(means, [9, 18, 27, 30, 31], axis=1))

    def _enclosed(self, found: _Gathered, seen: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """Sites that seem to be inside a solid. What light they have has crept in from texels
        that reach outside it, and would show as a bright seam on its other side.
        """
        shut_in = (seen == 0) & ~found.direct.any(axis=1) & (found.openness[:, 0] < 0.8)
        shut_in[0] = False
        positions, normals = np.hsplit(self._sites.receivers[shut_in].repeat(6, axis=0), 2)
        ways = 1.01 * normals + np.tile(FACINGS, (len(normals) // 6, 1))
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        shut_in[shut_in] = self._surveyor.meets_back(positions, ways).reshape(-1, 6).sum(axis=1) > 1
        return np.asarray(shut_in)

    def _probes(self, meter: Meter, light: Vectors) -> Vectors:
        """(points × facings, 9)."""
        count = meter.grid.size
        receivers = np.hstack([meter.grid.points().repeat(6, axis=0), np.tile(FACINGS, (count, 1))])
        soft = self._gather(receivers, _PROBE_RAYS, light).light.reshape(count, -1)
        smooth = diffused(soft, meter.links, 2).reshape(-1, 9)
        return np.asarray(smooth + self._shine(receivers)[0])

    def _resolved(
        self,
        soft: Vectors,
        enclosed: NDArray[np.bool_],
        links: sparse.csr_array,
        seen: NDArray[np.uint64],
        probes: Vectors,
        brightest: float,
    ) -> Words:
        sites = self._sites
        nearby = _over_links(_over_links(seen, links), links)
        edges = nearby & _over_links(~seen, links)
        nearby[0] = edges[0] = 0
        side_lights, side_edges, lit = (
            _over_sides(each[sites.of_texels[1:]], self._coarse)
            for each in (nearby, edges, np.arange(len(seen), dtype=np.uint64))
        )
        is_sun = self._sharp["kind"] == _render.EMITTER_DISTANT
        suns = np.uint64(sum(1 << number for number in np.flatnonzero(is_sun).tolist()))
        # The edge of a shadow shows under the open sky too, so there the texels thin out less.
        edged = np.where(side_edges & suns, _SUN_EDGE, _LAMP_EDGE) * np.sqrt(self._coarseness)
        factors = np.where(side_edges, edged, _PLAIN * self._stretch * self._coarseness)
        least = np.where(lit, self._spacing * factors, np.inf)
        most = np.dot(_FINE_TEXELS, (1, self._surveyor.triangles)) * min(self._stretch**3, 4)
        fine, _ = self._layout.fitted(least, most)

        table = self._new_table()
        # A texel beside a lamp is brighter than any site.
        table.header["scale"] = scale = 32 * max(brightest, 1e-30) / BRIGHTEST
        describe_sun(table, self._sharp[self._sharp["group"] == _render.SUN_GROUP])
        count = int(fine.sizes.sum())
        first = table.reserve(4 * count) // 4
        table.header["first_total"] = table.reserve(count) - first
        fine.write(table, first)
        table.header["probe_quad"] = table.add(_texels(probes / scale)) // 4
        lightmap, runs = table.words(), fine.runs()
        starts, ends = links.indptr.astype(np.int32), links.indices.astype(np.int32)
        tables = sites.receivers, soft, starts, ends, sites.spacings, enclosed
        coarse = self._charts, self._texels, sites.of_texels
        size = len(runs) // 8 + 1
        for first in range(0, len(runs) - 1, size):
            own = runs[first : first + size + 1]
            lights = self._emitters, side_lights | suns
            self._surveyor.native.resolve(tables, coarse, *lights, own, lightmap)
            self._report(85 + 15 * (first + len(own)) // len(runs))
        return lightmap


def _texels(light: Vectors) -> Words:
    """Quads without a slope."""
    return np.pad(packed_colors(light.reshape(-1, 3, 3)), ((0, 0), (0, 1)))


def _smoothed(found: _Gathered, links: sparse.csr_array) -> Vectors:
    """(sites, 12): the light by group, and its slope.

    How much of a site's view is open changes quickly, and has little noise. The light in that
    opening changes slowly, and has much. So only their ratio is smoothed, and likewise for the
    light from the rest of the view.
    """
    openness = found.openness + 0.02
    far = diffused(np.hstack([found.far, openness]), links, 16)
    direct = diffused(np.hstack([found.direct, found.slope, openness]), links, 6)
    light = direct[:, :-1] * (openness / direct[:, -1:])
    closedness = (1.04 - openness).clip(0.02)
    near = diffused(np.hstack([found.near, closedness]), links, 2)
    light[:, :9] += far[:, :-1] * (openness / far[:, -1:])
    light[:, :9] += near[:, :-1] * (closedness / near[:, -1:])
    return np.ascontiguousarray(light, np.float32)


def _ray_counts(
    pilot: _Gathered, light: Vectors, links: sparse.csr_array, greys: Vectors, plainness: Vectors
) -> Words:
    """More where much of the light comes by few rays, and on plain walls, where noise shows."""
    levels = light.sum(axis=1, keepdims=True) / 3
    squares, level = diffused(np.hstack([pilot.squares, levels]), links, 6).T
    # Among the shadows of a bright place, noise is lost in the dark.
    need = (np.sqrt(squares) * level / (level + greys) ** 2).clip(max=4) * plainness + 0.02
    per_need = min(_FINAL_RAYS / need.sum(), 768)
    return np.asarray(8 * np.rint((per_need * need).clip(8, _MOST_RAYS) / 8), np.uint32)


def _over_links(bits: NDArray[np.uint64], links: sparse.csr_array) -> NDArray[np.uint64]:
    """Each site's bits, and those of the sites that it is linked to."""
    joined = np.bitwise_or.reduceat(np.append(bits[links.indices], bits[:1]), links.indptr[:-1])
    return np.asarray(np.where(np.diff(links.indptr) > 0, bits | joined, bits))


def _over_sides(bits: NDArray[np.uint64], charts: Charts) -> NDArray[np.uint64]:
    """From the bits of the texels."""
    joined = np.bitwise_or.reduceat(np.append(bits, np.uint64(0)), charts.starts[:-1])
    return np.asarray(joined * (charts.sizes > 0))
