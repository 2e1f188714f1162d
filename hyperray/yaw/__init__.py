"""Predicting how a camera turned between two frames."""

from typing import TYPE_CHECKING

from hyperray.core.extras import loaded_on_use

if TYPE_CHECKING:
    from hyperray.yaw.augmentation import Augmentation
    from hyperray.yaw.confidence import judge_turns
    from hyperray.yaw.labels import degrees_of_label
    from hyperray.yaw.pairs import Sampling, ScenePairs
    from hyperray.yaw.panoramas import PanoramaPairs
    from hyperray.yaw.predictor import YawPredictor
    from hyperray.yaw.stored import StoredPairs

__all__ = [
    "Augmentation",
    "PanoramaPairs",
    "Sampling",
    "ScenePairs",
    "StoredPairs",
    "YawPredictor",
    "degrees_of_label",
    "judge_turns",
]

__getattr__ = loaded_on_use(
    __name__,
    {
        "Augmentation": "augmentation",
        "PanoramaPairs": "panoramas",
        "Sampling": "pairs",
        "ScenePairs": "pairs",
        "StoredPairs": "stored",
        "YawPredictor": "predictor",
        "degrees_of_label": "labels",
        "judge_turns": "confidence",
    },
)
