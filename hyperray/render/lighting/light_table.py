"""A scene's LightTable: all its sources of light, and how to choose among them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.render.lighting.choices import write_even_choices, write_learned_choices
from hyperray.render.lighting.emitters import emissive_meshes, light_emitters
from hyperray.render.lighting.sky import Sky
from hyperray.render.lighting.surveyor import Surveyor
from hyperray.render.lighting.tables import TableWriter, ggx_albedos, running_shares
from hyperray.scene.light import Light
from hyperray.scene.mesh import NO_HIT


def light_table(lights: NDArray[np.void], sky: Sky, surveyor: Surveyor) -> TableWriter:
    """From the Emitters of the lights. It has no meter yet."""
    table = TableWriter(_render.LIGHT_TABLE)
    header = table.header
    emitters: list[NDArray[np.void]] = list(lights[:, None])
    shares = [np.zeros(1, np.float32)] * len(lights)
    parts = np.full((len(surveyor.packed.parts) + 1, 2), NO_HIT, np.uint32)
    count = len(lights)
    for part, first_triangle, triangles, powers in emissive_meshes(surveyor.packed):
        parts[part] = len(emitters), (count - first_triangle) % 2**32
        emitters.append(triangles)
        shares.append(running_shares(powers))
        count += len(triangles)
    if not emitters:  # kernels always read one
        emitters.append(light_emitters([Light("point", intensity=0)], 1))
        shares.append(np.zeros(1, np.float32))

    tiles = sky.tiles()
    shares += list(running_shares(tiles.reshape(len(tiles), tiles.shape[1] ** 2)))
    groups: Sequence[int] = [each["group"][0] for each in emitters]
    sky.write(table)
    header["source_count"], header["emitter_count"] = len(shares), sum(map(len, emitters))
    header["sky_source"] = len(emitters) if len(tiles) else NO_HIT
    header["tile_side"] = tiles.shape[1]
    header["first_member"] = table.add(np.cumsum([0, *map(len, shares)]).astype(np.uint32))
    header["first_share"] = table.add(np.concatenate(shares))
    header["emitter_quad"] = table.add(np.concatenate(emitters)) // 4
    header["first_part"] = table.add(parts)
    header["first_albedo"] = table.add(ggx_albedos())
    write_even_choices(table, len(shares))
    all_groups = np.array([*groups, *[_render.SKY_GROUP] * len(tiles)], np.uint32)
    write_learned_choices(table, all_groups, surveyor)
    return table
