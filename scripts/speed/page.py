"""The figures of docs/performance.md."""

import re
import textwrap
from statistics import geometric_mean

from .results import AVX2, CLANG, PLAIN, SECONDS, SETTINGS, figure, grouped, times

PAGE_WIDTH = 100
WIDTH_NAMES = {"16": "128-bit vectors", "32": "AVX2", "64": "AVX-512"}
HEADINGS = {"yardstick": "Beside yardsticks", "": "Times alone"}


def markdown_table(columns):
    """From (title, is numeric, cells). A column with no cells is left out."""
    columns = [column for column in columns if any(column[2])]
    lines = ["| " + " | ".join(title for title, _, _ in columns) + " |",
             "|" + "|".join("--:" if is_numeric else "---" for _, is_numeric, _ in columns) + "|"]
    lines += ["| " + " | ".join(cells) + " |" for cells in zip(*(cells for _, _, cells in columns))]
    return "\n".join(lines) + "\n"


def prose(text):
    """Sizes get a multiplication sign, and nothing reads as a tag or a cell's end."""
    return re.sub(r"\b(\d+)x(?=\d)", r"\1×", text).replace("<", "&lt;").replace("|", "\\|")


def duration(seconds):
    unit = next((unit for unit in ("s", "ms", "us") if seconds >= SECONDS[unit]), "ns")
    return f"{figure(seconds / SECONDS[unit])} {unit.replace('u', 'µ')}"


def setting_titles(rows):
    contexts = {setting: context for row in rows for setting, context in row.contexts.items()}
    titles = {setting: WIDTH_NAMES[contexts[setting]["vector_bytes"]]
              for setting in SETTINGS if setting in contexts}
    if CLANG in titles:
        titles[CLANG] += ", clang"
    if PLAIN in titles:
        titles[PLAIN] = "Plain C++"
    return titles


def ratio_cell(row, setting):
    if setting not in row.ratios:
        return ""
    text = times(row.ratios[setting])
    return f"**{text}**" if row.role == "peer" and row.ratios[setting] < 1 else text


def rows_table(rows):
    rows = [row for group in grouped(rows, lambda row: row.call).values() for row in group]
    notes = dict.fromkeys(name for row in rows for name in row.notes)
    return markdown_table([
        ("Call", False, [f"`{row.call}`" for row in rows]),
        ("Work", False, [prose(row.work) for row in rows]),
        ("Time", True, [duration(row.seconds) for row in rows]),
        ("Against", False, [prose(row.against) for row in rows]),
        *((title, True, [ratio_cell(row, setting) for row in rows])
          for setting, title in setting_titles(rows).items()),
        *((name, True, [figure(row.notes[name], 3) if name in row.notes else "" for row in rows])
          for name in notes),
        ("", False, [prose(row.remark) for row in rows])])


def everyday_summary(rows):
    everyday = [row for row in rows if row.is_everyday]
    if not everyday:
        return ""
    titles = setting_titles(everyday)
    ratios = [[row.ratios[setting] for row in everyday if setting in row.ratios] for setting in titles]
    return markdown_table([
        (f"Over these {len(everyday)} rows", False, list(titles.values())),
        ("Geometric mean", True, [times(geometric_mean(some)) for some in ratios]),
        ("Least", True, [times(min(some)) for some in ratios]),
        ("Greatest", True, [times(max(some)) for some in ratios])])


def heading_of(row):
    if row.is_everyday:
        return "Everyday work"
    if row.role != "peer":
        return HEADINGS[row.role]
    if library := re.search("Zoltan|HiGHS", row.against):
        return f"Against {library[0]}"
    return "Against OpenCV" if "opencv" in row.contexts[AVX2] else "Against hand-written code"


def job_section(job, rows):
    parts = [f"### {job}\n"]
    rows = sorted(rows, key=lambda row: (not row.is_everyday, ("peer", *HEADINGS).index(row.role)))
    for heading, group in grouped(rows, heading_of).items():
        parts += [f"#### {job}: {heading[0].lower()}{heading[1:]}\n", everyday_summary(group),
                  rows_table(group)]
    return "\n".join(filter(None, parts))


def versions(rows):
    contexts = [context for row in rows for context in row.contexts.values()]
    compilers = dict.fromkeys(context.get("compiler", "an unknown compiler") for context in contexts)
    text = f"Built with {' and '.join(compilers)}."
    if peer := next((context for context in contexts if "opencv" in context), None):
        text += (f" OpenCV is version {peer['opencv']}, and in the first column of ratios reports"
                 f" `{peer['opencv_features']}`, where `?` means unused, and IPP `{peer['opencv_ipp']}`.")
    return textwrap.fill(text, PAGE_WIDTH, break_on_hyphens=False) + "\n"


def figures(rows):
    jobs = grouped(rows, lambda row: row.job)
    links = " · ".join(f"[{job}](#{job.lower()})" for job in jobs) + "\n"
    return "\n".join([links, versions(rows), *(job_section(*job) for job in jobs.items())])
