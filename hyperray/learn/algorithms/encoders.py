"""The first layers of a network: each turns entries of an observation into a vector."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from hyperray.core.errors import InputError
from hyperray.learn.environments.layout import Entry
from hyperray.learn.settings import Settings
from hyperray.policy import build
from hyperray.policy.checkpoint import Checkpoint

# A value that hardly varied so far must not be blown up once it does.
_SMALLEST_SPREAD, _CONSTANT = 0.01, 1e-9
_TINY = 1e-6
_GRID = 8  # cells along a side, at most: matching costs its fourth power
_SHARPNESS, _REACH = 20.0, 2.0  # a match's logit is sharpness · cosine − (cells moved / reach)² / 2


class Standardize(nn.Module):
    """(x − mean)·precision, from the moments of all that `fit` has seen. At first, the identity."""

    mean: Tensor
    precision: Tensor
    sums: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("precision", torch.ones(size))
        self.register_buffer("sums", torch.zeros(3, size, dtype=torch.float64))

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean) * self.precision

    def fit(self, values: Tensor) -> None:
        rows = values.reshape(-1, len(self.mean)).double()
        count, mean, squares = self.sums
        its_mean = rows.mean(0)
        shift, share = its_mean - mean, len(rows) / (count + len(rows))
        squares += (rows - its_mean).square_().sum(0) + shift.square() * count * share
        mean += shift * share
        count += len(rows)
        self.mean.copy_(mean)
        spread = (squares / count).sqrt()
        self.precision.copy_(torch.where(spread > _CONSTANT, 1 / spread.clamp(_SMALLEST_SPREAD), 1))


class VectorEncoder(nn.Module):
    def __init__(self, name: str, entry: Entry) -> None:
        super().__init__()
        self.entries, self.width = {name: entry}, math.prod(entry.shape)
        self._name, self._axes = name, len(entry.shape)
        self.standardize = Standardize(self.width)

    def forward(self, observation: Mapping[str, Tensor]) -> Tensor:
        return self.standardize.forward(observation[self._name].flatten(-self._axes))

    def fit(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Returns the factor and the offset that turn the new outputs into the old."""
        standardize = self.standardize
        mean, precision = standardize.mean.clone(), standardize.precision.clone()
        standardize.fit(observation[self._name])
        return precision / standardize.precision, (standardize.mean - mean) * precision

    def preparation(self, name: str) -> list[Checkpoint]:
        return [build.flatten()] if self._axes > 1 else []

    def layers(self) -> list[Checkpoint]:
        return [build.standardize(self.standardize.mean, self.standardize.precision)]


class ImageEncoder(nn.Module):
    """Images of one size, joined along their channels; 3×3 convolutions of stride 2; dense."""

    def __init__(self, entries: Mapping[str, Entry], settings: Settings) -> None:
        super().__init__()
        self.entries, self.width = dict(entries), settings.image_features
        self._length = math.sqrt(self.width)
        sizes = {name: entry.size or () for name, entry in entries.items()}
        height, width, _ = next(iter(sizes.values()))
        channels = sum(entry.frames * sizes[name][2] for name, entry in entries.items())
        self.convolutions = nn.ModuleList()
        for outputs in settings.channels:
            self.convolutions.append(convolution := nn.Conv2d(channels, outputs, 3, 2, 1))
            nn.init.kaiming_uniform_(convolution.weight, nonlinearity="relu")
            height, width, channels = (height + 1) // 2, (width + 1) // 2, outputs
        self.dense = nn.Linear(height * width * channels, self.width)
        nn.init.kaiming_uniform_(self.dense.weight, nonlinearity="relu")

    def forward(self, observation: Mapping[str, Tensor]) -> Tensor:
        parts = [_pixels(observation[name], entry) for name, entry in self.entries.items()]
        # Channels stay last in memory, which is the CPU's quickest layout.
        values = (torch.cat(parts, -1) if len(parts) > 1 else parts[0]).permute(0, 3, 1, 2)
        for convolution in self.convolutions:
            values = convolution(values).relu_()
        values = values.permute(0, 2, 3, 1).reshape(*_lead(observation, self.entries), -1)
        # Left unbounded, the features grow within a few updates until they saturate a GRU.
        return functional.normalize(self.dense(values).relu_(), dim=-1, eps=_TINY) * self._length

    def preparation(self, name: str) -> list[Checkpoint]:
        return _pixel_layers(self.entries[name])

    def layers(self) -> list[Checkpoint]:
        convolutions = [
            build.conv2d(layer.weight, layer.bias, "RELU", stride=2, padding=1)
            for layer in self.convolutions
        ]
        dense = build.dense(self.dense.weight, self.dense.bias, "RELU")
        unit = build.layer("unit_length", {"epsilon": _TINY})
        return [*convolutions, build.flatten(), dense, unit, build.scale(self._length)]


