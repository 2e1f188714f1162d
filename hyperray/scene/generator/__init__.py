"""Generates furnished houses from seeds, in ProcTHOR's schema.

Datasets cite a version and a seed, so a released version never changes: new behaviour goes
behind a new version number. Decisions use raw random bits and exactly rounded arithmetic only.
"""

from typing import Any

from hyperray.core.checks import whole_number

NEWEST_VERSION = 1
MAX_SEED = 2**63 - 1


def generate_house(seed: int, *, version: int = NEWEST_VERSION) -> dict[str, Any]:
    """The house `house:SEED` as ProcTHOR JSON, to save, edit, or read its rooms and objects."""
    from hyperray.scene.generator.document import house_document

    whole_number("the generator's version", version, 1, NEWEST_VERSION)
    return house_document(whole_number("a house's seed", seed, 0, MAX_SEED))
