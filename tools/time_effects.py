"""Time each sensor effect against the render that feeds it: python tools/time_effects.py"""

import itertools
import timeit

import numpy as np

import hyperray as hr

COUNT = 256


def main() -> None:
    scene, camera = hr.load_scene("house:2"), hr.Camera(64, 64)
    places = hr.sample_free_space(scene, COUNT, clearance=0.4, seed=0)
    headings = np.random.default_rng(0).normal(size=(COUNT, 3)) * (1, 1, 0)
    poses = [hr.look_at(places + shift, places + headings) for shift in (0, 0.03)]
    with hr.Renderer(scene, backend="cpu") as renderer:
        frames = [renderer.render(camera, pose, outputs=("rgb", "depth")) for pose in poses]
        sensor, clock = hr.effects.EventCamera(), itertools.count()
        images = itertools.cycle(frame["rgb"] for frame in frames)
        jobs = {
            "render": lambda: renderer.render(camera, poses[0], outputs=("rgb", "depth")),
            "noisy_rgb": lambda: hr.effects.noisy_rgb(frames[0]["rgb"]),
            "stereo_depth": lambda: hr.effects.stereo_depth(frames[0]["depth"], camera),
            "counts": lambda: sensor.counts(next(images), next(clock)),
            "events": lambda: sensor.events(next(images), next(clock)),
        }
        seconds = {
            name: min(timeit.repeat(job, number=1, repeat=12)[1:]) for name, job in jobs.items()
        }
    for name, time in seconds.items():
        print(
            f"{name:13} {COUNT / time:8,.0f} frames/s, {time / seconds['render']:.2f} of a render"
        )
    print(f"{len(jobs['events']()) / COUNT:,.0f} events a frame")


if __name__ == "__main__":
    main()
