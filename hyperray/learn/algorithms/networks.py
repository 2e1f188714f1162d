"""Actors and critics: encoders, then optionally a dense layer and a GRU, then an MLP."""

import contextlib
import itertools
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from hyperray.learn.algorithms.encoders import VectorEncoder, make_encoders
from hyperray.learn.environments.layout import Entry
from hyperray.learn.settings import Settings
from hyperray.policy import build
from hyperray.policy.checkpoint import Checkpoint


class Network(nn.Module):
    """Takes any leading axes. `actions` is how many values a critic reads beside the entries.

    Layers are called through their functions: a module's own call costs as much as a small layer.
    """

    def __init__(
        self,
        entries: Mapping[str, Entry],
        widths: Sequence[int],
        outputs: int,
        settings: Settings,
        *,
        actions: int = 0,
        memory: int = 0,
    ) -> None:
        super().__init__()
        self.encoders = make_encoders(entries, settings)
        self.memory, self._actions, self.autocasts = memory, actions, settings.bfloat16
        self._activation_name = settings.activation.upper()
        self._activation = {"relu": torch.relu_, "tanh": torch.tanh_}[settings.activation]
        self.registered_encoders = nn.ModuleList(self.encoders)
        width = sum(encoder.width for encoder in self.encoders)
        if memory:
            self.embedding, self.gru = nn.Linear(width, memory), nn.GRUCell(memory, memory)
        sizes = ((memory or width) + actions, *widths, outputs)
        layers = [nn.Linear(*pair) for pair in itertools.pairwise(sizes)]
        self.mlp = nn.ModuleList(layers)
        self._mlp_parameters = [(layer.weight, layer.bias) for layer in layers]

    @property
    def inputs(self) -> dict[str, Entry]:
        return {name: e for encoder in self.encoders for name, e in encoder.entries.items()}

    def forward(self, observation: Mapping[str, Tensor], actions: Tensor | None = None) -> Tensor:
        """For a network without memory."""
        return self._head(self._features(observation, actions))

    def unroll(
        self, observation: Mapping[str, Tensor], hidden: Tensor, starts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Outputs (T, N, ...) and the memory after each step. `starts` (T, N) clears it."""
        if not self.memory:
            return self.forward(observation), hidden.expand(len(starts), *hidden.shape)
        after = self.remember(observation, hidden, starts)
        return self._head(after), after

    def read_out(self, memories: Tensor, actions: Tensor | None = None) -> Tensor:
        """A critic's actions come after its memory, so that one history serves for any action."""
        return self._head(
            memories if actions is None else torch.cat([memories, actions.flatten(1)], 1)
        )

    def remember(
        self, observation: Mapping[str, Tensor], hidden: Tensor | None, starts: Tensor
    ) -> Tensor:
        """The memory after each step. None is an empty one."""
        features = self._activation(self.embedding(self._features(observation)))
        hidden = torch.zeros_like(features[0]) if hidden is None else hidden
        keep = (~starts).repeat_interleave(hidden[0].numel() // self.memory, 1)[..., None]
        state, states = hidden.reshape(-1, self.memory), []
        gru = self.gru
        weights = gru.weight_ih, gru.weight_hh, gru.bias_ih, gru.bias_hh
        # Most steps start no episode, but to ask a GPU which would stall it.
        clearing = starts.any(1).tolist() if starts.is_cpu else [True] * len(starts)
        steps = zip(features.flatten(1, -2), keep, clearing, strict=True)
        for inputs, kept, cleared in steps:
            state = torch.gru_cell(inputs, state * kept if cleared else state, *weights)
            states.append(state)
        return torch.stack(states).view_as(features)

    def activations(self, observation: Mapping[str, Tensor]) -> list[tuple[Tensor, Tensor]]:
        """Each MLP layer's values before and after its activation, with zero actions and memory."""
        values = self._features(observation).flatten(0, -2)
        if self.memory:
            values = self.gru(self._activation(self.embedding(values)))
        values, pairs = functional.pad(values, (0, self._actions)), []
        for layer in self.mlp:
            before = layer(values)
            values = before if layer is self.mlp[-1] else self._activation(before.clone())
            pairs.append((before, values))
        return pairs

    @torch.no_grad()
    def fit(self, observation: Mapping[str, Tensor], keep_outputs: bool = False) -> None:
        """Add the observations to those that the vectors' normalisation is fitted on.

        With `keep_outputs` the first layer makes up for the change.
        """
        weight, bias = (self.embedding if self.memory else self.mlp[0]).parameters()
        widths = [*(encoder.width for encoder in self.encoders), self._actions * (not self.memory)]
        blocks = torch.split(weight, widths, 1)
        for encoder, block in zip(self.encoders, blocks, strict=False):
            if isinstance(encoder, VectorEncoder):
                factor, offset = encoder.fit(observation)
                if keep_outputs:
                    bias.add_(block @ offset)
                    block.mul_(factor)

    def checkpoint_layers(
        self, activation: str = "IDENTITY", log_std: Tensor | None = None, squash: bool = False
    ) -> Checkpoint:
        """The network in a checkpoint's terms. It takes `inputs`, in that order."""
        head = []
        if self.memory:
            gru, embedding = self.gru, self.embedding
            head.append(build.dense(embedding.weight, embedding.bias, self._activation_name))
            head.append(build.gru(gru.weight_ih, gru.weight_hh, gru.bias_ih, gru.bias_hh))
        *hidden, last = self.mlp
        dense = [build.dense(layer.weight, layer.bias, self._activation_name) for layer in hidden]
        dense.append(build.dense(last.weight, last.bias, activation))
        head += [build.mlp(*dense, log_std=log_std), *[build.sample_and_squash()] * squash]
        if len(self.inputs) > len(self.encoders):
            return self._fused(build.sequential(*head))
        branches = [
            (entry.shape, build.sequential(*encoder.preparation(name), *encoder.layers()))
            for encoder in self.encoders
            for name, entry in encoder.entries.items()
        ]
        if len(branches) == 1:
            return build.sequential(branches[0][1], *head)
        return build.parallel(*branches, head=build.sequential(*head))

    def _fused(self, head: Checkpoint) -> Checkpoint:
        """`parallel` gives each input a branch of its own, so joined images need a graph."""
        inputs = {name: f"input {index}" for index, name in enumerate(self.inputs)}
        nodes: dict[str, tuple[Checkpoint, *tuple[str, ...]]] = {}
        join = build.layer("concatenate")
        for index, encoder in enumerate(self.encoders):
            for name in encoder.entries:
                prepared = build.sequential(*encoder.preparation(name))
                nodes[f"prepared {name}"] = prepared, inputs[name]
            sources = (f"prepared {name}" for name in encoder.entries)
            nodes[f"encoder {index}"] = build.sequential(join, *encoder.layers()), *sources
        encoded = (f"encoder {index}" for index in range(len(self.encoders)))
        nodes["head"] = build.sequential(join, head), *encoded
        return build.graph(list(inputs.values()), **nodes)

    def _features(self, observation: Mapping[str, Tensor], actions: Tensor | None = None) -> Tensor:
        with self._coarsely():
            parts = [encoder.forward(observation).float() for encoder in self.encoders]
        if actions is not None:
            parts.append(actions.flatten(1))
        return torch.cat(parts, -1) if len(parts) > 1 else parts[0]

    def _coarsely(self) -> contextlib.AbstractContextManager[object]:
        """The weights, the memory and the outputs stay in float32."""
        if not self.autocasts:
            return contextlib.nullcontext()
        return torch.autocast(self._mlp_parameters[0][0].device.type, torch.bfloat16)

    def _head(self, values: Tensor) -> Tensor:
        *hidden, last = self._mlp_parameters
        lead, values = values.shape[:-1], values.flatten(0, -2)
        with self._coarsely():
            for weight, bias in hidden:
                values = self._activation(functional.linear(values, weight, bias))
        values = functional.linear(values.float(), *last)
        return values if len(lead) == 1 else values.view(*lead, -1)
