"""The sites of a bake: evenly spread points of the surfaces, at which soft light is gathered."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, spatial

from hyperray.render.lighting.grids import FACINGS
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import Words

# A cube of space has a site for each way that its surfaces face, in up to this many layers.
_LAYERS = 24
_MOST_LINKS = 8
# In spacings: how far a site sees others, and from how high above its surface.
_LINK_REACH, _EYE_HEIGHT = 1.9, 0.3


class Sites(NamedTuple):
    """Site 0 is dark, and stands for texels that have no other."""

    receivers: Vectors  # (sites, 6)
    eyes: Vectors
    spacings: Vectors
    of_texels: Words

    @classmethod
    def among(cls, texels: Vectors, spacings: Vectors, surveyor: Surveyor) -> "Sites":
        """Each texel gets a site near it that it can see, and so one on its own side of a wall."""
        waiting = np.flatnonzero(texels[:, 3:].any(axis=1))
        positions, normals, spacing = texels[waiting, :3], texels[waiting, 3:], spacings[waiting]
        heights = surveyor.free_lengths(positions, normals, 2 * _EYE_HEIGHT * spacing) / 2
        eyes = positions + normals * heights[:, None]
        keys = _sorting_keys(_places(positions, spacing), normals)
        order = np.argsort(keys)
        waiting, eyes, cubes = waiting[order], eyes[order], keys[order] >> 6

        of_texels = np.zeros(len(texels), np.uint32)
        chosen, site_eyes, count = [np.zeros(1, np.intp)], [np.zeros((1, 3), np.float32)], 1
        for _ in range(_LAYERS):
            leads = np.diff(cubes, prepend=-1) != 0
            lead_of = leads.cumsum() - 1
            chosen.append(waiting[leads])
            site_eyes.append(eyes[leads])
            served = leads.copy()
            served[~leads] = surveyor.in_sight(eyes[~leads], site_eyes[-1][lead_of[~leads]])
            of_texels[waiting[served]] = count + lead_of[served]
            count += len(chosen[-1])
            waiting, eyes, cubes = waiting[~served], eyes[~served], cubes[~served]
        sites = np.concatenate(chosen)
        return cls(texels[sites], np.concatenate(site_eyes), spacings[sites], of_texels)

    def only(self, kept: NDArray[np.bool_]) -> "Sites":
        """The texels of the others become dark. Site 0 must be kept."""
        numbers = ((kept.cumsum() - 1) * kept).astype(np.uint32)
        return Sites(
            self.receivers[kept], self.eyes[kept], self.spacings[kept], numbers[self.of_texels]
        )

    def links(self, surveyor: Surveyor) -> sparse.csr_array:
        """Joins near sites that face alike and see each other."""
        count, normals = len(self.eyes), self.receivers[:, 3:]
        places = np.hstack([_places(self.receivers[:, :3], self.spacings), 1.5 * normals])
        tree = spatial.KDTree(places, balanced_tree=False, compact_nodes=False)
        _, found = tree.query(
            places[tree.indices],
            _MOST_LINKS + 1,
            distance_upper_bound=_LINK_REACH,
            workers=surveyor.threads,
        )
        own, other = tree.indices.repeat(found.shape[1]), found.ravel()
        low, high = np.minimum(own, other), np.maximum(own, other)
        real = (low > 0) & (low < high) & (high < count)
        ones = np.ones(np.count_nonzero(real), np.float32)
        pairs = sparse.coo_array((ones, (low[real], high[real])), (count, count)).tocsr().tocoo()
        pairs.data = np.einsum("ij,ij->i", normals[pairs.row], normals[pairs.col]).clip(0) ** 4
        pairs.data *= surveyor.in_sight(self.eyes[pairs.row], self.eyes[pairs.col])
        return (pairs + pairs.T).tocsr()


def _places(positions: Vectors, spacings: Vectors) -> Vectors:
    """In spacings, with sites of different spacings far apart."""
    places = (positions - positions[-1:]) / spacings[:, None]
    places[:, 2] += 4096 * np.rint(np.log2(spacings / spacings.min(initial=np.inf)))
    return places


def _sorting_keys(places: Vectors, normals: Vectors) -> NDArray[np.int64]:
    """By cube and facing, above six bits for the distance from the cube's middle."""
    facings = (normals @ FACINGS.T).argmax(axis=1)
    cubes = np.floor(places + 0.37)  # so that the flat surfaces through 0 lie in one layer
    offsets = places - cubes - 0.13
    keys = np.zeros(len(places), np.int64)
    for axis in cubes.T:
        keys = keys << 18 | axis.astype(np.int64) & (2**18 - 1)
    nearness = (np.einsum("ij,ij->i", offsets, offsets) * 80).clip(0, 63).astype(np.int64)
    return np.asarray(keys << 9 | facings << 6 | nearness)
