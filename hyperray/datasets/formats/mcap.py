"""ROS 2 bags. Samples are written as loose files, which resume, and then gathered into the bags."""

from collections.abc import Sequence
from pathlib import Path

from hyperray.datasets.formats.base import Labels, LooseFormat
from hyperray.datasets.placing.models import PlacedModel
from hyperray.datasets.storage.manifest import Json


class Mcap(LooseFormat):
    layout = "Each `bag` folder is one sequence, as a ROS 2 bag. Its images also lie beside it."
    lenses = ("pinhole", "fisheye")
    usual_mode = "sequences"
    needs_imu = needs_true_rates = True
    usual_outputs = ("rgb",)
    extra = "ros"

    def stem(self, label: Json, view: str, output: str) -> str:
        camera = f"{self.folder(label)}cam{self.camera_number(label, view)}"
        return f"{camera}/{output}/{label['frame']:06d}"

    def write_bundles(
        self, labels: Labels, models: Sequence[PlacedModel], folder: Path, scratch: Path
    ) -> None:
        from hyperray.datasets.formats.ros_bag import write_bag

        for place, sequence in self.by_folder(labels):
            (scratch / place).mkdir(parents=True, exist_ok=True)
            write_bag(scratch / place / "bag", self, folder, sequence)
