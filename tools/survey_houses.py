"""Build time and memory of generated houses: python tools/survey_houses.py [COUNT]"""

import resource
import statistics
import sys
import time

import hyperray as hr


def main(count: int) -> None:
    scenes, seconds = [], []
    for seed in range(count):
        start = time.perf_counter()
        scenes.append(hr.load_scene(f"house:{seed}"))
        seconds.append(time.perf_counter() - start)
    triangles = [scene.triangles for scene in scenes]
    print(f"{len({scene.digest for scene in scenes})} distinct houses of {count}")
    print(f"triangles: mean {statistics.mean(triangles):,.0f}, most {max(triangles):,}")
    print(f"first build: {seconds[0]:.2f} s")
    print(f"builds: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"slowest after the first: {max(seconds[1:], default=0):.2f} s")
    with hr.Renderer(scenes, backend="cpu") as renderer:
        poses = [hr.look_at(scene.bounds.mean(axis=0), scene.bounds[0]) for scene in scenes]
        renderer.render(hr.Camera(64, 64), poses, scene_index=range(count), outputs=("rgb",))
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(f"peak memory with all in one Renderer: {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
