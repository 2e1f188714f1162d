"""What a picture's false colours mean, as facts that go with it."""

from collections.abc import Mapping

import numpy as np

from hyperray.core.arrays import Array
from hyperray.render.pictures import colorize
from hyperray.scene.mesh import NO_HIT
from hyperray.viewer.subject import Json

# They travel in a header, and proxies refuse more than a few kilobytes of those.
MAX_CLASSES, _LONGEST_NAME = 32, 32


def class_legend(ids: Array, names: Mapping[int, str]) -> Json:
    """The names and colours of the classes in a `semantic` image, the largest first."""
    seen, areas = np.unique(ids[ids != NO_HIT], return_counts=True)
    listed = seen[np.argsort(-areas, kind="stable")[:MAX_CLASSES]]
    labels = [str(names.get(index, index))[:_LONGEST_NAME] for index in listed.tolist()]
    classes = list(zip(labels, colorize("semantic", listed).tolist(), strict=True))
    return {"classes": classes, "unlisted": len(seen) - len(listed)}
