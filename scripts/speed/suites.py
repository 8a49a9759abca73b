"""Builds the benchmark programs, and runs each in the settings that it needs."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from .results import AVX2, CLANG, PLAIN, WIDEST

# The suites that are also built as a compiler without vector extensions would build them.
PLAIN_SUITES = ("window_opencv", "table_opencv", "pattern")


@dataclass
class Program:
    suite: str
    setting: str
    path: Path


def processor_has(feature):
    """False too where the programs cannot be held to AVX2, which is anywhere but on Linux."""
    info = Path("/proc/cpuinfo")
    return info.exists() and feature in info.read_text().split()


def configure(root, preset):
    """Each suite's labels."""
    paths = [f"-D{name}={os.environ[name]}" for name in ("GRIDALG_OPENCV_DIR", "GRIDALG_REFERENCE_DIR")
             if name in os.environ]
    subprocess.run(["cmake", "--preset", preset, *paths], cwd=root, check=True)
    listing = subprocess.run(["ctest", "-C", "Release", "--show-only=json-v1"], cwd=root / "build" / preset,
                             check=True, capture_output=True).stdout
    return {test["name"].removeprefix("bench_"):
            next((field["value"] for field in test["properties"] if field["name"] == "LABELS"), [])
            for test in json.loads(listing)["tests"]}


def compile_targets(root, preset, targets):
    """Returns the programs' folder."""
    folder = root / "build" / preset
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    subprocess.run(["cmake", "--build", folder, "--config", "Release", "--parallel", jobs,
                    "--target", *targets], check=True)
    return folder / "bin"


def build(root, wanted):
    """The programs of these suites, or of all, in the order to run them."""
    labels = configure(root, "bench")
    if unknown := set(wanted) - set(labels):
        sys.exit(f"No suite is called {', '.join(unknown)}. There are: {' '.join(labels)}")
    names = wanted or list(labels)
    folder = compile_targets(root, "bench", [f"bench_{name}" for name in wanted] or ["all"])
    programs = [Program(name, AVX2, folder / f"bench_{name}") for name in names]

    windows = [name for name in names if name.startswith("window") and "opencv" in labels[name]]
    if windows and shutil.which("clang++-19"):
        configure(root, "bench-clang")
        clang = compile_targets(root, "bench-clang", [f"bench_{name}" for name in windows])
        programs += [Program(name, CLANG, clang / f"bench_{name}") for name in windows]
    if plain := [name for name in names if name in PLAIN_SUITES]:
        configure(root, "bench-plain")
        built = compile_targets(root, "bench-plain", [f"bench_{name}" for name in plain])
        programs += [Program(name, PLAIN, built / f"bench_{name}") for name in plain]
    if processor_has("avx512bw"):
        programs += [Program(name, WIDEST, folder / f"bench_{name}") for name in names
                     if "scalar" not in labels[name]]
    return programs


def run(programs, saved, row_filter):
    """Returns the suites that failed. Those keep no results, so that no page hides a row."""
    saved.mkdir(parents=True, exist_ok=True)
    failed = set()
    for program in programs:
        command = [program.path, f"--benchmark_out={saved / program.suite}.{program.setting}.json"]
        if program.setting in (AVX2, CLANG) and processor_has("avx2"):
            command.append("--avx2")
        if row_filter:
            command.append(f"--benchmark_filter={row_filter}")
        print(f"== {program.suite}, {program.setting}", flush=True)
        start = time.monotonic()
        if subprocess.run(command, check=False).returncode != 0:
            failed.add(program.suite)
        print(f"== took {time.monotonic() - start:.0f} s", flush=True)
    for suite in failed:
        for path in saved.glob(f"{suite}.*.json"):
            path.unlink()
    return sorted(failed)
