"""Generates furnished houses from seeds, in ProcTHOR's schema.

Datasets cite a version and a seed, so a released version never changes: new behaviour goes
behind a new version number. Decisions use raw random bits and exactly rounded arithmetic only.
"""

from typing import Any

from hyperray.core.checks import whole_number

# `house:SEED` names version 1 for good, since stored runs and datasets cite it.
DEFAULT_VERSION, NEWEST_VERSION = 1, 2
MAX_SEED = 2**63 - 1


def generate_house(seed: int, *, version: int = DEFAULT_VERSION) -> dict[str, Any]:
    """A generated house as ProcTHOR JSON, to save, edit, or read its contents.

    Args:
        seed: Picks the house.
        version: 1, the default, for the house `house:SEED`, or 2 for `house-v2:SEED`.
    """
    from hyperray.scene.generator.document import Draft
    from hyperray.scene.generator.v2.document import LivedInDraft

    version = whole_number("the generator's version", version, 1, NEWEST_VERSION)
    draft = (Draft, LivedInDraft)[version - 1]
    return draft(whole_number("a house's seed", seed, 0, MAX_SEED)).finished()
