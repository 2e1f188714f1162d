#!/usr/bin/env python3
"""Follows a tutorial of the manual as a reader does, and makes its pictures from the results.

    python tools/run_tutorial.py film|detector|policy FOLDER

FOLDER stands for the clone. A block of code whose first line is a comment with a file's name is
saved under that name, and each block of commands is run, except that nothing is installed.
"""

import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import av
import numpy as np
from PIL import Image

import hyperray as hr

ROOT = Path(__file__).resolve().parents[1]
TUTORIALS = ROOT / "docs" / "tutorials"
WIDTH = 900
# Each picture's source, and for a video the frames to show.
PICTURES = {
    "film": {
        "views": ["views.png"],
        "plan": ["plan.png"],
        "tour": ["tour.mp4", 15, 215],
        "lit": ["lit.mp4", 15, 215],
        "labels": ["labels.mp4", 15],
    },
    "detector": {
        "model": ["model.png"],
        "data": ["data/preview.png"],
        "test": ["detections.png"],
        "photos": ["found.png"],
    },
    "policy": {
        "drone": ["drone.mp4", 10],
        "curves": ["hover/curves.png"],
        "eval": ["hover/evaluation.mp4", 10],
        "flight": ["flight.png"],
    },
}


def script_of(page: str) -> Iterator[str]:
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page, re.S | re.M):
        if language == "sh":
            yield re.sub(r"^pip install .*", "", code, flags=re.M)
        else:
            name = re.match(r"(?:#|//) (\w+\.\w+)\n", code)[1]
            yield f"cat > {name} <<'END'\n{code}END\n"


def follow(name: str, folder: Path, changes: Mapping[str, str]) -> str:
    """Runs the page, with `changes` to its text, and returns what it prints."""
    script = "".join(script_of((TUTORIALS / f"{name}.md").read_text(encoding="utf-8")))
    for old, new in changes.items():
        if old not in script:
            raise ValueError(f"the tutorial {name} has no {old!r} to change")
        script = script.replace(old, new)
    (folder / "examples").symlink_to(ROOT / "examples")
    script = f'PATH="{Path(sys.executable).parent}:$PATH"\n{script}'
    return subprocess.check_output(["bash", "-exc", script], cwd=folder, encoding="utf-8")


def picture_of(path: Path, *frames: int) -> Image.Image:
    if not frames:
        with Image.open(path) as picture:
            return picture.convert("RGB")
    with av.open(path) as video:
        numbered = enumerate(video.decode(video=0))
        chosen = [np.array(frame.to_image()) for number, frame in numbered if number in frames]
    return Image.fromarray(hr.pictures.tile(chosen, len(frames)))


def save_pictures(name: str, folder: Path) -> None:
    for label, (source, *frames) in PICTURES[name].items():
        picture = picture_of(folder / "local" / name / source, *frames)
        picture.thumbnail((WIDTH, WIDTH * 3 // 5), Image.Resampling.LANCZOS)
        picture.save(TUTORIALS / f"{name}-{label}.webp", quality=82, method=6)


if __name__ == "__main__":
    name, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True)
    print(follow(name, folder, {}))
    save_pictures(name, folder)
