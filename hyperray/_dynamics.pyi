import numpy as np
from numpy.typing import NDArray

BLOCK: int

def instruction_sets() -> list[str]: ...
def step(
    isa: str,
    state: NDArray[np.float32],
    last_action: NDArray[np.float32],
    rotor_phase: NDArray[np.float32],
    actions: NDArray[np.float32],
    noise: NDArray[np.float32] | None,
    parameters: NDArray[np.float32],
    dt: float,
    substeps: int,
) -> None: ...
