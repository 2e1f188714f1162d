"""Damage scene files at random; each must load and render, or raise a HyperrayError.

    python tools/mutate_scenes.py --cases 10000 [FILES OR FOLDERS...]

The originals are a small GLB that uses most of the format, a generated house, a few splats as
.splat and as GLB, and any scene files given.
A case depends only on the seed, its number and the originals, so
`--first N --cases 1` repeats it. After a crash, the last file in `--keep` is the one to blame.
"""

import argparse
import copy
import faulthandler
import json
import os
import random
import shutil
import struct
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import hyperray as hr
from hyperray.core.progress import reporting_to
from hyperray.render.lighting import bake
from hyperray.render.outputs import QUALITIES
from hyperray.scene.gltf.writer import write_glb

MAX_ORIGINAL_BYTES = 300_000
HANG_SECONDS = 60

_NUMBERS = [0, 1, -1, 2, 3, 0.5, 255, 65_536, 2**31, 2**32, 10**12, 10**400, 1e-30, 1e8, -1e30]
_VALUES = [
    *(None, True, "", "x", "\0", "\ud800", "..", "data:,", float("nan"), float("inf")),
    *([], {}, [0], [[]], [None], [0, 0, 0], [0, 0, 0, 0], {"index": 0}, {"x": 0, "y": 0, "z": 0}),
    *_NUMBERS,
]
_WORDS = [struct.pack("<f", value) for value in (np.nan, np.inf, 3e38, -1e9, 1e-42, 0)]


def built_in_originals(folder: Path) -> list[Path]:
    pixels = np.random.default_rng(0).integers(0, 256, (8, 6, 4), np.uint8)
    texture = hr.Texture(pixels, wrap_u="mirror")
    textured = {"color_texture": texture, "normal_texture": texture, "emissive_texture": texture}
    materials = [
        hr.Material(metallic=0.8, roughness=0.2, **textured),
        hr.Material(alpha_mode="mask", color_texture=texture),
        hr.Material(opacity=0.5, alpha_mode="blend", emissive=(2, 1, 0)),
    ]
    corners = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], np.float32) - 0.25
    faces = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    rows = {"normals": corners, "uvs": corners[:, :2], "colors": corners + 0.25}
    instances = [
        hr.Instance(hr.Mesh(corners, faces, material, **rows), (0.4 * index, 0, 0), class_id=index)
        for index, material in enumerate(materials)
    ]
    lights = [hr.Light(kind, position=(0, 0, 2)) for kind in ("point", "spot", "directional")]
    classes = {1: "one", 2: "two"}
    scene = hr.Scene(instances, lights=lights, classes=classes, background=texture, ambient=0.2)
    with (folder / "features.glb").open("wb") as file:
        write_glb(scene, file)
    smallest = min((json.dumps(hr.generate_house(seed)) for seed in range(8)), key=len)
    (folder / "house.json").write_text(smallest)
    random = np.random.default_rng(0)
    sizes = np.hstack([random.normal(size=(80, 3)), random.uniform(0, 0.4, (80, 3))]).astype("<f4")
    rest = random.integers(1, 256, (80, 8), np.uint8)
    (folder / "scan.splat").write_bytes(np.hstack([sizes.view(np.uint8), rest]).tobytes())
    hr.save_scene(hr.load_scene(folder / "scan.splat", up="z", scale=1), folder / "scan.glb")
    return [folder / name for name in ("features.glb", "house.json", "scan.splat", "scan.glb")]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container in the JSON with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _mutated_json(text: bytes, chance: random.Random) -> bytes:
    root = json.loads(text)
    for _ in range(chance.choice([1, 1, 2, 4])):
        places = list(_places(root))
        # Choosing the kind of key first keeps long lists from taking every turn.
        kinds = sorted({key for _, key in places if isinstance(key, str)})
        kind = chance.choice(kinds) if kinds and chance.random() < 0.6 else None
        holder, key = chance.choice([place for place in places if kind in (None, place[1])])
        value, action = holder[key], chance.random()
        if action < 0.15:
            del holder[key]
        elif action < 0.3:
            other_holder, other_key = chance.choice(places)
            holder[key] = copy.deepcopy(other_holder[other_key])
        elif action < 0.75 and type(value) in (int, float) and abs(value) < 1e30:
            holder[key] = chance.choice([value + 1, value - 1, -value, value * 1000, *_NUMBERS])
        elif action < 0.5 and isinstance(value, list):
            holder[key] = chance.choice([value[::-1], value + copy.deepcopy(value), value[:-1]])
        else:
            holder[key] = copy.deepcopy(chance.choice(_VALUES))
    return json.dumps(root).encode()


