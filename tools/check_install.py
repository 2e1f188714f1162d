"""Check an installed hyperray, with no extras: its files against this checkout's, and a few jobs.

Run it with the Python of the environment that holds the wheel.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import av

import hyperray

CHECKOUT, PACKAGE = Path(__file__).resolve().parents[1], Path(hyperray.__file__).resolve().parent
SHIPPED = {"hyperray": "", "assets": "assets", "shaders/generated": "shaders/generated"}


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in files if path.suffix not in (".pyc", ".so", ".pyd")}


def check_files():
    assert PACKAGE != CHECKOUT / "hyperray", "hyperray is imported from the checkout"
    wanted = {
        place / path
        for source, place in SHIPPED.items()
        for path in files_in(CHECKOUT / source)
        if not path.name.startswith(".")
    }
    found = files_in(PACKAGE)
    assert found == wanted, f"missing: {wanted - found}; stray: {found - wanted}"


def check_jobs(folder):
    policy = min((PACKAGE / "assets/policies").glob("*.tar")).stem
    environment = os.environ | {"HYPERRAY_CACHE_DIR": str(folder / "cache")}
    for command in (
        "--version",
        "doctor",
        "fly --seconds 1 --size 160x90 -o flight.mp4",
        "fly builtin:room --quality baked --seconds 0.2 --size 96x54 -o baked.mp4",
        "fly forest:0 --seconds 0.2 --size 96x54 -o forest.mp4",
        "dataset generate builtin:room --frames 2 --size 64x48 -o data",
        "dataset check data",
        f"export {policy} -o policy.h",
        "render builtin:room --count 1 -o view.png",
        "yaw predict view.png view.png",
    ):
        arguments = [sys.executable, "-m", "hyperray", *command.split()]
        subprocess.run(arguments, cwd=folder, env=environment, check=True)
    for name, length in {"flight": 30, "baked": 6, "forest": 6}.items():
        with av.open(folder / f"{name}.mp4") as video:
            frames = [frame.to_ndarray(format="gray") for frame in video.decode(video=0)]
        assert len(frames) == length, name
        assert all(frame.std() > 5 for frame in frames), f"{name}.mp4 is blank"
    assert list(folder.glob("cache/scenes/*.light")), "nothing was baked"


if __name__ == "__main__":
    check_files()
    with tempfile.TemporaryDirectory() as scratch:
        check_jobs(Path(scratch))
    print(f"{PACKAGE} is complete and works")
