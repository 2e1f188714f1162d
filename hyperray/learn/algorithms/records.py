"""A learner as files hold it: the actor's checkpoint, and the dump of every network."""

import copy

import torch
from torch import Tensor, nn

from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.learner import Learner
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.environments.episodes import json_values
from hyperray.policy import build
from hyperray.policy.checkpoint import Checkpoint

_RECURRENT_EXAMPLE_STEPS = 8
_ANALYTICS_WORLDS = 4
_PARAMETER_PARTS = (
    "parameters",
    "gradient",
    "gradient_first_order_moment",
    "gradient_second_order_moment",
)


@torch.no_grad()
def actor_checkpoint(learner: Learner, name: str, meta: dict[str, object]) -> Checkpoint:
    """With PyTorch's answer to an example, which every loader checks itself against."""
    actor, layout = learner.actor, learner.layout
    if learner.device.type != "cpu" or actor.autocasts:  # both round more coarsely
        actor = copy.deepcopy(actor).cpu()
        actor.autocasts = False
    spaces = {key: (entry.shape, entry.dtype) for key, entry in actor.inputs.items()}
    example = build.example_inputs(spaces, _RECURRENT_EXAMPLE_STEPS if actor.memory else 1)
    steps, count = next(iter(example.values())).shape[:2]
    outputs, _ = actor.unroll(
        {key: torch.tensor(values) for key, values in example.items()},
        torch.zeros(count, actor.memory),
        torch.zeros(steps, count, dtype=torch.bool),
    )
    rule = build.action_rule(layout.low, layout.high, from_unit_range=True)
    groups, answer = {"actor": learner.actor_layers()}, learner.deterministic(outputs)
    return build.assemble(groups, example, answer, name=name, meta={**meta, "action": rule})


@torch.no_grad()
def analytics(learner: Learner) -> dict[str, object]:
    """Parameters, gradients and moments, and the MLPs' activations in the first few worlds."""
    seen = {key: x[:_ANALYTICS_WORLDS] for key, x in learner.worlds.observation.items()}
    return {name: _network(*parts, seen) for name, parts in learner.networks.items()}


def _network(network: Network, adam: Adam, seen: dict[str, Tensor]) -> dict[str, object]:
    records = {id(record[0]): record for record in adam.records()}

    def parameters(layer: nn.Module) -> dict[str, object]:
        names = {"weight": "weights", "bias": "biases", "ih": "input", "hh": "hidden"}
        return {
            "_".join(names[word] for word in name.split("_")): {
                part: _lists(values)
                for part, values in zip(_PARAMETER_PARTS, records[id(parameter)], strict=True)
            }
            for name, parameter in layer.named_parameters()
        }

    dense = [
        parameters(layer) | {"pre_activations": _lists(before), "output": _lists(after)}
        for layer, (before, after) in zip(network.mlp, network.activations(seen), strict=True)
    ]
    mlp: dict[str, object] = {"type": "mlp", "layers": dense}
    earlier = [
        {"type": kind} | parameters(layer)
        for layer in network.modules()
        for kind, cls in (("conv2d", nn.Conv2d), ("dense", nn.Linear), ("gru", nn.GRUCell))
        if isinstance(layer, cls) and layer not in network.mlp
    ]
    return {"layers": [*earlier, mlp]} if earlier else mlp


def _lists(tensor: Tensor) -> object:
    return json_values(tensor.detach().cpu().numpy())
