"""How time and memory grow with ten times the OBJ triangles, instances or scenes.

Each case runs in a fresh process with the cache off, from loading to the first 64×64 frame. Time is
CPU time on one thread, the least of the runs. Memory is the peak above that before loading.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import PIL.Image
import psutil

import hyperray as hr
from hyperray.scene.gltf.writer import write_glb

MAX_GROWTH = 12


def write_terrain(folder, triangles, textured=False):
    side = round((triangles / 2) ** 0.5) + 1
    x, z = np.mgrid[:side, :side].reshape(2, -1) / side
    a = (np.arange(side**2).reshape(side, side)[:-1, :-1] + 1).ravel()
    faces = np.column_stack([a, a + 1, a + side, a + 1, a + side + 1, a + side]).reshape(-1, 3)
    with (folder / "scene.obj").open("w") as file:
        np.savetxt(file, np.column_stack([x, np.sin(9 * x) * z / 9, z]), "v %.6f %.6f %.6f")
        if textured:
            PIL.Image.new("RGB", (64, 64), "green").save(folder / "scene.png")
            (folder / "scene.mtl").write_text("newmtl ground\nmap_Kd scene.png\n")
            file.write("mtllib scene.mtl\nusemtl ground\n")
            # Two charts, as in a scan's atlas, so that there is a seam.
            np.savetxt(file, np.tile(np.column_stack([x, z]), (2, 1)), "vt %.6f %.6f")
            charts = faces + side**2 * (np.arange(len(faces)) > len(faces) / 2)[:, None]
            np.savetxt(file, np.dstack([faces, charts]).reshape(-1, 6), "f %d/%d %d/%d %d/%d")
        else:
            np.savetxt(file, faces, "f %d %d %d")
    return folder / "scene.obj"


def write_forest(folder, count):
    random = np.random.default_rng(0)
    leaves = random.normal(size=(2000, 1, 3)) + random.normal(size=(2000, 3, 3)) / 10
    tree = hr.Mesh(leaves.reshape(-1, 3), np.arange(6000).reshape(-1, 3))
    poses = np.zeros((count, 7))
    poses[:, :2] = random.uniform(-5, 5, (count, 2)) * count**0.5
    half_turns = random.uniform(0, np.pi, count)
    poses[:, 3], poses[:, 6] = np.cos(half_turns), np.sin(half_turns)
    with (folder / "scene.glb").open("wb") as file:
        write_glb(hr.Scene([hr.Instance(tree, pose) for pose in poses]), file)
    return folder / "scene.glb"


# The smaller size of each case, and what writes its file.
CASES = {
    "OBJ triangles": (200_000, write_terrain),
    "textured OBJ triangles": (200_000, lambda folder, size: write_terrain(folder, size, True)),
    "instances": (10_000, write_forest),
    "scenes": (1_000, lambda folder, size: size),
}


def first_frame(source):
    """`source` is a file, or a number of scenes with a box each."""
    if source.isdigit():
        sides = np.linspace(1, 2, int(source))
        scenes = [hr.Scene([hr.Instance(hr.shapes.box((side, 1, 1)))]) for side in sides]
    else:
        scenes = [hr.load_scene(source)]
    target = scenes[0].bounds.mean(axis=0)
    with hr.Renderer(scenes, "cpu", threads=1) as renderer:
        camera = hr.Camera.pinhole(64, 64, (40, 40, 31.5, 31.5))
        renderer.render(camera, hr.look_at(target + 2, target))


def measure(source):
    import trimesh  # noqa: F401 (imports would flatter the ratios)

    first_frame("1")
    before, start = psutil.Process().memory_info().rss, time.process_time()
    first_frame(source)
    seconds = time.process_time() - start
    status = Path("/proc/self/status").read_text()  # getrusage would give the parent's peak
    print(json.dumps([seconds, int(status.split("VmHWM:")[1].split()[0]) * 1024 - before]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--case", choices=CASES, action="append")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure(arguments.measure)
    os.environ |= {"HYPERRAY_CACHE_GB": "0", "OPENBLAS_NUM_THREADS": "1"}
    worst = 0
    for name in arguments.case or CASES:
        small, write = CASES[name]
        costs = []
        for size in (small, 10 * small):
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, __file__, "--measure", str(write(Path(folder), size))]
                runs = [json.loads(subprocess.check_output(command)) for _ in range(arguments.runs)]
            seconds, memory = np.min(runs, axis=0)
            costs.append((seconds, memory))
            print(f"{size:>9,} {name}: {seconds:.2f} s, {memory / 2**20:.0f} MiB")
        growth = np.divide(costs[1], costs[0])
        worst = max(worst, *growth)
        print(f"          ×{growth[0]:.1f} the time, ×{growth[1]:.1f} the memory", flush=True)
    return int(worst > MAX_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
