"""What one pass uploads: its records, and the tables of its cameras and their worlds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.records import (
    CAMERA_RECORD,
    GENERAL_RECORD,
    LAUNCH_RECORD,
    MOVER_RECORD,
)
from hyperray.render.backends.gpu.session import Bytes, as_bytes, round_up
from hyperray.render.backends.protocol import Launch, Movers

Tables = dict[str, NDArray[Any]]


class PassInputs:
    """One block of `size` bytes, which begins with the LaunchRecord."""

    def __init__(
        self, launch: Launch, chosen: slice, scene_addresses: NDArray[np.uint64], general: bool
    ) -> None:
        self._launch, self._first_camera = launch, chosen.start
        world = launch.world[chosen]
        cameras = np.zeros(len(world), CAMERA_RECORD)
        cameras["scene"] = scene_addresses[launch.worlds.scene_index[world]]
        cameras["focal"] = launch.focals[chosen]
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
            if launch.worlds.appearances is not None:
                tables["appearances"] = launch.worlds.appearances.take(seen)
            if launch.worlds.movers is not None:
                tables |= _mover_tables(launch.worlds.movers, seen, scene_addresses)

        self._tables, self._offsets, self.size = tables, {}, 0
        for name, table in tables.items():
            self._offsets[name] = self.size
            self.size += round_up(table.nbytes, 16)

    def at(self, address: int, lens_rays: int, fields: Mapping[str, int]) -> Bytes:
        """The block as it must be at `address`, with these further fields in its LaunchRecord."""
        launch, tables = self._launch, self._tables
        places = {name: address + offset for name, offset in self._offsets.items()}
        own = {
            "address": address,
            "poses": self._pose_table("poses", launch.poses, places),
            "width": launch.camera.width,
            "height": launch.camera.height,
            "quality": launch.quality,
            "antialias": launch.antialias,
        }
        _fill(tables["launch"], {**places, **own, **fields})
        if "general" in tables:
            _fill(tables["general"], places | self._general_fields(lens_rays, places))
        block = np.zeros(self.size, np.uint8)
        for name, offset in self._offsets.items():
            block[offset : offset + tables[name].nbytes] = as_bytes(tables[name])
        return block

    def _general_fields(self, lens_rays: int, places: Mapping[str, int]) -> dict[str, Any]:
        launch = self._launch
        shape = self._tables["transforms"].shape if "transforms" in self._tables else (0, 0, 0)
        return {
            "lens": launch.lens.record[0],
            "lens_rays": lens_rays,
            "previous": self._pose_table("previous", launch.previous, places),
            "exposure": launch.shutter.exposure,
            "readout": launch.shutter.readout,
            "samples": launch.shutter.samples,
            "frame_end": launch.frame_end,
            **dict(zip(("moments", "rows", "mover_count"), shape, strict=True)),
        }

    def _pose_table(self, name: str, poses: object, places: Mapping[str, int]) -> tuple[int, ...]:
        if isinstance(poses, DeviceView):
            size, (down, across) = poses.dtype.itemsize, poses.strides
            address = poses.address + size * down * self._first_camera
        elif name in places:
            address, size, down, across = places[name], self._tables[name].itemsize, 7, 1
        else:
            address = size = down = across = 0
        return address, size // 4 * down, size // 4 * across, size == 8, 0


def _fill(record: NDArray[np.void], fields: Mapping[str, Any]) -> None:
    """Fields that are not given are 0."""
    record[0] = tuple(fields.get(name, 0) for name in record.dtype.names or ())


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
