"""The scene names that mean a house: `house:SEED`, `house-v1:SEED`, `FILE` and `FILE#INDEX`."""

import re
from pathlib import Path

from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike
from hyperray.scene.generator import NEWEST_VERSION, generate_house
from hyperray.scene.procthor.assets import Assets
from hyperray.scene.procthor.builder import build_house
from hyperray.scene.procthor.files import read_house
from hyperray.scene.reading import blaming
from hyperray.scene.scene import Scene


def load_house(
    source: str, assets: PathLike | None, asset_database: PathLike | None, skip_bad_textures: bool
) -> Scene:
    if generated := re.fullmatch(r"house(?:-v(\d{1,9}))?:(.*)", source, re.IGNORECASE | re.DOTALL):
        if assets is not None or asset_database is not None:
            raise InputError(f"assets and asset_database are for ProcTHOR files, not for {source}")
        seed = _number(source, generated[2], "house:7")
        with blaming(source):
            document = generate_house(seed, version=int(generated[1] or NEWEST_VERSION))
        return build_house(document, source)
    library = Assets(assets, asset_database, skip_bad_textures)
    if picked := re.fullmatch(r"(.*\.jsonl?(?:\.gz)?)#([^/]*)", source, re.IGNORECASE | re.DOTALL):
        return read_house(Path(picked[1]), _number(source, picked[2], f"{picked[1]}#0"), library)
    return read_house(Path(source), None, library)


def _number(source: str, text: str, example: str) -> int:
    if not re.fullmatch(r"\s*\d{1,30}\s*", text):
        raise SceneError(f"{source} must end in one whole number from 0, as in {example}")
    return int(text)
