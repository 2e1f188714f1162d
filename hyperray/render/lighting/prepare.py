"""Gives a packed scene the tables that `photo` or `baked` needs."""

import dataclasses

from hyperray.render.default_light import with_default_light
from hyperray.render.lighting.emitters import light_emitters
from hyperray.render.lighting.light_table import light_table
from hyperray.render.lighting.meter import Meter
from hyperray.render.lighting.sky import Sky
from hyperray.render.lighting.surveyor import Surveyor
from hyperray.render.packing.scene import PackedScene, pack_scene
from hyperray.scene.scene import Scene


def lit_scene(scene: Scene, baked: bool, threads: int) -> PackedScene:
    packed = pack_scene(scene, threads)
    surveyor = Surveyor(scene, packed, threads)
    scene = with_default_light(scene)
    lights = light_emitters([light for light in scene.lights if not light.fill], scene.exposure)
    table = light_table(lights, Sky.of(scene.background), surveyor)
    Meter.of(surveyor).write(table, surveyor)
    return dataclasses.replace(packed, light_table=table.words())
