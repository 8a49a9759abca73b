"""The table in the README's Speed section."""

import re
import sys
from statistics import geometric_mean

from .page import markdown_table, setting_titles
from .results import CLANG, times


def span(ratios):
    least, most = times(min(ratios)), times(max(ratios))
    return least if least == most else f"{least} to {most}"


def mean(ratios):
    return times(geometric_mean(ratios))


# The work, the peer, a pattern that picks rows by their names, and how their ratios are summed up.
HEADLINES = [
    ("Everyday window sums, means and variances on 1080p, geometric mean", "OpenCV {opencv}",
     r"^everyday ", mean),
    ("The same, from the worst row to the best", "OpenCV {opencv}", r"^everyday ", span),
    ("Window minima and maxima on 1080p, 3×3 to 201×201", "`cv::erode`, `cv::dilate`",
     r"^window_m..ima_into/\S+ \d+x\d+ vs cv::", span),
    ("Building a `uint8_t` table that never wraps, 256² to 8192²", "`cv::integral` to 32 bits",
     r"^prefix_sum_2d.assign/uint8 (256x256|1080p|4K|8192x8192) vs cv::integral", span),
    ("The cheapest checkerboard window on 2000×2000", "a prefix table",
     r"^cheapest_window/checkerboard, \S+ window on 2000x2000 vs", span),
    ("Balancing a load over 16 to 1000 workers. Both sides give rectangles; ours have about 1/{excess} "
     "of the excess load, and our cuts are up to a quarter longer", "Zoltan", r"^balance/[^,]*, \d+ parts vs Zoltan", span),
    ("The best packing of boards that both sides prove, geometric mean", "HiGHS", r" vs HiGHS", mean),
    ("Counting tilings by single cells and dominoes, 14×14 to 20×20", "a flat array of counts",
     r"^count_tilings/monomers and dominoes \S+ vs a flat array$", span),
    ("The same by trominoes; by tetrominoes", "a flat array of counts",
     r"^count_tilings/(trominoes|tetrominoes) ", lambda ratios: "; ".join(map(times, ratios))),
]


def excess_ratio(rows):
    """Zoltan's excess over ours, in geometric mean, but for the rows where we reach the bound."""
    ratios = [row.notes["Excess % of Zoltan"] / row.notes["Excess %"] for row in rows
              if row.notes.get("Excess %") and row.notes.get("Excess % of Zoltan")]
    return round(geometric_mean(ratios)) if ratios else None


def table(rows):
    lines = []
    for work, peer, pattern, summary in HEADLINES:
        # A row with a remark is one whose sides did not both finish the job.
        picked = [row for row in rows if row.role == "peer" and re.search(pattern, row.name) and not row.remark]
        if not picked:
            print(f"The README leaves out a headline, since no row matches {pattern}", file=sys.stderr)
            continue
        version = next(iter(picked[0].contexts.values())).get("opencv", "").removesuffix(".0")
        ratios = {setting: summary([row.ratios[setting] for row in picked if setting in row.ratios])
                  for setting in picked[0].ratios}
        lines.append((work.format(excess=excess_ratio(picked)), peer.format(opencv=version), ratios))
    return markdown_table([
        ("Work", False, [work for work, _, _ in lines]),
        ("Against", False, [peer for _, peer, _ in lines]),
        *((title, True, [ratios.get(setting, "") for _, _, ratios in lines])
          for setting, title in setting_titles(rows).items() if setting != CLANG)])
