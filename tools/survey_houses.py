"""What generated houses hold and cost: python tools/survey_houses.py [COUNT] [VERSION]"""

import resource
import statistics
import sys
import time
from collections import Counter

import hyperray as hr


def main(count: int = 200, version: int = 1) -> None:
    scenes, seconds = [], []
    for seed in range(count):
        start = time.process_time()
        scenes.append(hr.load_scene(f"house-v{version}:{seed}"))
        seconds.append(time.process_time() - start)
    print(f"{len({scene.digest for scene in scenes})} distinct houses of {count}")
    for name, counts in (
        ("triangles", [scene.triangles for scene in scenes]),
        ("instances", [len(scene.instances) for scene in scenes]),
    ):
        print(f"{name}: mean {statistics.mean(counts):,.0f}, most {max(counts):,}")
    print(
        f"processor time to build: median {statistics.median(seconds):.2f} s, "
        f"first {seconds[0]:.2f} s, slowest after it {max(seconds[1:], default=0):.2f} s"
    )
    print_classes(scenes)
    with hr.Renderer(scenes, backend="cpu") as renderer:
        poses = [hr.look_at(scene.bounds.mean(axis=0), scene.bounds[0]) for scene in scenes]
        renderer.render(hr.Camera(64, 64), poses, scene_index=range(count), outputs=("rgb",))
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(f"peak memory with all in one Renderer: {peak / 1e9:.2f} GB")


def print_classes(scenes: list[hr.Scene]) -> None:
    houses = Counter(dict.fromkeys(list(scenes[0].classes.values())[1:], 0))
    for scene in scenes:
        houses.update({scene.classes[item.class_id] for item in scene.instances})
    placed = (+houses).most_common()
    print(f"classes placed: {len(placed)} of {len(houses)}")
    print("rarest:", ", ".join(f"{name} in {count} houses" for name, count in placed[:-6:-1]))
    print("never placed:", " ".join(name for name in houses if not houses[name]) or "none")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
