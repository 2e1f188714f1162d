"""The report, which is rewritten after each step so that it survives whatever stops the check."""

import json
import os
import platform
import threading
from pathlib import Path
from typing import Any

from tools.gpu_checking.workshop import Step


class Report:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self.steps: dict[str, Step] = {}
        self._about: dict[str, Any] = {
            "version": 2,
            "ok": False,
            "finished": False,
            "machine": platform.platform(),
            "python": platform.python_version(),
            "cores": os.cpu_count(),
        }
        self.note()

    def note(self, **facts: Any) -> None:
        with self._lock:
            self._about |= facts
            draft = self._path.with_suffix(".partial")
            whole = self._about | {"steps": self.steps.copy()}
            draft.write_text(json.dumps(whole, indent=1) + "\n", encoding="utf-8")
            draft.replace(self._path)

    def add(self, name: str, step: Step, summary: str = "") -> bool:
        self.steps[name] = step
        self.note()
        said = "; ".join(filter(None, [step.get("fault", "").partition("\n")[0], summary]))
        print(f"{'ok' if step['ok'] else 'FAILED':<7}{name:<30}{said}\n", end="", flush=True)
        return bool(step["ok"])

    def finish(self) -> bool:
        failed = [name for name, step in self.steps.items() if not step["ok"]]
        self.note(ok=not failed, finished=True, failed=failed)
        print(f"{'FAILED: ' + ', '.join(failed) if failed else 'passed'}\nSee {self._path}")
        return not failed
