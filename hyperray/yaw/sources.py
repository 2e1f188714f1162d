"""What a command line names as the origin of pairs: scenes, panoramas, or a dataset."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, Unpack

from hyperray.core.errors import InputError, SceneError
from hyperray.render.light_options import ResponseLike
from hyperray.scene.listing import list_scenes
from hyperray.scene.outdoors import DomeLike, SunLike
from hyperray.yaw.pairs import PairSource, Sampling, ScenePairs, Track
from hyperray.yaw.panoramas import PanoramaPairs, is_photograph, list_panoramas
from hyperray.yaw.recordings import is_recording
from hyperray.yaw.stored import StoredPairs, is_pair_dataset


class Machine(TypedDict, total=False):
    backend: str
    gpu: int | None
    threads: int | None


class SceneOptions(Machine, total=False):
    quality: str
    samples: int
    bounces: int
    denoise: bool
    response: ResponseLike
    dome: DomeLike
    sun: SunLike
    tensors: bool
    track: Track


@dataclass(frozen=True)
class Origin:
    kind: str  # "scenes", "panoramas" or "dataset"
    names: list[str]  # of the scenes or panoramas
    folder: str = ""  # of a dataset

    @classmethod
    def of(cls, sources: Sequence[str]) -> "Origin":
        kinds = {_kind(source): source for source in sources}
        if len(kinds) > 1 or ("dataset" in kinds and len(sources) > 1):
            found = ", ".join(f"{source} ({kind})" for kind, source in kinds.items())
            raise InputError(f"name scenes, panoramas or one dataset, not a mix such as {found}")
        if "dataset" in kinds:
            return cls("dataset", StoredPairs(sources[0]).names, sources[0])
        if "panoramas" in kinds:
            return cls("panoramas", list_panoramas(sources))
        return cls("scenes", list_scenes(sources))

    def open(
        self,
        chosen: Iterable[int],
        sampling: Sampling,
        *,
        seed: int,
        scenes_per_batch: int = 8,
        **options: Unpack[SceneOptions],
    ) -> PairSource:
        """Pairs from the `chosen` of `names`. The options are those of ScenePairs."""
        if self.kind == "dataset":
            stored = StoredPairs(
                self.folder,
                sampling.augmentation,
                scenes=chosen,
                seed=seed,
                scenes_per_batch=scenes_per_batch,
            )
            if stored.sampling.size != sampling.size:
                raise InputError(
                    f"{self.folder} has images of {stored.sampling.size} pixels a side, "
                    f"but the model takes {sampling.size}"
                )
            return stored
        names = [self.names[index] for index in chosen]
        if self.kind == "panoramas":
            return PanoramaPairs(names, sampling, seed=seed, scenes_per_batch=scenes_per_batch)
        return ScenePairs(names, sampling, seed=seed, scenes_per_batch=scenes_per_batch, **options)


def _kind(source: str) -> str:
    path = Path(source)
    if not path.is_dir():
        _refuse_lookalike(path)
        return "panoramas" if is_photograph(path) else "scenes"
    if is_pair_dataset(path):
        return "dataset"
    try:
        list_scenes(source)  # a folder of scenes may hold their textures too
    except SceneError:
        _refuse_lookalike(path)
        if any(map(is_photograph, path.iterdir())):
            return "panoramas"
        raise
    return "scenes"


def _refuse_lookalike(path: Path) -> None:
    if path.suffix.lower() in (".h5", ".tar") or (path / "config.json").is_file():
        raise InputError(
            f"{path} is a run or a checkpoint, not a source of pairs; "
            f"to measure it, use `hyperray yaw eval --model {path}`"
        )
    if is_recording(path):
        raise InputError(f"{path} is a recorded folder, which only `eval` and `overlay` take")
    if path.suffix.lower() in (".hdr", ".exr"):
        raise InputError(f"{path} is not read; use a tone-mapped JPEG or PNG of the panorama")
