#!/bin/sh
# Creates the virtual environment $1 unless it exists, or names what this machine lacks for a build.
set -u
venv=$1
missing=

lack() { missing="$missing
  - $1"; }

python=
for candidate in ${PYTHON:-"$venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11 python}; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

if [ -z "$python" ]; then
    lack "Python 3.11 or later${PYTHON:+, which $PYTHON is not} (name one with: make PYTHON=/path/to/python)"
else
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        lack "Python's venv module (Debian, Ubuntu: apt install python3-venv)"
    [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        lack "Python's C headers (Debian, Ubuntu: apt install python3-dev)"
fi
${CXX:-c++} --version >/dev/null 2>&1 ||
    lack "a C++ compiler, GCC or Clang (Debian, Ubuntu: apt install g++; macOS: xcode-select --install)"

if [ -n "$missing" ]; then
    echo "To build hyperray, this machine needs:$missing" >&2
    exit 1
fi
"$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv "$venv" || exit 1
echo "Installing hyperray in $venv. Compiling its native code takes a minute or two."
