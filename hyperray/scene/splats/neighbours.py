"""The shape of the surface round each point of a cloud."""

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats
from hyperray.core.threads import thread_count

_BATCH = 200_000


def neighbourhoods(points: ArrayLike, count: int) -> tuple[Floats, Floats, Floats]:
    """For each point: the principal axes of its neighbours as columns, with the normal first; their
    standard deviations; and their spacing, which counts for more beside a gap.
    """
    from scipy.spatial import KDTree

    tree, parts = KDTree(points, balanced_tree=False), []
    for first in range(0, tree.n, _BATCH):
        batch = tree.data[first : first + _BATCH]
        distances, found = tree.query(batch, min(count + 1, tree.n), workers=thread_count(None))
        offsets = tree.data[found]
        middles = offsets.mean(axis=1)
        offsets -= middles[:, None]
        spacing = distances[:, -1] + 1.5 * np.linalg.norm(middles - batch, axis=1)
        variances, axes = np.linalg.eigh(offsets.swapaxes(1, 2) @ offsets / found.shape[1])
        parts.append((axes, np.sqrt(abs(variances)), spacing))
    axes, spreads, spacing = map(np.concatenate, zip(*parts, strict=True))
    return axes, spreads, spacing
