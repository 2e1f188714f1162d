# Runs the tests on each system that hyperray is written for.
name: Tests

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  OMP_NUM_THREADS: "1"
  OPENBLAS_NUM_THREADS: "1"

jobs:
  posix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # These machines lack some programs that .ci/run installs, so here a skip is no failure.
      - run: env -u CI make test

  # Many of the other tests send POSIX signals, or need packages that have no wheel for Windows.
  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    env:
      CXX: g++ # MinGW's, since MSVC has no vector extensions
      CMAKE_GENERATOR: Ninja
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[denoise,meshes,yaw]" pytest pytest-xdist
      - run: >-
          env -u CI python -m pytest -n auto -k "not every_module"
          tests/conformance tests/drone/test_{air,contact,latency,multirotor,sensors,spread}.py
          tests/render/test_{bake_cache,shared_bakes}.py tests/test_portability.py
