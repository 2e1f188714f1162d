import contextlib

import pytest

from tests.browser import Tabs, chromium
from tests.learn.helpers import TINY, train


@pytest.fixture(scope="module")
def opened():
    """Opens a page in Chromium, and waits for its first picture."""
    from tests.viewer.pages import expect

    @contextlib.contextmanager
    def open_page(url, failing=False, **options):
        with tabs.open(url, (1100, 640), failing, **options) as page:
            expect(page.locator("#notice")).to_be_hidden()
            yield page
            if not failing:
                expect(page.locator("#problem")).to_be_hidden()

    with chromium() as browser:
        tabs = Tabs(browser)
        yield open_page


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Makes a tiny finished run that saved three episodes, once for each environment."""
    runs = {}

    def run_of(env, **options):
        if env not in runs:
            saving = {"trajectories_interval": 1000, "trajectory_episodes": 3, "steps": 64}
            saving |= {"evaluation_interval": 1, "evaluation_episodes": 2}
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("hyperray.learn.runs.folder.draw_curves", lambda *_: None)
                folder = tmp_path_factory.mktemp(env) / "run"
                options = {"max_episode_steps": 12, **options}
                runs[env] = train(env, "ppo", folder, TINY["ppo"] | saving, options=options)
        return runs[env]

    return run_of
