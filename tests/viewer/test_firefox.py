"""Firefox opens each view. One test does it all, since starting Firefox costs the most."""

import contextlib

from hyperray.core.web import Site
from hyperray.viewer import view
from hyperray.viewer.export import export_page
from hyperray.yaw.app import live_app
from hyperray.yaw.predictor import YawPredictor
from tests.browser import firefox, serving, until
from tests.datasets.helpers import make
from tests.envs.drones import halls

SHADES = """new Set(document.getElementById("picture").getContext("2d")
  .getImageData(0, 0, 400, 200).data).size"""
# Its fake camera shows one flat colour, so a pattern takes its place.
SHOW_PATTERN = """{
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const pen = canvas.getContext("2d");
  setInterval(() => {
    for (let cell = 0; cell < 64; cell++) {
      pen.fillStyle = `hsl(${cell * cell * 37} 60% ${20 + ((cell ** 3) % 61)}%)`;
      pen.fillRect(16 * (cell % 8), 16 * (cell >> 3), 16, 16);
    }
  }, 100);
  document.getElementById("camera").srcObject = canvas.captureStream();
}"""


def test_each_view_opens_and_answers(trained, tmp_path):
    with firefox(tmp_path) as tab:

        @contextlib.contextmanager
        def opened(source, fragment="", **options):
            with view(source, threads=1, **options) as viewer:
                tab.open(viewer.url + fragment)
                until(lambda: tab.evaluate(SHADES) > 20)
                yield
                assert tab.evaluate("document.getElementById('problem').textContent") == ""
                tab.open("about:blank")

        with opened(halls.hall(), "#width=320", backend="cpu", traces=tmp_path):
            tab.press("r")
            tab.press("2")
            tab.wait_for("#legend", "logarithmic")
            tab.press("r")
            tab.wait_for("#saved", "--outputs depth")
        with opened(make(tmp_path / "data")):
            tab.press("\ue014")  # the right arrow
            tab.wait_for("#status", "sample 1")
            tab.wait_for("#objects", "wall")
        with contextlib.closing(halls.make()) as env, opened(env, "#spectate=true"):
            tab.wait_for("#world", "0, of the first 3")
        with opened(trained("Bottleneck"), "#frame=1"):
            tab.press(".")
            tab.wait_for("#world", "step 2")
            tab.wait_for("#side figcaption", "Return")

        export_page(halls.hall(), tmp_path / "page", 1, {})
        tab.open((tmp_path / "page/index.html").as_uri())
        tab.wait_for("#problem", "WebGPU, which this browser does not offer")

        with serving(live_app(YawPredictor(), Site(), tmp_path, 60), Site()) as port:
            capture = "document.getElementById('capture').click()"
            tab.open(f"http://127.0.0.1:{port}/")
            tab.wait_for("#status", "Capture a reference")
            tab.evaluate(capture)
            tab.wait_for("#problem", "The reference was not taken")
            tab.evaluate(SHOW_PATTERN)
            until(
                lambda: tab.evaluate(f"{capture}; document.getElementById('no-reference').hidden")
            )
            tab.wait_for("#predicted", "°")
            tab.open("about:blank")
        assert tab.errors == []
