"""One robot arm, posed differently in three worlds. Writes articulated_arm.png: rgb over labels."""

import numpy as np
from PIL import Image

import hyperray as hr

orange = hr.Material((0.9, 0.3, 0.02), roughness=0.35)
dark = hr.Material((0.06, 0.06, 0.07), roughness=0.4)
steel = hr.Material((0.7, 0.7, 0.72), roughness=0.3)


def rod(radius, length, material):
    return hr.Instance(hr.shapes.cylinder(radius, length, material), (0, 0, length / 2))


def hinge(radius):
    return hr.Instance(hr.shapes.cylinder(radius, 2 * radius, dark), (0, 0, 0, 1, 1, 0, 0))


fingers = [
    hr.Instance(hr.shapes.box((0.015, 0.04, 0.1), steel), (x, 0, 0.1)) for x in (-0.05, 0.05)
]
palm = hr.Instance(hr.shapes.box((0.13, 0.05, 0.03), orange), (0, 0, 0.045))
hand = [hr.shapes.sphere(0.04, dark), palm, *fingers]
bend = {"joint": "revolute", "axis": (0, 1, 0)}
arm = hr.Asset(
    [
        hr.Link([rod(0.17, 0.04, dark), rod(0.1, 0.16, orange)], joint="revolute"),
        hr.Link([hinge(0.08), rod(0.055, 0.45, orange)], parent=0, origin=(0, 0, 0.2), **bend),
        hr.Link([hinge(0.065), rod(0.042, 0.3, orange)], parent=1, origin=(0, 0, 0.45), **bend),
        hr.Link(rod(0.025, 0.3, steel), parent=2, origin=(0, 0, 0.05), joint="prismatic"),
        hr.Link(hand, parent=3, origin=(0, 0, 0.3), joint="spherical"),
    ]
)
# Base, shoulder and elbow angles, the slide's length, and the wrist's quaternion.
joints = [
    (0.0, -0.5, 2.2, 0.0, 1.0, 0.0, 0.0, 0.0),
    (0.0, 0.3, 0.6, 0.2, 0.8, 0.0, 0.6, 0.0),
    (3.4, 0.4, 1.3, 0.15, 0.8, 0.0, 0.6, 0.0),
]
poses = np.tile((3.9, 1.9, 0.01, 1, 0, 0, 0), (3, 1))
cameras = np.tile(hr.look_at((3.7, 0.55, 0.85), (3.9, 1.9, 0.55)), (3, 1))

scene, camera = hr.load_scene("builtin:room"), hr.Camera(480, 360, fov=72)

with hr.Renderer(scene) as renderer:
    frames = renderer.render(
        camera,
        cameras,
        objects=hr.Objects(renderer.add_asset(arm), poses, joints),
        outputs=("rgb", "instance"),
        quality="very_high",
        antialias=2,
    )

panels = [*frames["rgb"], *hr.pictures.colorize("instance", frames["instance"])]
Image.fromarray(hr.pictures.tile(panels, columns=3)).save("articulated_arm.png")
print("Wrote articulated_arm.png")
