import collections
import gc
import os
import signal

import pytest

from tests.gpu.validation import drivers_are_silent  # noqa: F401
from tests.shared_data import ABSENT

# A shell's background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _private_scene_cache(tmp_path_factory):
    """Tests, and the processes they start, leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HYPERRAY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        # On a busy machine, a command's tidy stop must not race its deadline.
        patch.setenv("HYPERRAY_STOP_SECONDS", "60")
        yield


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_collection_finish():
    """The modules and the tests stay for the whole run, so no collection need visit them again."""
    gc.freeze()


def _fail_unexcused_skip(report):
    """In CI a test may skip only for want of hardware or of the public test files."""
    excused = ABSENT in str(report.longrepr) or hasattr(report, "wasxfail")
    if report.skipped and os.environ.get("CI") and not excused:
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_unexcused_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_unexcused_skip((yield))


def pytest_terminal_summary(terminalreporter):
    """Each reason for skipping, once. Pytest's own list repeats it for every test."""
    reasons = collections.defaultdict(list)
    for report in terminalreporter.stats.get("skipped", []):
        reason = report.longrepr[2].removeprefix("Skipped: ").removeprefix(ABSENT)
        reasons[reason].append(report.nodeid.partition("::")[0])
    if reasons:
        terminalreporter.section("skipped")
    for reason, files in sorted(reasons.items()):
        first, *others = sorted(set(files))
        place = f"{len(others) + 1} files" if others else first
        terminalreporter.line(f"{len(files):5} in {place}: {reason}")
