"""Memory, forks and repeatability, each in a process of its own."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

PRELUDE = """
import hashlib, multiprocessing, sys
import numpy as np, psutil
import hyperray as hr
from tests.conformance.scenes import *

def fingerprint(_=None):
    soup = triangle_soup(0, count=2000)
    doubled = hr.Scene(soup.instances * 2, classes=soup.classes)
    with hr.Renderer(doubled, "cpu", threads=3) as renderer:
        frames = renderer.render(hr.Camera(32, 32), random_poses(8, 0), outputs=EVERY_OUTPUT)
    return hashlib.sha256(b"".join(frame.tobytes() for frame in frames.values())).hexdigest()
"""


def run(tmp_path, body):
    script = tmp_path / "script.py"
    root = f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})"
    main = textwrap.indent(textwrap.dedent(body), "    ")
    script.write_text(f"{root}\n{PRELUDE}\nif __name__ == '__main__':\n{main}")
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=200)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_give_the_same_bytes_with_coincident_triangles(tmp_path, method):
    prints = run(
        tmp_path,
        f"""
        print(fingerprint())  # the parent's threads are running before the fork
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            print(*pool.map(fingerprint, range(2)))
        """,
    )
    assert len(prints) == 3
    assert len(set(prints)) == 1


def test_memory_is_flat_over_200_cycles(tmp_path):
    early, late = run(
        tmp_path,
        """
        for cycle in range(210):
            material = hr.Material(color_texture=hr.Texture(noise(cycle, (256, 256, 3))))
            scene = scene_of(hr.shapes.sphere(2 + cycle, material, segments=64, rings=32))
            with hr.Renderer(scene, "cpu") as renderer:
                renderer.render(hr.Camera(64, 64), AHEAD, outputs=EVERY_OUTPUT)
                renderer.clearance((0, 0, 0))
            if cycle in (9, 209):
                print(psutil.Process().memory_info().rss)
        """,
    )
    assert int(late) < 1.05 * int(early)


def test_a_rolling_shutter_takes_under_100_bytes_for_each_place_of_a_body(tmp_path):
    growth = run(
        tmp_path,
        """
        renderer = hr.Renderer(hr.Scene([]), "cpu", threads=2)
        box, now = renderer.add_asset(hr.Asset(hr.shapes.box(0.1))), random_poses(250, 0)[None]
        objects = hr.Objects(box, now, previous_poses=random_poses(250, 1)[None])
        before = psutil.Process().memory_info().rss
        renderer.render(hr.Camera(8, 480), AHEAD, objects=objects, shutter=hr.Shutter(0.3, 8, 0.8))
        print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024 - before)
        """,
    )
    assert int(growth[0]) < 100 * 250 * 480 * 10


def test_importing_loads_no_heavy_or_optional_package():
    heavy = {
        "PIL",
        "av",
        "cuda",
        "gymnasium",
        "scipy",
        "torch",
        "trimesh",
        "typer",
        "vulkan",
        "wgpu",
    }
    code = "import sys, hyperray; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not heavy & set(loaded.stdout.split())
