"""Two 190° fisheyes on one body. Writes stereo_fisheye.png: left, right, and the left's range."""

from PIL import Image

import hyperray as hr

lens = hr.Camera.fisheye(480, 480, distortion=(-0.01, 0.002, 0, 0), fov=190)
# A mount is a pose on the body, whose +Y is left. hr.load_rig reads one from a calibration file.
rig = hr.Rig(
    {
        "left": hr.RigCamera(lens, (0, 0.06, 0, 1, 0, 0, 0), outputs=("rgb", "range")),
        "right": hr.RigCamera(lens, (0, -0.06, 0, 1, 0, 0, 0)),
    }
)
body = hr.look_at((3.1, 2.0, 0.95), (3.4, 4.0, 0.8))

with hr.Renderer(hr.load_scene("builtin:room")) as renderer:
    frames = rig.render(renderer, body, quality="high", antialias=2)

left, right = frames["left"], frames["right"]
panels = [left["rgb"][0], right["rgb"][0], hr.pictures.colorize("range", left["range"][0])]
Image.fromarray(hr.pictures.tile(panels, columns=3)).save("stereo_fisheye.png")
print("Wrote stereo_fisheye.png")
