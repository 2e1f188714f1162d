"""Photos as a mapping drone takes them, for OpenDroneMap, COLMAP and their like."""

from hyperray.datasets.formats.base import LooseFormat
from hyperray.datasets.storage.manifest import Json


class Survey(LooseFormat):
    layout = "`images/` has JPEGs with the position and the focal length in their EXIF tags."
    usual_outputs = ("rgb", "depth")
    needed_outputs = ("rgb",)
    usual_camera = (1024, 768, 74.0)
    is_static = is_jpeg = takes_photos = True

    def stem(self, label: Json, view: str, output: str) -> str:
        name = f"{label['key']}_{view}" if view else label["key"]
        is_alone = len(self.manifest["recipe"]["scenes"]) == 1
        folder = "" if is_alone else self.folder(label)
        return f"{folder}{'images' if output == 'rgb' else output}/{name}"
