#!/usr/bin/env python3
"""Turns the C++ samples of Markdown pages into programs: doc_samples.py OUT_FOLDER PAGE...

A sample with its own main() is one program. The other samples of a page become the functions of one
program, with their #include lines hoisted. Errors point at the page's own lines.
"""

import re
import sys
from pathlib import Path

PRELUDE = "".join(f"#include <{name}>\n" for name in (
    "cassert cmath cstdint iostream random sstream string vector gridalg/gridalg.hpp".split()))
INCLUDE = re.compile(r"(?m)^#include .*$")


def programs_of(page):
    text = page.read_text(encoding="utf-8")
    includes, functions = [], []
    for sample in re.finditer(r"(?ms)^```cpp\n(.*?)^```", text):
        line = text.count("\n", 0, sample.start(1)) + 1
        place = f'#line {line} "{page}"\n'
        if "int main(" in sample[1]:
            own_headers = "#include <gridalg/" in sample[1]
            prelude = "" if own_headers else PRELUDE + "using namespace gridalg;\n"
            yield f"{page.stem}_{line}", prelude + place + sample[1]
        else:
            includes += INCLUDE.findall(sample[1])
            functions.append(f"[] {{\n{place}{INCLUDE.sub('', sample[1])}}}();\n")
    if functions:
        body = "".join(functions)
        yield page.stem, PRELUDE + "\n".join(includes) + f"\nusing namespace gridalg;\nint main() {{\n{body}}}\n"


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for path in sys.argv[2:]:
        for name, source in programs_of(Path(path)):
            Path(sys.argv[1], name + ".cpp").write_text(source, encoding="utf-8")