class MatchingEncoder(nn.Module):
    """Finds where each cell of the second image lies in the first, and reads those shifts.

    Both pass through the same convolutions. Joined channels learn a relative pose far more slowly.
    """

    places: Tensor
    prior: Tensor
    waves: Tensor

    def __init__(self, entries: Mapping[str, Entry], settings: Settings) -> None:
        super().__init__()
        self.entries, self.width = dict(entries), settings.image_features
        first, *others = entries.values()
        if [entry.shape for entry in others] != [first.shape]:
            shapes = ", ".join(f"{name} {entry.shape}" for name, entry in entries.items())
            raise InputError(
                f"matching takes two images of one shape, not {shapes}; set matching=false"
            )
        height, width, channels = first.size or ()
        sides = (height + 1) // 2, (width + 1) // 2
        self._pool = [math.ceil(side / _GRID) for side in sides]
        rows, columns = (side // pool for side, pool in zip(sides, self._pool, strict=True))
        self.convolutions, channels = nn.ModuleList(), first.frames * channels
        for outputs in settings.channels:
            convolution = nn.Conv2d(channels, outputs, 3, 1 if self.convolutions else 2, 1)
            nn.init.kaiming_uniform_(convolution.weight, nonlinearity="relu")
            self.convolutions.append(convolution)
            channels = outputs
        self.dense = nn.Linear(2 * rows * columns, self.width)
        places = torch.cartesian_prod(torch.arange(rows), torch.arange(columns)).flip(1).float()
        prior = (places[:, None] - places).square().sum(-1) / (-2 * _REACH**2)
        self.register_buffer("places", places, persistent=False)
        self.register_buffer("prior", prior, persistent=False)
        self.register_buffer("waves", torch.kron(_waves(rows), _waves(columns)), persistent=False)

    def forward(self, observation: Mapping[str, Tensor]) -> Tensor:
        parts = [_pixels(observation[name], entry) for name, entry in self.entries.items()]
        first, *others = self.convolutions
        values = first(torch.cat(parts).permute(0, 3, 1, 2)).relu_()
        values = functional.avg_pool2d(values, self._pool)
        for convolution in others:
            values = (
                convolution(values) if convolution is others[-1] else convolution(values).relu_()
            )
        cells = values.permute(0, 2, 3, 1).flatten(1, 2)
        cells = cells * cells.square().sum(-1, keepdim=True).clamp(_TINY**2).rsqrt()
        searched, sought = cells.chunk(2)
        matches = torch.baddbmm(self.prior, sought, searched.mT, alpha=_SHARPNESS).softmax(-1)
        shifts = self.waves @ (matches @ self.places - self.places)
        return functional.relu(self.dense(shifts.reshape(*_lead(observation, self.entries), -1)))

    def preparation(self, name: str) -> list[Checkpoint]:
        first, *others = self.convolutions
        layers = [
            *_pixel_layers(self.entries[name]),
            build.conv2d(first.weight, first.bias, "RELU", stride=2, padding=1),
            build.pool("average", self._pool),
        ]
        for layer in others:
            activation = "IDENTITY" if layer is others[-1] else "RELU"
            layers.append(build.conv2d(layer.weight, layer.bias, activation, padding=1))
        return [*layers, build.layer("unit_length", {"epsilon": _TINY})]

    def layers(self) -> list[Checkpoint]:
        places, count = self.places, len(self.places)
        # Magnified this much, one cell alone stays in view, so each vote is one pair's product.
        homographies = places.new_tensor([_GRID, _GRID, 1]).diag().repeat(count, count, 1, 1)
        homographies[..., :2, 2] = places - _GRID * places[:, None]
        weights = (self.waves.T @ self.dense.weight.view(-1, count, 2)).flatten(1)
        return [
            build.layer("homography_vote", {"homographies": homographies.flatten(0, 1)}),
            build.scale(_SHARPNESS, self.prior.flatten()),
            build.layer("reshape", shape=(count, count)),
            build.layer("softmax"),
            build.dense(places.T),
            build.flatten(),
            build.scale(1, -places.flatten()),
            build.dense(weights, self.dense.bias, "RELU"),
        ]


Encoder = VectorEncoder | ImageEncoder | MatchingEncoder


def make_encoders(entries: Mapping[str, Entry], settings: Settings) -> list[Encoder]:
    by_size: dict[tuple[int, ...], dict[str, Entry]] = {}
    for name, entry in entries.items():
        if entry.size:
            by_size.setdefault(entry.size[:2], {})[name] = entry
    kind = MatchingEncoder if settings.matching else ImageEncoder
    images = [kind(group, settings) for group in by_size.values()]
    return [*images, *(VectorEncoder(name, e) for name, e in entries.items() if not e.size)]


def _waves(count: int) -> Tensor:
    """A cosine basis that damps quick waves: true shifts vary smoothly, unlike mismatches."""
    order = torch.arange(count)[:, None]
    waves = torch.cos(order * (torch.arange(count) + 0.5) * math.pi / count)
    return functional.normalize(waves) / (1 + order)


def _lead(observation: Mapping[str, Tensor], entries: Mapping[str, Entry]) -> torch.Size:
    name, entry = next(iter(entries.items()))
    return observation[name].shape[: -len(entry.shape)]


def _pixels(image: Tensor, entry: Entry) -> Tensor:
    """Scaled, as (N, height, width, the channels of all frames)."""
    image = image.reshape(-1, entry.frames, *entry.size or ()).permute(0, 2, 3, 1, 4).flatten(3)
    image = image.float() if entry.dtype == "uint8" else image.clamp(entry.low, entry.high)
    factor, offset = _scaling(entry)
    return image.mul_(factor).add_(offset)


def _pixel_layers(entry: Entry) -> list[Checkpoint]:
    height, width, channels = entry.size or ()
    layers = []
    if entry.frames > 1:
        layers.append(build.layer("reshape", shape=(entry.frames, height, width, channels)))
        layers.append(build.layer("transpose", axes=(1, 2, 0, 3)))
    if entry.shape != entry.size:
        layers.append(build.layer("reshape", shape=(height, width, entry.frames * channels)))
    if entry.dtype != "uint8":
        layers.append(build.clip(entry.low, entry.high))
    return [*layers, build.scale(*_scaling(entry))]


def _scaling(entry: Entry) -> tuple[float, float]:
    """The factor and offset that take an image's bounds to ±2: a spread of about 1."""
    factor = 4 / ((entry.high - entry.low) or 1)
    return factor, -2 - entry.low * factor
