#!/usr/bin/env python3
"""Runs the benchmarks, prints their ratios, and rewrites the figures of docs/performance.md.

The tables replace what follows the marker in that page, and the chart is docs/performance.svg.
Needs matplotlib.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

import matplotlib.pyplot as plot

ROOT = Path(__file__).resolve().parent.parent
MARKER = "<!-- scripts/speed_report.py writes all that follows. -->\n"
STANDARD_FIELDS = set(
    """name family_index per_family_instance_index run_name run_type repetitions repetition_index
    threads iterations real_time cpu_time time_unit ours_us peer_us ratio target label""".split())
MICROSECONDS = {"ns": 1e-3, "us": 1, "ms": 1e3, "s": 1e6}


def figure(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def duration(microseconds):
    for unit in ("s", "ms", "us", "ns"):
        if microseconds >= MICROSECONDS[unit] or unit == "ns":
            return f"{figure(microseconds / MICROSECONDS[unit])} {unit.replace('u', 'µ')}"


def name_of(row):
    return re.sub(r"/(iterations:\d+|min_time:[\d.]+|manual_time|real_time)", "", row["run_name"])


def missed(row):
    return row["ratio"] < row["target"]


def table_line(row):
    notes = [f"{key} {figure(value)}" for key, value in row.items()
             if key not in STANDARD_FIELDS and isinstance(value, float)]
    notes += [row["label"]] if row.get("label") else []
    ours = row.get("ours_us", row["real_time"] * MICROSECONDS[row["time_unit"]])
    sums_up = "ratio" in row and "ours_us" not in row  # other rows, and has no time of its own
    cells = [name_of(row), "" if sums_up else duration(ours), duration(row["peer_us"]) if "peer_us" in row else "",
             figure(row["ratio"]) if "ratio" in row else "",
             figure(row["target"]) + (" **missed**" if missed(row) else "") if "target" in row else "",
             ", ".join(notes)]
    return "| " + " | ".join(cells) + " |\n"


def tables(suites):
    text = ""
    for suite, rows in suites.items():
        fits = {row["run_name"]: row for row in rows if row.get("aggregate_name") == "BigO"}
        errors = {row["run_name"]: row["rms"] for row in rows if row.get("aggregate_name") == "RMS"}
        timed = [row for row in rows if row["run_type"] == "iteration"
                 and not any(row["run_name"].startswith(fit + "/") for fit in fits)]
        text += f"\n### {suite}\n"
        if timed:
            text += "\n| Work | Ours | Other | Ratio | Target | |\n|---|--:|--:|--:|--:|---|\n"
            text += "".join(map(table_line, timed))
        if fits:
            text += "\n| Growth | Fit | RMS error |\n|---|---|--:|\n"
            text += "".join(f"| {name_of(fit)} | {fit['big_o']} | {errors[name]:.0%} |\n"
                            for name, fit in fits.items())
    return text


def draw_chart(rows, path):
    """A line for each call, and a dot for each of its rows that has a target."""
    calls = {}
    for row in rows:
        calls.setdefault(re.split("[/ ]", name_of(row))[0], []).append(row)
    plot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridalg", "font.size": 9})
    _, axes = plot.subplots(figsize=(8, 1 + 0.28 * len(calls)), layout="constrained")
    for is_missed, colour, marker, label in ((False, "#2a6fb0", "o", "meets its target"),
                                             (True, "#d1492e", "x", "misses it")):
        points = [(row["ratio"], line) for line, group in enumerate(calls.values())
                  for row in group if missed(row) == is_missed]
        if points:
            axes.scatter(*zip(*points), c=colour, marker=marker, alpha=0.7, label=label)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="the peer's time over gridalg's", ylim=(len(calls), -1))
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}×")
    axes.set_yticks(range(len(calls)), list(calls))
    axes.grid(color="#e5e5e5")
    axes.set_axisbelow(True)
    axes.legend()
    plot.savefig(path, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-run", action="store_true", help="use the results of the last run")
    if not parser.parse_args().no_run:
        subprocess.run(["cmake", "--workflow", "--preset", "bench"], cwd=ROOT, check=True)
    results = sorted((ROOT / "build" / "bench" / "results").glob("*.json"))
    suites = {path.stem: json.loads(path.read_text())["benchmarks"] for path in results}
    rows = [row for suite in suites.values() for row in suite]
    if not rows or any(row.get("error_occurred") for row in rows):
        parser.error("the last run left no results, or some of its rows failed")
    text = tables(suites)
    print(text)
    page = ROOT / "docs" / "performance.md"
    page.write_text(page.read_text().split(MARKER)[0] + MARKER + text)
    draw_chart([row for row in rows if "target" in row and "ours_us" in row],
               page.with_suffix(".svg"))


if __name__ == "__main__":
    main()
