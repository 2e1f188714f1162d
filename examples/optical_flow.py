"""Flow from a camera that advances while a ball flies by. Writes optical_flow.png.

Above: the previous frame and this one. Below: flow (hue is its direction), and this frame rebuilt
from the previous one by that flow, in magenta where the status says that it cannot be.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import map_coordinates

import hyperray as hr

camera = hr.Camera(560, 360, fov=75)
before, now = hr.look_at([(1.5, 1.0, 1.3), (1.66, 1.1, 1.3)], (3.8, 3.6, 0.8))
ball_before, ball_now = (2.62, 1.85, 1.2, 1, 0, 0, 0), (2.5, 1.95, 1.27, 1, 0, 0, 0)
ball = hr.Asset(hr.shapes.sphere(0.12, hr.Material((0.1, 0.6, 0.15), roughness=0.3)))

with hr.Renderer(hr.load_scene("builtin:room")) as renderer:
    index = renderer.add_asset(ball)
    look = {"quality": "high", "antialias": 2}
    earlier = renderer.render(camera, before, objects=hr.Objects(index, ball_before), **look)
    frames = renderer.render(
        camera,
        now,
        previous=before,
        objects=hr.Objects(index, ball_now, previous_poses=ball_before),
        outputs=("rgb", "flow", "flow_status"),
        **look,
    )

flow, (v, u) = frames["flow"][0], np.indices((camera.height, camera.width))
sources = [v + flow[..., 1], u + flow[..., 0]]
rebuilt = np.dstack(
    [map_coordinates(earlier["rgb"][0, ..., c], sources, order=1) for c in range(3)]
)
rebuilt[frames["flow_status"][0] != 0] = (255, 0, 255)

panels = [earlier["rgb"][0], frames["rgb"][0], hr.pictures.colorize("flow", flow, (0, 40)), rebuilt]
Image.fromarray(hr.pictures.tile(panels, columns=2)).save("optical_flow.png")
print("Wrote optical_flow.png")
