"""A panel for each job, a line for each call and what it is timed against, and a dot for each row."""

import matplotlib.pyplot as plot
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullLocator

from .page import setting_titles
from .results import AVX2, grouped

LINE_INCHES = 0.2
PANEL_INCHES = 0.55  # for its title and its scale
STYLES = {"faster than a peer": {"marker": "o", "color": "#2a6fb0"},
          "slower than a peer": {"marker": "D", "color": "#d1492e"},
          "beside a yardstick that does another job": {"marker": "o", "color": "#666666", "fillstyle": "none"}}


def kind_of(row):
    faster, slower, yardstick = STYLES
    return yardstick if row.role == "yardstick" else faster if row.ratio >= 1 else slower


def line_of(row):
    return f"{row.call} vs {row.against}" if row.role == "peer" else f"{row.call} beside yardsticks"


def draw_panel(axes, job, lines):
    dots = {kind: [] for kind in STYLES}
    for line, group in enumerate(lines.values()):
        # Neighbours take turns above and below the line, so that they do not hide each other.
        for index, row in enumerate(sorted(group, key=lambda row: row.ratio)):
            offset = 0.22 * (index % 3 - 1) if len(group) > 4 else 0
            dots[kind_of(row)].append((row.ratio, line + offset))
    for kind, points in dots.items():
        axes.plot(*zip(*points), linestyle="", markersize=4, alpha=0.8, **STYLES[kind])
    ratios = [row.ratio for group in lines.values() for row in group]
    least, most = min(0.6, *ratios) / 1.3, max(2, *ratios) * 1.3
    axes.set(xscale="log", xlim=(least, most), ylim=(len(lines) - 0.4, -0.6))
    axes.axvspan(least, 1, color="#fbeeea", zorder=0)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most / least < 2000 else (1,), numticks=20))
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}×")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_yticks(range(len(lines)), list(lines))
    axes.set_title(job, loc="left", fontweight="bold")
    axes.grid(color="#e5e5e5")
    axes.set_axisbelow(True)


def draw(rows, path):
    compared = sorted((row for row in rows if row.role), key=lambda row: row.role)
    jobs = {job: lines for job in grouped(rows, lambda row: row.job)
            if (lines := grouped([row for row in compared if row.job == job], line_of))}
    if not jobs:
        return
    plot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridalg", "font.size": 8})
    heights = [len(lines) + 0.2 for lines in jobs.values()]
    inches = LINE_INCHES * sum(heights) + PANEL_INCHES * (len(jobs) + 1)
    picture, panels = plot.subplots(len(jobs), squeeze=False, figsize=(9, inches), layout="constrained",
                                    gridspec_kw={"height_ratios": heights})
    for axes, (job, lines) in zip(panels[:, 0], jobs.items()):
        draw_panel(axes, job, lines)
    picture.suptitle(f"The other side's time over gridalg's, with {setting_titles(rows)[AVX2]}\n\n", fontsize=10)
    picture.legend([Line2D([], [], linestyle="", markersize=4, **style) for style in STYLES.values()], STYLES,
                   loc="center", bbox_to_anchor=(0.5, 1 - 0.35 / inches), ncol=len(STYLES), frameon=False)
    picture.savefig(path, metadata={"Date": None, "Creator": None})
