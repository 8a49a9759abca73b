#!/usr/bin/env python3
"""Builds and runs the benchmarks, and rewrites docs/performance.md, its chart and the README's
headline figures. Needs matplotlib.

Results are kept in build/bench/results. Set GRIDALG_OPENCV_DIR to where OpenCV 5 is installed, and
GRIDALG_REFERENCE_DIR to the reference data.
"""

import argparse
import shutil
import sys
from pathlib import Path

from speed import chart, headlines, page, results, suites

ROOT = Path(__file__).resolve().parent.parent
START = "<!-- scripts/speed_report.py writes from here. -->\n"
END = "<!-- It writes up to here. -->\n"


def rewrite(name, text, folder):
    """Copies a page into the folder, with this text between its markers."""
    before, rest = (ROOT / name).read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    (folder / name).write_text(f"{before}{START}\n{text}\n{END}{after}", encoding="utf-8")


def publish(saved, folder):
    rows = results.load(saved)
    if not rows:
        sys.exit(f"{saved} holds no results")
    (folder / "docs").mkdir(exist_ok=True)
    rewrite("docs/performance.md", page.figures(rows), folder)
    rewrite("README.md", headlines.table(rows), folder)
    chart.draw(rows, folder / "docs" / "performance.svg")
    print(page.everyday_summary(rows))
    print(f"Wrote README.md, docs/performance.md and docs/performance.svg in {folder}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE",
                        help="such as window_opencv: run only these, and keep the others' results")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--build-only", action="store_true", help="run nothing")
    only.add_argument("--redraw", action="store_true", help="write the pages from the saved results")
    parser.add_argument("--filter", metavar="REGEX",
                        help="a trial of these rows, whose results and pages go to build/bench/trial")
    given = parser.parse_args()
    trial = ROOT / "build" / "bench" / "trial"
    saved = trial / "results" if given.filter else ROOT / "build" / "bench" / "results"

    if not given.redraw:
        programs = suites.build(ROOT, given.suites)
        if given.build_only:
            return
        if not given.suites:
            shutil.rmtree(saved, ignore_errors=True)
        failed = suites.run(programs, saved, given.filter)
        if failed:
            sys.exit(f"The pages are unchanged. Mend these and run them again: {' '.join(failed)}")
    publish(saved, trial if given.filter else ROOT)


if __name__ == "__main__":
    main()
