#!/usr/bin/env python3
"""Time and peak memory from a new process to its first frame, for a GLB and for ten of it.

    python tools/time_first_frame.py sponza.glb

The ten copies are moved apart in their vertices, so that they cannot be instanced. The scene cache
is off, and the best of three runs counts. Linux only.
"""

import dataclasses
import json
import os
import subprocess
import sys
import tempfile
import time

import numpy as np

import hyperray as hr
from hyperray.scene.gltf.writer import write_glb

FIRST_FRAME = """
import re, sys, hyperray as hr
scene = hr.load_scene(sys.argv[1])
with hr.Renderer(scene) as renderer:
    renderer.render(hr.Camera(64, 64), (0, 0, 1.7, 1, 0, 0, 0), outputs=("rgb", "depth"))
print(scene.triangles, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def first_frame(path: str) -> dict[str, float]:
    command, times = [sys.executable, "-c", FIRST_FRAME, path], []
    for _ in range(3):
        start = time.perf_counter()
        printed = subprocess.check_output(command, env=os.environ | {"HYPERRAY_CACHE_GB": "0"})
        times.append(time.perf_counter() - start)
    triangles, kibibytes = map(int, printed.split())
    return {
        "triangles": triangles,
        "seconds": round(min(times), 2),
        "peak_mb": kibibytes * 1024 // 10**6,
    }


def tenfold(scene: hr.Scene) -> hr.Scene:
    step = np.ptp(scene.bounds, axis=0) * (1.1, 0, 0)
    instances = []
    for copy in range(10):
        for instance in scene.instances:
            shift = np.linalg.solve(instance.transform[:3, :3], copy * step)
            meshes = [
                dataclasses.replace(mesh, vertices=mesh.vertices + shift)
                for mesh in instance.meshes
            ]
            instances.append(dataclasses.replace(instance, meshes=meshes))
    return dataclasses.replace(scene, instances=instances)


def main() -> None:
    (path,) = sys.argv[1:]
    print(json.dumps(first_frame(path)), flush=True)
    with tempfile.NamedTemporaryFile(suffix=".glb") as file:
        write_glb(tenfold(hr.load_scene(path)), file)
        file.flush()
        print(json.dumps(first_frame(file.name)))


if __name__ == "__main__":
    main()
