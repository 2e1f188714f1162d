"""Generates forests and towns from seeds.

Datasets cite a version and a seed, so a released version never changes. Chance comes from raw
random bits, and every number is rounded to a grid that hides the last bits of sines and cosines.
"""

from hyperray.core.checks import whole_number
from hyperray.scene.generator import MAX_SEED
from hyperray.scene.scene import Scene

NEWEST_VERSION = 1


def build_landscape(kind: str, version: int, seed: int, name: str) -> Scene:
    from hyperray.scene.landscape.forest import Forest
    from hyperray.scene.landscape.town import Town

    whole_number("the generator's version", version, 1, NEWEST_VERSION)
    whole_number(f"a {kind}'s seed", seed, 0, MAX_SEED)
    return (Forest(seed) if kind == "forest" else Town(seed)).scene(name)
