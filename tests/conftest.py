import os

import pytest

from tests.shared_data import ABSENT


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
