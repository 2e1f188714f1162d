import os

import pytest

from hyperray.core import cgroups, memory, threads

V1 = "3:cpu,cpuacct:/job\n2:memory:/job\n"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Of 64 cores, with these files of control groups."""

    def make(memberships, files):
        for name, text in {"self": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n" * (name != "self"))

    monkeypatch.setattr(cgroups, "_MOUNT", tmp_path)
    monkeypatch.setattr(cgroups, "_MEMBERSHIPS", tmp_path / "self")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(threads, "core_quota", threads.core_quota.__wrapped__)
    return make


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "100000 100000"}, 1),
        ("0::/\n", {"cpu.max": "250000 100000"}, 3),
        ("0::/\n", {"cpu.max": "10000 100000"}, 1),
        ("0::/\n", {"cpu.max": "max 100000"}, 64),
        ("0::/\n", {"cpu.max": "12800000 100000"}, 64),
        ("0::/a/b\n", {"a/cpu.max": "2 1", "a/b/cpu.max": "8 1", "c/cpu.max": "1 1"}, 2),
        (V1, {"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        (V1, {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        (V1, {f"cpu,cpuacct/job/cpu.cfs_{key}_us": "5" for key in ("quota", "period")}, 1),
        ("", {}, 64),
    ],
)
def test_a_quota_limits_the_threads_unless_they_are_given(machine, memberships, files, cores):
    machine(memberships, files)
    assert threads.thread_count() == cores
    assert threads.thread_count(100) == 100


@pytest.mark.parametrize(
    ("memberships", "name"),
    [("0::/a/b\n", "a/memory.max"), ("", "memory.max"), (V1, "memory/job/memory.limit_in_bytes")],
)
def test_a_group_limits_the_memory(machine, memberships, name):
    machine(memberships, {name: "4096"})
    assert memory.total_memory.__wrapped__() == 4096
