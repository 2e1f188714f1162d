"""Drivers read their variables once, so tests of them need processes of their own."""

import os
import subprocess
import sys


def python(*arguments, **variables):
    command, environment = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
