from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_Records = NDArray[np.void]
_Floats = NDArray[np.float32]
_Words = NDArray[np.uint32]
WorldArrays = tuple[_Words, tuple[_Words, _Records, _Records] | None, _Records | None]

ALPHA_MODE_SHIFT: int
QUALITY_TEXTURES: int
QUALITY_LIGHTS: int
QUALITY_SHADOWS: int
QUALITY_BAKED: int
QUALITY_PATHS: int
QUALITY_ALBEDO_GUIDE: int
QUALITY_NORMAL_GUIDE: int
PART_BITS: int
OPAQUE: int
SUN_GROUP: int
SKY_GROUP: int
LAMP_GROUP: int
EMITTER_DISTANT: int
EMITTER_BALL: int
EMITTER_RECTANGLE: int
EMITTER_TRIANGLE: int
SKY_TILES_AROUND: int
SKY_TILES_DOWN: int
ALBEDO_SIDE: int
AUTO_EXPOSURE: int
AUTO_BALANCE: int
FILMIC: int
SPLAT_COLOR_STEPS: int
SUM_WORDS: int

# The records of native/shared, by their names in capitals.
def __getattr__(name: str) -> np.dtype[np.void]: ...
def instruction_sets() -> list[str]: ...
def pack_mesh(
    vertices: _Floats,
    faces: _Words,
    normals: _Floats | None,
    uvs: _Floats | None,
    transform: NDArray[np.float64],
    part: int,
    first_row: int,
    rows_per_triangle: int,
    triangles: _Records,
    details: _Records,
    /,
) -> None: ...
def pack_image(
    pixels: NDArray[np.uint8], kind: int, weights: _Words | None, threads: int, /
) -> _Words: ...
def splat_tree(balls: _Floats, threads: int, /) -> tuple[int, _Records, _Words]: ...
def develop(
    light_table: _Words,
    positions: _Floats,
    response: _Records,
    radiance: _Floats,
    isa: str,
    threads: int,
    /,
) -> NDArray[np.uint8]: ...

class CpuGeometry:
    def __init__(
        self, triangles: _Records, details: _Records, rows: _Records, isa: str, threads: int, /
    ) -> None: ...

class CpuScene:
    def __init__(
        self,
        geometries: Sequence[CpuGeometry],
        placements: _Records,
        parts: _Records,
        materials: _Records,
        images: Sequence[_Words],
        lights: _Records,
        environment: _Records,
        outline: _Records,
        light_table: _Words | None,
        lightmap: _Words | None,
        splats: _Words | None,
        threads: int,
        /,
    ) -> None: ...

class LightMeasurer:
    def __init__(self, scene: CpuScene, isa: str, threads: int, /) -> None: ...
    def shorten(self, segments: _Floats, /) -> None: ...
    def survey(self, receivers: _Floats, /) -> _Floats: ...
    def place_texels(self, charts: _Words, runs: NDArray[np.uint64], count: int, /) -> _Floats: ...
    def shine(
        self, emitters: _Words, number: int, receivers: _Floats, draw: float, /
    ) -> _Floats: ...
    def gather(
        self,
        receivers: _Floats,
        rays: _Words,
        seed: int,
        far: float,
        charts: _Words,
        texel_sites: _Words,
        site_texels: _Words,
        /,
    ) -> _Floats: ...
    def resolve(
        self,
        sites: tuple[
            _Floats, _Floats, NDArray[np.int32], NDArray[np.int32], _Floats, NDArray[np.bool_]
        ],
        coarse: tuple[_Words, _Floats, _Words],
        emitters: _Words,
        side_lights: NDArray[np.uint64],
        runs: NDArray[np.uint64],
        lightmap: _Words,
        /,
    ) -> None: ...

class Cancellation:
    requested: bool

class CpuPool:
    def __init__(self, scenes: Sequence[CpuScene | None], isa: str, threads: int, /) -> None: ...
    def render(
        self,
        worlds: WorldArrays,
        world: _Words,
        poses: NDArray[np.float64],
        previous: NDArray[np.float64] | None,
        focals: _Floats,
        lens: _Records,
        lens_rays: _Records | None,
        timing: tuple[float, float, float, int],
        width: int,
        height: int,
        quality: int,
        antialias: int,
        paths: _Records,
        seeds: _Words | None,
        response: _Records,
        outputs: Mapping[str, NDArray[np.generic]],
        far: float,
        cancellation: Cancellation,
        /,
    ) -> None: ...
    def raycast(
        self,
        worlds: WorldArrays,
        world: _Words,
        origins: _Floats,
        directions: _Floats,
        limits: _Floats,
        outputs: Mapping[str, NDArray[np.generic]],
        front: NDArray[np.bool_],
        /,
    ) -> None: ...
    def clearance(
        self, worlds: WorldArrays, world: _Words, points: _Floats, limits: _Floats, /
    ) -> _Floats: ...
    def nearest(
        self, worlds: WorldArrays, world: _Words, points: _Floats, limits: _Floats, /
    ) -> tuple[_Floats, _Floats]: ...
    def sweep(
        self, worlds: WorldArrays, world: _Words, points: _Floats, ways: _Floats, radii: _Floats, /
    ) -> _Floats: ...
