"""A hovering drone through three shutters. Writes blurred_propellers.png.

From the left: an instant, an exposure of 1 ms, and a rolling shutter that reads out in 10 ms.
"""

import numpy as np
from PIL import Image

import hyperray as hr

# One step is one frame here, and a Shutter's times are shares of it.
drones = hr.Multirotor("x500", dt=0.01)
drones.state[:, :3] = (0, 0, 0.15)
hover = np.full((1, 4), drones.airframe.hover_action)
shutters = [None, hr.Shutter(exposure=0.1, samples=16), hr.Shutter(readout=1.0)]
camera, pose = hr.Camera(480, 400, fov=42), hr.look_at((0.85, -0.35, 0.95), (0, 0, 0.2))

floor = hr.Instance(hr.shapes.plane(20, hr.Material((0.14, 0.22, 0.33))))
sun = hr.Light("directional", direction=(-0.2, -0.3, -1), intensity=2.2)

with hr.Renderer(hr.Scene([floor], lights=[sun], ambient=0.4)) as renderer:
    index = renderer.add_asset(hr.drone_asset("x500"))
    objects = hr.drone_objects(index, drones)
    drones.step(hover)
    objects = hr.drone_objects(index, drones, previous=objects)
    panels = [
        renderer.render(
            camera, pose, objects=objects, shutter=shutter, quality="very_high", antialias=2
        )["rgb"][0]
        for shutter in shutters
    ]

Image.fromarray(hr.pictures.tile(panels, columns=3)).save("blurred_propellers.png")
print("Wrote blurred_propellers.png")
