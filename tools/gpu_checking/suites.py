"""Runs one variant's tests in several processes, and goes on past a test that crashes or hangs."""

import collections
import json
from pathlib import Path

from tools.gpu_checking import journal
from tools.gpu_checking.pack import ROOT
from tools.gpu_checking.workshop import OUT_OF_TIME, Step, Workshop

_KEPT_FAILURES = 40
_VARIABLES = {
    # The machine's own plugins may warn or slow things down.
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Suite:
    def __init__(self, shop: Workshop, name: str, variant: str, shares: int, *paths: str) -> None:
        self._shop, self._variant, self._paths, self.shares = shop, variant, paths, shares
        self._journals = [shop.folder / f"{name}-{variant}-{n}.jsonl" for n in range(shares)]
        self._faults: list[str] = []

    def run(self, share: int, test_seconds: float, deadline: float) -> None:
        path = self._journals[share]
        command = (
            *("-m", "pytest", "-p", "tools.gpu_checking.journal", "-p", "no:cacheprovider"),
            # Another version of a package may warn, which says nothing of a back end.
            *("-o", "pythonpath=", "-W", "default", "--tb=short"),
            *("--continue-on-collection-errors", f"--rootdir={ROOT}", f"--journal={path}"),
            *(f"--variant={self._variant}", f"--share={share}/{self.shares}"),
            *(f"--test-seconds={test_seconds}", *self._paths),
        )
        variables = _VARIABLES | {"HYPERRAY_TEST_REQUIRE": self._variant}
        while True:
            step = self._shop.python(*command, deadline=deadline, **variables)
            entries = journal.read(path)
            if step["fault"] == OUT_OF_TIME:
                return
            if not entries or entries[-1].get("outcome") != "begun":
                break
            why = f"the process ended here, with {step['fault']}\n{step['errors']}"
            _append(path, entries[-1] | {"outcome": "failed", "why": why})
        if not step["ok"] and not any(entry.get("outcome") == "failed" for entry in entries):
            self._faults.append(
                f"pytest: {step['fault']}\n{step['errors']}{step['output'][-2000:]}"
            )

    def results(self) -> Step:
        """So far."""
        journals = [journal.read(path) for path in self._journals]
        plans = [{entry["planned"] for entry in each if "planned" in entry} for each in journals]
        tests = {entry["test"]: entry for each in journals for entry in each if "test" in entry}
        counts = collections.Counter(entry["outcome"] for entry in tests.values())
        planned = sum(max(plan, default=0) for plan in plans)
        left = max(0, planned - counts.total() + counts["begun"])
        failures = [(name, it["why"]) for name, it in tests.items() if it["outcome"] == "failed"]
        faults = [
            *([f"{len(failures)} failed, such as {failures[0][0]}"] if failures else []),
            *self._faults,
            *([f"{left} of {planned} not finished"] if left else []),
            *([] if all(plans) and counts["passed"] else ["some or all never ran"]),
        ]
        return {
            "ok": not faults,
            "fault": "; ".join(faults),
            **{outcome: counts[outcome] for outcome in ("passed", "failed", "skipped")},
            "running": [name for name, entry in tests.items() if entry["outcome"] == "begun"],
            "failures": dict(failures[:_KEPT_FAILURES]),
            "other_failures": [name for name, _ in failures[_KEPT_FAILURES:]],
            "skips": sorted({it["why"] for it in tests.values() if it["outcome"] == "skipped"}),
        }


def _append(path: Path, entry: Step) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps(entry) + "\n")
