"""What must happen before the package's own imports."""

import signal
import sys
from importlib.util import find_spec
from pathlib import Path

if find_spec("hyperray._render") is None:
    raise ImportError(
        f"hyperray was imported from {Path(__file__).parent}, which has its source but not its "
        "compiled modules. Python looks in the current folder first, so run it from another "
        "folder, or install this one with: pip install -e ."
    )

# While the command is still importing, Ctrl-C has nothing to tidy and deserves no traceback.
_program = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else "".join(sys.argv[:1])
if (
    Path(_program).name in ("hyperray", "hyperray.exe")
    and signal.getsignal(signal.SIGINT) is signal.default_int_handler
):
    signal.signal(signal.SIGINT, signal.SIG_DFL)