def _mutated_bytes(data: bytes, chance: random.Random) -> bytes:
    if chance.random() < 0.1:
        return data[: chance.randrange(len(data))]
    changed = bytearray(data)
    for _ in range(chance.choice([1, 2, 8])):
        patch = chance.choice([chance.randbytes(1), chance.randbytes(4), chance.choice(_WORDS)])
        start = chance.randrange(len(data)) // len(patch) * len(patch)
        changed[start : start + len(patch)] = patch
    return bytes(changed[: len(data)])


def mutated(original: Path, chance: random.Random) -> bytes:
    data, action = original.read_bytes(), chance.random()
    if action < 0.07 or original.suffix not in (".glb", ".gltf", ".json"):
        return _mutated_bytes(data, chance)
    if original.suffix != ".glb":
        return _mutated_json(data, chance)
    end = 20 + int.from_bytes(data[12:16], "little")
    text, rest = data[20:end], data[end:]
    if action < 0.4 and rest[8:]:
        rest = rest[:8] + _mutated_bytes(rest[8:], chance)
    else:
        text = _mutated_json(text, chance)
        text += b" " * (-len(text) % 4)
    sizes = struct.pack("<III", 2, 20 + len(text) + len(rest), len(text))
    return b"glTF" + sizes + b"JSON" + text + rest


def load_and_render(path: Path, quality: str) -> None:
    scene = hr.load_scene(path)
    centre, size = scene.bounds.mean(axis=0), np.ptp(scene.bounds, axis=0).max() + 1
    eyes = np.clip(centre + size * np.array([[0.6, -0.5, 0.4], [0.01, 0.02, 0]]), -1e9, 1e9)
    outputs = ("rgb", "depth", "instance", "semantic", "normal")
    with hr.Renderer(scene, backend="cpu", threads=1) as renderer:
        renderer.render(
            hr.Camera(12, 9), hr.look_at(eyes, centre), outputs=outputs, quality=quality
        )
        renderer.raycast(eyes, centre - eyes)
        renderer.clearance(eyes)


def run_cases(
    originals: Sequence[Path], cases: range, seed: int, folder: Path
) -> tuple[Counter[str], list[str]]:
    """How many cases ended each way, and a traceback for each that ended wrongly."""
    endings: Counter[str] = Counter()
    failures = []
    for number in cases:
        chance = random.Random(f"{seed}/{number}")
        index = chance.randrange(len(originals))
        original, room = originals[index], folder / str(index)
        if original.suffix in (".gltf", ".obj") and not room.exists():  # with what it links to
            shutil.copytree(original.parent, room, copy_function=shutil.copyfile)
            room.chmod(0o755)
        room.mkdir(exist_ok=True)
        path = room / f"case-{number}{original.suffix}"
        path.write_bytes(mutated(original, chance))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                warnings.simplefilter("ignore", hr.SceneWarning)
                load_and_render(path, chance.choice(QUALITIES))
            endings["scene"] += 1
        except hr.HyperrayError as error:
            endings[type(error).__name__] += 1
        except Exception:
            endings["FAILURE"] += 1
            failures.append(f"case {number}, from {original.name}:\n{traceback.format_exc(-4)}")
            continue
        path.unlink()
    return endings, failures


def small_files(sources: Sequence[str | Path]) -> list[Path]:
    paths = [Path(name) for name in hr.list_scenes(sources)] if sources else []
    return [path for path in paths if path.is_file() and _cost(path) <= MAX_ORIGINAL_BYTES]


def _cost(path: Path) -> int:
    files = [file for file in path.parent.iterdir() if file.is_file()]
    return sum(file.stat().st_size for file in (files if path.suffix == ".gltf" else [path]))


def restart_watchdog(*_: object) -> None:
    """A house's bake is slow under a sanitizer, so each step of its progress counts."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "originals", nargs="*", help="more files to damage; large ones are left out"
    )
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the files of failed cases")
    arguments = parser.parse_args()
    os.environ["HYPERRAY_CACHE_GB"] = "0"
    # Coarse bakes run the same code, and full ones would take most of CI's time under a sanitizer.
    bake._COARSE_TEXELS, bake._FINE_TEXELS = (30_000, 14), (30_000, 2.5)
    bake._FINAL_RAYS = 200_000
    faulthandler.enable()
    endings: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, reporting_to(restart_watchdog):
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        originals = built_in_originals(folder) + small_files(arguments.originals)
        for number in range(arguments.first, arguments.first + arguments.cases):
            restart_watchdog()
            ending, failures = run_cases(
                originals, range(number, number + 1), arguments.seed, folder
            )
            endings += ending
            sys.stdout.writelines(failures)
    print(f"{len(originals)} originals: {dict(endings)}")
    sys.exit(bool(endings["FAILURE"]))


if __name__ == "__main__":
    main()
