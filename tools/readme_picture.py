#!/usr/bin/env python3
"""Makes the README's pictures. It needs the extra `denoise`.

docs/tour.webp is the start of `make demo`'s flight, with its depth and classes, and
docs/qualities.webp one view at `high`, `baked` and `photo`. docs/forest.webp and docs/town.webp
show the outdoors, and docs/own-objects.webp a dataset with a placed model.
"""

import tempfile

import numpy as np
from PIL import Image, ImageDraw

import hyperray as hr
from hyperray import datasets
from hyperray.drone.flight import fly_tour

SCENE, SECONDS, FPS, FOV = "house-v2:1", 13, 12, 90
VIEW = hr.look_at((3.5, 0.9, 1.2), (6.3, 3.5, 0.7))


def save_tour(renderer: hr.Renderer, scene: hr.Scene) -> None:
    poses = fly_tour(scene, 20 * FPS, FPS, seed=0).poses[: SECONDS * FPS]
    rgb = renderer.render(hr.Camera(576, 324, FOV), poses, quality="baked", antialias=2)["rgb"]
    labels = renderer.render(hr.Camera(288, 162, FOV), poses, outputs=("depth", "semantic"))
    beside = np.concatenate([hr.pictures.colorize(*output) for output in labels.items()], axis=1)
    save_film("docs/tour.webp", np.concatenate([rgb, beside], axis=2))


def save_film(path: str, frames: np.ndarray) -> None:
    first, *rest = map(Image.fromarray, frames)
    first.save(path, quality=60, save_all=True, append_images=rest, duration=1000 // FPS)


def save_outdoors() -> None:
    forest, town = hr.load_scene("forest:8"), hr.load_scene("town:1")
    with hr.Renderer([forest, town], "cpu") as renderer:
        flight = fly_tour(forest, 4 * FPS, FPS, seed=1).poses
        film = renderer.render(hr.Camera(400, 250, FOV), flight, quality="baked", antialias=3)
        above, camera = hr.look_at((-40, -135, 85), (0, -20, 0)), hr.Camera(800, 500, 70)
        still = renderer.render(camera, above, scene_index=1, quality="baked", antialias=3)
    save_film("docs/forest.webp", film["rgb"])
    Image.fromarray(still["rgb"][0]).save("docs/town.webp", quality=85)


def save_objects() -> None:
    drone = {"model": "x500", "class": "drone", "distance": (1.2, 2.5)}
    keys = {
        "frames": 8,
        "size": (300, 225),
        "quality": "high",
        "antialias": 3,
        "empty": 0,
        "seed": 1,
    }
    with tempfile.TemporaryDirectory() as folder:
        datasets.generate([SCENE, "forest:8"], folder, objects=[drone], format="yolo", **keys)
        panels = []
        for sample in datasets.Dataset(folder):
            panel = Image.fromarray(sample["rgb"])
            for left, top, width, height in (each["box"] for each in sample["objects"]):
                corners = left, top, left + width, top + height
                ImageDraw.Draw(panel).rectangle(corners, outline="yellow", width=2)
            panels.append(np.asarray(panel))
    Image.fromarray(hr.pictures.tile(panels, 4)).save("docs/own-objects.webp", quality=85)


def save_qualities(renderer: hr.Renderer) -> None:
    camera, options = hr.Camera(480, 360, 75), {"antialias": 4, "samples": 128, "denoise": True}
    panels = []
    for quality in ("high", "baked", "photo"):
        panel = Image.fromarray(renderer.render(camera, VIEW, quality=quality, **options)["rgb"][0])
        ImageDraw.Draw(panel).text((10, 6), quality, font_size=22, stroke_width=2, stroke_fill=0)
        panels.append(np.asarray(panel))
    Image.fromarray(hr.pictures.tile(panels, 3)).save("docs/qualities.webp", quality=88)


if __name__ == "__main__":
    house = hr.load_scene(SCENE)
    with hr.Renderer(house, "cpu") as renderer:
        save_tour(renderer, house)
        save_qualities(renderer)
    save_outdoors()
    save_objects()
