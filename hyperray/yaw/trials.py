"""The pairs that an evaluation scores, from each kind of source."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError
from hyperray.core.streams import random_stream
from hyperray.yaw.augmentation import augmented
from hyperray.yaw.confidence import featureless
from hyperray.yaw.labels import label_of_rotation
from hyperray.yaw.pairs import Pairs, Sampling
from hyperray.yaw.recordings import MAX_DRIFT, Recording
from hyperray.yaw.sources import Origin, SceneOptions
from hyperray.yaw.stored import StoredPairs

DEFAULT_PAIRS = 512

_AT_ONCE = 32


class Trial(NamedTuple):
    facts: dict[str, object]  # for the report: "kind", and what is particular to it
    names: list[str]
    pairs: int
    sampling: Sampling
    batches: Iterator[Pairs]  # their `scene` indexes `names`


def drawn(
    origin: Origin,
    chosen: range,
    sampling: Sampling,
    each: int | None,
    seed: int,
    **rendering: Unpack[SceneOptions],
) -> Trial:
    """`each` fresh pairs of every scene or panorama, with one open at a time."""
    count = each or DEFAULT_PAIRS

    def batches() -> Iterator[Pairs]:
        for place, index in enumerate(chosen):
            with origin.open([index], sampling, seed=seed, **rendering) as source:
                for start in range(0, count, _AT_ONCE):
                    pairs = source.batch(index * 2**32 + start, min(_AT_ONCE, count - start))
                    yield pairs._replace(scene=pairs.scene + place)

    names = [origin.names[index] for index in chosen]
    return Trial({"kind": origin.kind}, names, count * len(names), sampling, batches())


def stored(folder: str, chosen: range, asked: Sampling, each: int | None, seed: int) -> Trial:
    """A dataset's pairs as they are, or the first `each` of every scene's."""
    source = StoredPairs(folder, scenes=chosen)
    counts = [min(each or count, count) for count in source.counts.tolist()]

    def batches() -> Iterator[Pairs]:
        for scene, count in enumerate(counts):
            starts = range(0, count, _AT_ONCE)
            for start, pairs in zip(starts, source.batches(_AT_ONCE, scene), strict=False):
                yield Pairs._make(part[: count - start] for part in pairs)

    sampling = dataclasses.replace(source.sampling, augmentation=asked.augmentation)
    degraded = _degraded(batches(), sampling, seed)
    return Trial({"kind": "dataset"}, source.names, sum(counts), sampling, degraded)


def recorded(
    recordings: Sequence[Recording],
    asked: Sampling,
    anchor: int | None,
    each: int | None,
    seed: int,
) -> Trial:
    """Every pair that is fit to score, or a random `each` of every recording's."""
    scored: list[NDArray[np.intp]] = []
    for recording in recordings:
        found = recording.scored_pairs(anchor, asked.max_angle)
        if each and each < len(found):
            found = random_stream(seed, "yaw recorded pairs").choice(found, each, replace=False)
        scored.append(found)
    if not any(map(len, scored)):
        raise InputError(
            f"no two frames of {', '.join(str(r.folder) for r in recordings)} are within "
            f"{MAX_DRIFT:g} m, and turned by at least 1° and at most {asked.max_angle:g}° an axis"
        )

    blank: list[str] = []  # it fills as the frames are read

    def batches() -> Iterator[Pairs]:
        for index, (recording, frames) in enumerate(zip(recordings, scored, strict=True)):
            squares = recording.squares(asked.size)
            for frame in np.unique(frames):
                if featureless(squares[frame, None])[0]:
                    blank.append(str(recording.images[frame]))
            for start in range(0, len(frames), _AT_ONCE):
                a, b = frames[start : start + _AT_ONCE].T
                fov = np.full(len(a), recording.fov, np.float32)
                labels = label_of_rotation(recording.rotations(a, b), fov).astype(np.float32)
                yield Pairs(squares[a], squares[b], labels, fov, np.full(len(a), index))

    count = sum(len(recording.images) for recording in recordings)
    facts = {"kind": "recordings", "frames": count, "featureless_frames": blank}
    names = [str(recording.folder) for recording in recordings]
    return Trial(facts, names, sum(map(len, scored)), asked, _degraded(batches(), asked, seed))


def _degraded(batches: Iterator[Pairs], sampling: Sampling, seed: int) -> Iterator[Pairs]:
    for number, pairs in enumerate(batches):
        stream = random_stream(seed, "yaw evaluation", number)
        images = augmented(np.concatenate([pairs.a, pairs.b]), sampling.augmentation, stream)
        yield pairs._replace(a=images[: len(pairs.a)], b=images[len(pairs.a) :])
