"""What one pass uploads: its records, and the tables of its cameras and their worlds."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray._render import (
    CAMERA_RECORD,
    GENERAL_RECORD,
    LAUNCH_RECORD,
    MOVER_RECORD,
    PHOTO_RECORD,
)
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.session import Bytes, as_bytes, round_up
from hyperray.render.backends.protocol import HostCameras, Launch, Movers

Tables = dict[str, NDArray[np.generic]]
Uploaded = Mapping[str, tuple[int, int]]  # each table's address, and the size of its items


class PhotoRun(NamedTuple):
    """The fields of a PhotoRecord that its launch does not give."""

    first_sample: int
    end_sample: int
    has_glass: bool
    sums: int


class PassInputs:
    """One block of `size` bytes, which begins with the LaunchRecord."""

    def __init__(
        self,
        launch: Launch,
        chosen: slice,
        scene_addresses: NDArray[np.uint64],
        general: bool,
        run: PhotoRun | None,
    ) -> None:
        self._launch, self._first_camera, self._run = launch, chosen.start, run
        assert isinstance(launch.cameras, HostCameras)
        worlds, focals = launch.cameras
        world = worlds.world[chosen]
        cameras = np.zeros(len(world), CAMERA_RECORD)
        cameras["scene"] = scene_addresses[worlds.scene_index[world]]
        cameras["focal"] = focals[chosen]
        tables: Tables = {"launch": np.zeros(1, LAUNCH_RECORD), "cameras": cameras}
        # Only motion needs the digits that float32 drops.
        precision = np.float64 if general and launch.previous is not None else np.float32
        if isinstance(launch.poses, np.ndarray):
            tables["poses"] = launch.poses[chosen].astype(precision, copy=False)
        if general:
            tables["general"] = np.zeros(1, GENERAL_RECORD)
            if isinstance(launch.previous, np.ndarray):
                tables["previous"] = launch.previous[chosen]
            seen, cameras["world"] = np.unique(world, return_inverse=True)
            if worlds.appearances is not None:
                tables["appearances"] = worlds.appearances.take(seen)
            if worlds.movers is not None:
                tables |= _mover_tables(worlds.movers, seen, scene_addresses)
        if run:
            tables["photo"] = np.zeros(1, PHOTO_RECORD)
            if isinstance(launch.paths.seeds, np.ndarray):
                tables["seeds"] = launch.paths.seeds[chosen]

        self._tables, self._offsets, self.size = tables, {}, 0
        for name, table in tables.items():
            self._offsets[name] = self.size
            self.size += round_up(table.nbytes, 16)

    def at(self, address: int, lens_rays: int, fields: Mapping[str, int]) -> Bytes:
        """The block as it must be at `address`, with these further fields in its LaunchRecord."""
        launch, first, tables = self._launch, self._first_camera, self._tables
        places = {name: address + offset for name, offset in self._offsets.items()}
        uploaded = {name: (places[name], table.itemsize) for name, table in tables.items()}
        own = {**places, "address": address, **launch_fields(launch, first, uploaded), **fields}
        tables["launch"] = record_of(LAUNCH_RECORD, own)
        if "general" in tables:
            shape = tables["transforms"].shape if "transforms" in tables else (0, 0, 0)
            counts = dict(zip(("moments", "rows", "mover_count"), shape, strict=True))
            general = places | counts | general_fields(launch, first, uploaded, lens_rays)
            tables["general"] = record_of(GENERAL_RECORD, general)
        if self._run:
            photo = photo_fields(launch, first, self._run, places.get("seeds", 0))
            tables["photo"] = record_of(PHOTO_RECORD, photo)
        block = np.zeros(self.size, np.uint8)
        for name, offset in self._offsets.items():
            block[offset : offset + tables[name].nbytes] = as_bytes(tables[name])
        return block


def launch_fields(launch: Launch, first_camera: int, uploaded: Uploaded) -> dict[str, object]:
    return {
        "poses": _pose_table(launch.poses, first_camera, uploaded.get("poses")),
        "width": launch.camera.width,
        "height": launch.camera.height,
        "quality": launch.quality,
        "antialias": launch.antialias,
        "response": launch.response._record[0],
    }


def photo_fields(
    launch: Launch, first_camera: int, run: PhotoRun, uploaded_seeds: int = 0
) -> dict[str, object]:
    seeds, address, step = launch.paths.seeds, uploaded_seeds, 4
    if isinstance(seeds, DeviceView):  # of a 64-bit seed, the kernel reads the low word
        step = seeds.strides[0] * seeds.dtype.itemsize
        address = seeds.address + step * first_camera
    return run._asdict() | {
        "paths": launch.paths.record[0],
        "seeds": address,
        "seed_words": step // 4,
    }


def general_fields(
    launch: Launch, first_camera: int, uploaded: Uploaded, lens_rays: int
) -> dict[str, object]:
    return {
        "lens": launch.lens.record[0],
        "lens_rays": lens_rays,
        "previous": _pose_table(launch.previous, first_camera, uploaded.get("previous")),
        "exposure": launch.shutter.exposure,
        "readout": launch.shutter.readout,
        "samples": launch.shutter.samples,
        "frame_end": launch.frame_end,
    }


def _pose_table(
    poses: object, first_camera: int, uploaded: tuple[int, int] | None
) -> tuple[int, ...]:
    if isinstance(poses, DeviceView):
        size, (down, across) = poses.dtype.itemsize, poses.strides
        address = poses.address + size * down * first_camera
    elif uploaded:
        (address, size), down, across = uploaded, 7, 1
    else:
        address = size = down = across = 0
    return address, size // 4 * down, size // 4 * across, size == 8, 0


def record_of(dtype: np.dtype[np.void], fields: Mapping[str, object]) -> NDArray[np.void]:
    """An array of one record. Fields that are not given are 0."""
    record = np.empty(1, dtype)
    record[0] = tuple(fields.get(name, 0) for name in dtype.names or ())
    return record


def _mover_tables(
    movers: Movers, worlds: NDArray[np.uint32], scene_addresses: NDArray[np.uint64]
) -> Tables:
    """Of just these worlds, in this order."""
    firsts = movers.starts[worlds].astype(np.intp)
    counts = movers.starts[worlds + 1] - firsts
    starts = np.concatenate([[0], counts.cumsum()])
    if not starts[-1]:
        return {}
    links = np.arange(starts[-1]) + (firsts - starts[:-1]).repeat(counts)
    source, records = movers.records.take(links), np.empty(len(links), MOVER_RECORD)
    records["scene"] = scene_addresses[source["scene"]]
    for name in ("instance", "class_id", "color"):
        records[name] = source[name]
    return {
        "mover_starts": starts.astype(np.uint32),
        "movers": records,
        "transforms": movers.transforms.take(links, axis=2),
    }
