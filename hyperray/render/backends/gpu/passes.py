"""Splits a launch into passes that fit any device, and lays out each one's output."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray._render import QUALITY_BAKED, QUALITY_LIGHTS, QUALITY_PATHS, SUM_WORDS
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.budget import RayDemand, most_links, photo_run, rays_per_pixel
from hyperray.render.backends.gpu.inputs import PassInputs, PhotoRun
from hyperray.render.backends.gpu.session import Bytes, Grid, Lane, Session, as_bytes, round_up
from hyperray.render.backends.protocol import HostWorlds, Launch, Targets
from hyperray.render.outputs import COLOR_OUTPUTS, FLOW_OUTPUTS, OUTPUTS

# WebGPU promises 128 MiB to a binding, and every API 65,535 workgroups along an axis.
MAX_PASS_BYTES = 64 << 20
MAX_PASS_CAMERAS = 65_535
# Of a pass of `photo` that leaves its sums to the next.
MAX_SUM_PIXELS = 1 << 19
SUM_BYTES = 4 * SUM_WORDS


@dataclass(frozen=True)
class Pass:
    """Whole cameras, or some rows of one: either way, one run of each output array."""

    launch: Launch
    lens_rays: int  # the address of the lens's table
    targets: Targets
    pixel_bytes: dict[str, int]  # of the outputs that go to the host
    first_camera: int
    first_row: int
    grid: Grid
    run: PhotoRun | None = None  # only the last run of its pixels has targets
    has_splats: bool = False

    def start(self, lane: Lane, scene_addresses: NDArray[np.uint64]) -> None:
        chosen = slice(self.first_camera, self.first_camera + self.grid.cameras)
        inputs = PassInputs(self.launch, chosen, scene_addresses, self._is_general(), self.run)
        places, output_bytes = self._output_places()
        address, output_address = lane.reserve(inputs.size, output_bytes)
        fields = self.fields({name: output_address + run.start for name, run in places.items()})
        lane.start(inputs.at(address, self.lens_rays, fields), self.kernel, self.grid, output_bytes)

    @property
    def kernel(self) -> str:
        if self.has_splats:
            return "scan_photo" if self.run else f"scan_{self._plain_kernel()}"
        if self.run:
            return "photo"
        return "general_" * self._is_general() + self._plain_kernel()

    def fields(self, hosted: dict[str, int]) -> dict[str, int]:
        """Its part of the LaunchRecord, given the addresses of the outputs that go to the host."""
        return {"first_row": self.first_row, "rows": self.grid.rows} | {
            name: target.address + self._target_run(name).start
            if isinstance(target, DeviceView)
            else hosted[name]
            for name, target in self.targets.items()
        }

    def deliver(self, output: Bytes) -> None:
        for name, place in self._output_places()[0].items():
            as_bytes(np.asarray(self.targets[name]))[self._target_run(name)] = output[place]

    def _is_general(self) -> bool:
        launch, worlds = self.launch, self.launch.cameras.worlds
        if isinstance(worlds, HostWorlds):
            varies = worlds.movers is not None or worlds.appearances is not None
        else:
            varies = bool(worlds.objects or worlds.appearance)
        return (
            self.run is not None
            or self.has_splats
            or launch.camera.fov is None
            or not FLOW_OUTPUTS.isdisjoint(self.targets)
            or bool(launch.shutter.exposure or launch.shutter.readout)
            or varies
        )

    def _plain_kernel(self) -> str:
        if COLOR_OUTPUTS.isdisjoint(self.targets):
            return "geometry"
        if self.launch.quality & QUALITY_BAKED:
            return "baked"
        return "lit" if self.launch.quality & QUALITY_LIGHTS else "unlit"

    def _output_places(self) -> tuple[dict[str, slice], int]:
        places, end = {}, 0
        for name, size in self.pixel_bytes.items():
            places[name] = slice(end, end + size * math.prod(self.grid))
            end = round_up(places[name].stop, 16)
        return places, end

    def _target_run(self, name: str) -> slice:
        size = OUTPUTS[name].pixel_bytes
        first = (self.first_camera * self.launch.camera.height + self.first_row) * self.grid.columns
        return slice(size * first, size * (first + math.prod(self.grid)))


def split_launch(
    launch: Launch, lens_rays: int, sums: int, targets: Targets, session: Session, demand: RayDemand
) -> Iterator[Pass]:
    """`sums` is the address of room for those of MAX_SUM_PIXELS, or of all the launch's pixels."""
    colors = {name: target for name, target in targets.items() if name in COLOR_OUTPUTS}
    is_photo = bool(colors and launch.quality & QUALITY_PATHS)
    # No kernel has both colour and flow, and those of `photo` and of scans have only colour.
    is_apart = is_photo or demand.has_splats or not FLOW_OUTPUTS.isdisjoint(targets)
    if 0 < len(colors) < len(targets) and is_apart:
        others = {name: target for name, target in targets.items() if name not in colors}
        yield from split_launch(launch, lens_rays, sums, others, session, demand)
        targets = colors

    pixel_bytes = {
        name: OUTPUTS[name].pixel_bytes
        for name, target in targets.items()
        if not isinstance(target, DeviceView)
    }
    pixels = MAX_PASS_BYTES // (sum(pixel_bytes.values()) or 1)
    if not is_photo:
        pixels = min(pixels, session.max_rays // rays_per_pixel(launch, targets, demand))
        for block in _blocks(launch, pixels):
            yield Pass(launch, lens_rays, targets, pixel_bytes, *block, None, demand.has_splats)
        return

    samples, (step, rays) = launch.paths.samples, photo_run(launch, demand, session)
    pixels = min(pixels, session.max_rays // rays, MAX_SUM_PIXELS if step < samples else pixels)
    for block in _blocks(launch, pixels):
        for first in range(0, samples, step):
            run = PhotoRun(first, min(first + step, samples), demand.has_glass, sums)
            written, sizes = (targets, pixel_bytes) if run.end_sample == samples else ({}, {})
            yield Pass(launch, lens_rays, written, sizes, *block, run, demand.has_splats)


def _blocks(launch: Launch, pixels: int) -> Iterator[tuple[int, int, Grid]]:
    """The first camera, first row and grid of each. One has a row, or else at most `pixels`."""
    most_cameras, worlds = MAX_PASS_CAMERAS, launch.cameras.worlds
    movers = worlds.movers if isinstance(worlds, HostWorlds) else None
    if movers and movers.transforms.nbytes > MAX_PASS_BYTES:
        world_bytes = movers.transforms[..., : most_links(launch)].nbytes
        most_cameras = min(most_cameras, max(MAX_PASS_BYTES // world_bytes, 1))
    count, width, height = len(launch.poses), launch.camera.width, launch.camera.height
    rows = min(max(pixels // width, 1), height)
    cameras = min(max(pixels // (width * height), 1), most_cameras)
    for first_camera in range(0, count, cameras):
        for first_row in range(0, height, rows):
            grid = Grid(width, min(rows, height - first_row), min(cameras, count - first_camera))
            yield first_camera, first_row, grid
