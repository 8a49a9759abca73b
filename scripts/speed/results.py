"""The saved results, as rows. bench/support/harness.hpp says how a row is named."""

import json
from dataclasses import dataclass, field

# The settings that a suite runs in. The first and the third are held to AVX2, where there is any.
SETTINGS = AVX2, WIDEST, CLANG, PLAIN = "avx2", "widest", "clang", "plain"

# By the first word of a suite's name.
JOBS = {"window": "Windows", "table": "Tables", "pattern": "Patterns", "partition": "Partitions",
        "tiling": "Tilings", "packing": "Packing", "io": "Text"}

EVERYDAY = "everyday "
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}
STANDARD_FIELDS = set(
    """name family_index per_family_instance_index run_name run_type repetitions repetition_index
    threads aggregate_name aggregate_unit iterations real_time cpu_time time_unit label cv""".split())


@dataclass
class Row:
    """All but `ratios` and `contexts` are of the first setting."""

    job: str
    name: str
    seconds: float
    notes: dict
    remark: str
    role: str = ""  # of the other side: "peer" or "yardstick", if there is one
    ratios: dict = field(default_factory=dict)  # by setting
    contexts: dict = field(default_factory=dict)

    def __post_init__(self):
        self.is_everyday = self.name.startswith(EVERYDAY)
        job, _, self.against = self.name.removeprefix(EVERYDAY).partition(" vs ")
        self.call, _, self.work = job.partition("/")

    @property
    def ratio(self):
        return self.ratios[AVX2]


def seconds_of(side):
    return side["real_time"] * SECONDS[side["time_unit"]]


def read(path):
    """The context, and for each row's name its sides by role."""
    saved = json.loads(path.read_text(encoding="utf-8"))
    rows = {}
    for side in saved["benchmarks"]:
        name, _, role = side["run_name"].rpartition("/")
        if role in rows.setdefault(name, {}):
            raise ValueError(f"{path.name} has two rows called {name}")
        rows[name][role] = side
    return saved["context"], rows


def load_suite(folder, suite):
    rows = {}
    for setting in SETTINGS:
        path = folder / f"{suite}.{setting}.json"
        context, measured = read(path) if path.exists() else ({}, {})
        for name, sides in measured.items():
            ours = sides.pop("gridalg")
            if setting == AVX2:
                notes = {key: value for key, value in ours.items() if key not in STANDARD_FIELDS}
                rows[name] = Row(JOBS[suite.split("_")[0]], name, seconds_of(ours), notes,
                                 ours.get("label", ""))
            rows[name].contexts[setting] = context
            for role, other in sides.items():
                rows[name].role = role
                rows[name].ratios[setting] = seconds_of(other) / seconds_of(ours)
    return list(rows.values())


def load(folder):
    """Job by job. Within one, the rows against other libraries come first."""
    names = [path.name.split(".")[0] for path in folder.glob(f"*.{AVX2}.json")]
    names.sort(key=lambda suite: (list(JOBS).index(suite.split("_")[0]), "opencv" not in suite, suite))
    return [row for suite in names for row in load_suite(folder, suite)]


def grouped(rows, key):
    """In the order that the keys first come."""
    groups = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def figure(value, digits=2):
    """Rounded to so many digits, since runs differ by more than the next one."""
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def times(ratio):
    """A loss is never rounded up to a draw."""
    return f"{figure(min(ratio, 0.99) if ratio < 1 else ratio)}×"
