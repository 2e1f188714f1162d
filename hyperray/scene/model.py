"""What a model file holds: a scene, and the tree of named nodes that its instances hang from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hyperray.scene.exposure import with_default_exposure
from hyperray.scene.fields import Record
from hyperray.scene.scene import Scene

Value = TypeVar("Value")

NO_PARENT = -1


@dataclass(frozen=True, eq=False)
class Model(Record):
    """Nodes are listed parents first. `node_types` holds each `extras.type`, or ''.

    `origin` is where the file puts the scene's (0, 0, 0) on its map, in axes with +Z up. It is
    kept apart from the geometry, whose float32 could not hold such numbers finely.
    """

    scene: Scene
    instance_nodes: Sequence[int]
    node_parents: Sequence[int]
    node_names: Sequence[str]
    node_types: Sequence[str]
    states_exposure: bool = False
    origin: Sequence[float] = (0.0, 0.0, 0.0)
    usual_up: str = ""  # where the file's suffix does not settle it

    @classmethod
    def flat(cls, scene: Scene) -> "Model":
        """A finished scene, with a root node for each instance."""
        count = len(scene.instances)
        nodes = list(range(count))
        return cls(scene, nodes, [NO_PARENT] * count, scene.instance_names, [""] * count, True)

    def inherited(self, own: Callable[[int], Value | None]) -> list[Value | None]:
        """For each instance, what `own` gives for its node or else for the nearest ancestor."""
        values: list[Value | None] = []
        for node, parent in enumerate(self.node_parents):
            value = own(node)
            values.append(values[parent] if value is None and parent != NO_PARENT else value)
        return [values[node] for node in self.instance_nodes]

    def exposed(self) -> Scene:
        return self.scene if self.states_exposure else with_default_exposure(self.scene)
