#!/usr/bin/env python3
"""Makes docs/tour.webp: the start of `make demo`'s flight, with its depth and classes."""

import numpy as np
from PIL import Image

import hyperray as hr
from hyperray.cli.options import DEFAULT_SCENE
from hyperray.drone.flight import fly_tour

SECONDS, FPS, FOV = 13, 12, 90

scene = hr.load_scene(DEFAULT_SCENE)
poses = fly_tour(scene, 20 * FPS, FPS, seed=0)[: SECONDS * FPS]
with hr.Renderer(scene, "cpu") as renderer:
    rgb = renderer.render(hr.Camera(576, 324, FOV), poses, quality="high", antialias=2)["rgb"]
    labels = renderer.render(hr.Camera(288, 162, FOV), poses, outputs=("depth", "semantic"))
beside = np.concatenate([hr.pictures.colorize(*output) for output in labels.items()], axis=1)
first, *rest = map(Image.fromarray, np.concatenate([rgb, beside], axis=2))
first.save("docs/tour.webp", save_all=True, append_images=rest, duration=1000 // FPS, quality=60)
