"""Gives a packed scene the tables that `photo` or `baked` needs."""

import dataclasses

import numpy as np

from hyperray import _render
from hyperray.core.progress import Progress
from hyperray.render.default_light import with_default_light
from hyperray.render.lighting import bake, cache
from hyperray.render.lighting.emitters import light_emitters
from hyperray.render.lighting.light_table import light_table
from hyperray.render.lighting.meter import Meter
from hyperray.render.lighting.open_air import is_open_air, open_air_lightmap
from hyperray.render.lighting.sky import Sky
from hyperray.render.lighting.surveyor import Surveyor
from hyperray.render.lighting.tables import Words
from hyperray.render.packing.scene import PackedScene, pack_scene
from hyperray.scene.scene import Scene


def lit_scene(scene: Scene, baked: bool, threads: int) -> PackedScene:
    scene = scene._drawn
    if baked and not is_open_air(scene):
        bake.require_room(scene.triangles)
    packed = pack_scene(scene, threads)
    if not baked:
        table, _ = _light_table(with_default_light(scene), Surveyor(scene, packed, threads))
        return dataclasses.replace(packed, light_table=table)
    table, lightmap = cache.cached(
        scene, lambda: _baked(scene, packed, threads), packed.placements["first_part"]
    )
    return dataclasses.replace(packed, light_table=table, lightmap=lightmap)


def _light_table(scene: Scene, surveyor: Surveyor) -> tuple[Words, Meter]:
    lights = light_emitters([light for light in scene.lights if not light.fill], scene.exposure)
    table = light_table(lights, Sky.of(scene.background), surveyor)
    surveyor.use(table.words())
    meter = Meter(surveyor)
    meter.write(table, scene.background)
    return table.words(), meter


def _baked(scene: Scene, packed: PackedScene, threads: int) -> tuple[Words, Words]:
    with Progress(f"baking the light of {scene.name or 'a scene'}", bake.STEPS) as progress:
        scene, surveyor = with_default_light(scene), Surveyor(scene, packed, threads)
        table, meter = _light_table(scene, surveyor)
        sky, suns = Sky.of(scene.background).without_sun()
        own = light_emitters([light for light in scene.lights if not light.fill], scene.exposure)
        lights = np.concatenate([light_emitters(suns, 1), own])
        lights["group"][: len(suns)] = _render.SKY_GROUP
        if is_open_air(scene) and len(lights) <= 1:
            surveyor.use(light_table(lights, sky, surveyor).words() if suns else table)
            lightmap = open_air_lightmap(surveyor, lights, progress.update)
            progress.update(bake.STEPS)
            return table, lightmap
        bake.require_room(scene.triangles)
        # Suns first. Where there are too many lights, the last are gathered as the sky is.
        lights = lights[np.argsort(lights["kind"] != _render.EMITTER_DISTANT, kind="stable")]
        sharp, soft = np.split(lights, [bake.MAX_SHARP_LIGHTS])
        surveyor.use(light_table(soft, sky, surveyor).words())
        progress.update(5)
        lightmap = bake.Bake(surveyor, sharp, progress.update).lightmap(meter)
        progress.update(bake.STEPS)
    return table, lightmap
