"""What real sensors make of a clean render. Writes sensor_effects.png.

Above: rgb in poor light, and 10 ms of events (red is brighter, blue darker).
Below: the true depth, and a stereo camera's.
"""

import numpy as np
from PIL import Image

import hyperray as hr

camera = hr.Camera(480, 320)
poses = hr.look_at((1.5, 1.3, 1.1), [(3.8, 3.6, 0.7), (3.82, 3.58, 0.71)])
with hr.Renderer(hr.load_scene("builtin:room")) as renderer:
    frames = renderer.render(camera, poses, outputs=("rgb", "depth"), quality="high", antialias=2)
rgb, depth = frames["rgb"], frames["depth"]

dim = hr.effects.noisy_rgb(rgb, exposure=0.4, full_well=200, read_noise=2)
stereo = hr.effects.stereo_depth(depth, camera, baseline=0.09, dropout=0.01, patch=3)

sensor = hr.effects.EventCamera(threshold=0.2)
sensor.events(rgb[:1], time=0.0)
events = sensor.events(rgb[1:], time=0.01)
marks = np.full_like(rgb[1], 255)
marks[events["y"], events["x"]] = np.where(
    events["polarity"][:, None] > 0, (220, 40, 40), (30, 80, 220)
)

depths = [hr.pictures.colorize("depth", image[1], limits=(1, 6)) for image in (depth, stereo)]
panels = [dim[1], marks, *depths]
Image.fromarray(hr.pictures.tile(panels, columns=2)).save("sensor_effects.png")
print(f"Wrote sensor_effects.png, with {len(events):,} events")
