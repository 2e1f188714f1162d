from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

# Of an instruction set, a model, arrays by name, their places in ARRAYS, and the settings.
_Kernel = Callable[[str, str, dict[str, object], dict[str, int], NDArray[np.void]], None]

BLOCK: int
ROTOR_SIZE: int
PLAIN_COLUMNS: int
ROTOR_EXTRAS: int
ROTOR_EXTRA_SIZE: int
MOST_ROTORS: int
HISTORY_REST: int
GUSTS_SIZE: int
CONTACT_SIZE: int
CURVE: int
FALLING_BOOST: int
FORCE: int
HUB: int
MIXER: int
RISING_BOOST: int
SENSOR_COUNT: int
AIM_NEAREST: int
AIM_GROUND: int
AIM_SWEEP: int
AIM_BEAM: int
ARRAYS: np.dtype[np.void]
SETTINGS: np.dtype[np.void]
step: _Kernel
reset: _Kernel
control: _Kernel
copy_poses: _Kernel
draw_noise: _Kernel
settle: _Kernel
aim: _Kernel
sense: _Kernel
downwash: _Kernel

def instruction_sets() -> list[str]: ...
def random_words(
    low: int, high: int, counters: NDArray[np.uint32], pairs: int
) -> NDArray[np.uint32]: ...
