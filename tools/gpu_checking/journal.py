"""A pytest plugin that writes each result as it comes, so that a crash or a kill loses none.

A run takes one share of one variant's tests, less those that its journal has already begun.
"""

import faulthandler
import json
import os
import sys
from pathlib import Path
from typing import Any

import pytest

_KEPT_CHARACTERS = 3000


def read(journal: Path) -> list[dict[str, Any]]:
    lines = journal.read_text(encoding="utf-8").split("\n")[:-1] if journal.exists() else []
    return list(map(json.loads, lines))


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--journal", type=Path)
    parser.addoption("--variant")
    parser.addoption("--share", help="as in 0/2")
    parser.addoption("--test-seconds", type=float)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Journal(config.option))


class _Journal:
    def __init__(self, options: Any) -> None:
        self._options, self._stderr = options, os.dup(sys.stderr.fileno())

    def _write(self, **entry: Any) -> None:
        with self._options.journal.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        def variant(item: Any) -> str:
            return str(getattr(getattr(item, "callspec", None), "params", {}).get("open_renderer"))

        share, shares = map(int, self._options.share.split("/"))
        own = [item for item in items if variant(item) == self._options.variant][share::shares]
        begun = {entry.get("test") for entry in read(self._options.journal)}
        items[:] = [item for item in own if item.nodeid not in begun]
        self._write(planned=len(own))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._write(test=nodeid, outcome="begun")
        faulthandler.dump_traceback_later(self._options.test_seconds, exit=True, file=self._stderr)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" or not report.passed:
            why = report.longrepr[2] if report.skipped else report.longreprtext
            self._write(test=report.nodeid, outcome=report.outcome, why=why[-_KEPT_CHARACTERS:])

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.pytest_runtest_logreport(report)
