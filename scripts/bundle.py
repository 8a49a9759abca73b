#!/usr/bin/env python3
"""Bundles gridalg into one file, for judges that take no more.

  bundle.py sums pattern > gridalg.hpp     a header with these parts; "all" for every part
  bundle.py io/read > gridalg.hpp          or with any headers under include/gridalg
  bundle.py solution.cpp > submit.cpp      a program, with just the headers that it includes

A program's bundle is also shrunk: unused code goes, and the library's names are shortened, but for
those that the program or the standard library uses. That takes a C++ compiler, $CXX or else c++,
and the result is for GCC and Clang.
"""

import argparse
import collections
import itertools
import os
import re
import string
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include"
LICENCE = "// gridalg. Copyright (c) 2027 The gridalg authors. SPDX-License-Identifier: MIT\n"

TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<text>R"\((?:.*?)\)"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+')
      | (?P<number>\.?\d(?:[eEpP][+-]|'?[\w.])*)
      | (?P<name>(?:std::)?[A-Za-z_]\w*)
      | (?P<space>\s+)
      | (?P<symbol>.)""",
    re.VERBOSE | re.DOTALL,
)
# Whole tokens, or symbols that may make up one.
RUN_PIECE = re.compile(r"""\"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|\.?\d(?:[eEpP][+-]|'?[\w.])*|\w+|[-+<>=&|!:*/%^.]+|.""")
DECLARATION = re.compile(
    r"""(?:template\ <.*>\n)?
        (?:(?:struct|class)\ (?P<type>\w+)\b.*|(?!\#|template|using|concept)[^(=\n]*\ (?P<function>\w+)\(.*)
        (?:\n(?:\ .*)?)*(?:\n\};?)?""",
    re.VERBOSE,
)
GNU_BRANCH = re.compile(r"(?ms)^#if GRIDALG_GNU\n(.*?)^(?:#else\n.*?^)?#endif\n")
OWN_INCLUDE = re.compile(r'#include (?:<(gridalg/.+?)>|"(.+?)")')
STANDARD_INCLUDE = re.compile(r"#include <(\w+)>")
# Two symbols that would become another token if the space between them went.
JOINING = {"++", "--", "&&", "||", "<<", ">>", "::", "->", "/*", "//", "<:", "[[", "..", "<%"} | {
    first + "=" for first in "+-*/%&|^<>=!"
}
# Words that the compiler knows, and that the standard headers need not mention.
BUILT_IN = set(
    """always_inline clang cold defined elif endif error flatten gnu GCC ifdef ifndef include likely
    main maybe_unused nodiscard noinline noreturn pragma target undef unlikely unroll vector_size
    define fallthrough goto final override do and or not xor asm""".split()
)


def tokens_of(text):
    return [(m.lastgroup, m.group()) for m in TOKEN.finditer(text) if m.lastgroup != "comment"]


def names_in(text):
    return set(re.findall(r"[A-Za-z_]\w*", text))


class Sources:
    """The library's text and the program's, each file once and after those that it includes."""

    def __init__(self):
        self.seen = set()
        self.standard = set()
        self.library = ""
        self.program = ""

    def add(self, path):
        path = path.resolve()
        if path in self.seen:
            return
        self.seen.add(path)
        in_library = INCLUDE in path.parents
        kept = []
        depth = 0  # of #if; an include under one stays where it is
        for line in path.read_text(encoding="utf-8-sig").splitlines():
            depth += line.startswith("#if") - line.startswith("#endif")
            if own := OWN_INCLUDE.match(line):
                self.add(INCLUDE / own[1] if own[1] else path.parent / own[2])
            elif depth == 0 and (standard := STANDARD_INCLUDE.match(line)):
                self.standard.add(standard[1])
            elif line != "#pragma once":
                kept.append(line + "\n")
        if in_library:
            self.library += "".join(kept)
        else:
            self.program += compact("".join(kept)) if path.suffix in (".h", ".hpp") else "".join(kept)

    def includes(self):
        return "".join(f"#include <{name}>\n" for name in sorted(self.standard))


def squeeze(tokens):
    """Joins tokens, keeping only the spaces that part two of them."""
    out = []
    spaced = False
    last = ""
    for kind, value in tokens:
        if kind == "space":
            spaced = True
            continue
        if spaced and last:
            words = re.match(r"[\w\"']", last[-1]) and re.match(r"[\w\"']", value)
            if words or last[-1] + value[0] in JOINING or (last[0].isdigit() and value == "."):
                out.append(" ")
        out.append(value)
        last, spaced = value, False
    return "".join(out)


def compact(text, renamed={}):
    """Without comments and needless space. Directives keep their own lines and their spaces."""
    text = "".join(renamed.get(value, value) for _, value in tokens_of(text.replace("\\\n", " ")))
    lines = []
    for is_directive, run in itertools.groupby(text.splitlines(), lambda line: line.startswith("#")):
        if is_directive:
            lines += [re.sub(r"  +", " ", line.strip()) for line in run]
        else:
            lines += [squeeze(tokens_of(part)) for part in re.split(r"\n\n(?=\S)", "\n".join(run))]
    return "".join(line + "\n" for line in lines if line)


def standard_names(includes):
    compiler = os.environ.get("CXX", "c++")
    command = [compiler, "-std=c++20", "-E", "-P", "-dD", "-x", "c++", "-"]
    done = subprocess.run(command, input=includes, capture_output=True, text=True, check=True)
    return names_in(done.stdout)


def without_unused(library, program):
    """Drops the static_asserts, the code for other compilers than GCC and Clang, and the free
    functions and types that nothing names. It leans on the library's format: a blank line before
    each declaration, and all but its ends indented."""
    library = re.sub(r"(?m)^ *//.*\n|\[\[nodiscard\]\] ?|^ +static_assert\((?s:.*?)\);\n", "", library)
    library = GNU_BRANCH.sub(r"\1", library)
    blocks = re.split(r"\n\n(?=\S)", library)
    declared = [match and (match["type"] or match["function"]) for match in map(DECLARATION.fullmatch, blocks)]
    needed = names_in(program) | {None, "operator"}
    waiting = set(range(len(blocks)))
    while reached := {i for i in waiting if declared[i] in needed}:
        waiting -= reached
        needed |= names_in("\n".join(blocks[i] for i in reached))
    library = "\n\n".join(block for i, block in enumerate(blocks) if i not in waiting)
    return re.sub(r"(?m)^\}  // namespace (\S+)\s+namespace \1 \{$", "", library)


def short_names(taken):
    letters = string.ascii_letters.replace("I", "")  # I is C's imaginary unit
    pairs = map("".join, itertools.product(letters, letters + string.digits))
    names = itertools.chain(letters, pairs, (f"Q{i}" for i in itertools.count(100)))
    return (name for name in names if name not in taken)


def abbreviate(text, fresh):
    """Gives a macro to each run of tokens that is common enough to pay for one. A line that calls a
    macro is left alone, since the arguments are found before they are expanded."""
    calls = re.compile(r"^#|\b(%s)\(" % "|".join(re.findall(r"(?m)^#define (\w+)\(", text) + ["assert", "_Pragma"]))
    lines = [line if calls.search(line) else RUN_PIECE.findall(line) for line in text.splitlines()]
    open_lines = [line for line in lines if isinstance(line, list)]
    macros = ""
    while True:
        savings = collections.Counter()
        for line, length in itertools.product(open_lines, range(2, 9)):
            for before, *run, after in zip(*(line[i:] for i in range(length + 2))):
                if run[0] != " " != run[-1]:
                    savings[tuple(run)] += sum(map(len, run)) - 2 - is_word(before[-1]) - is_word(after[0])
        runs = [run for run, saved in savings.most_common(60) if saved > len("".join(run)) + 15]
        if not runs:
            return macros + compact("".join("".join(line) + "\n" for line in lines))
        replaced = set()
        for run in runs:
            if not replaced.isdisjoint(zip(run, run[1:])):
                continue  # its count is out of date
            replaced.update(zip(run, run[1:]))
            name = next(fresh)
            macros += f"#define {name} {''.join(run)}\n"
            for line in open_lines:
                replace_runs(line, list(run), name)


def is_word(character):
    return character.isalnum() or character in "_\"'"


def replace_runs(line, run, name):
    for i in reversed([i for i in range(1, len(line) - len(run)) if line[i] == run[0]]):
        end = i + len(run)
        if end < len(line) and line[i:end] == run:
            line[i:end] = [" "] * is_word(line[i - 1][-1]) + [name] + [" "] * is_word(line[end][0])


def shrink(sources):
    """Gives the commonest names the shortest new ones. A name that must stay, such as a keyword,
    gets a macro where that pays."""
    library = without_unused(sources.library, sources.program)
    program = {value for kind, value in tokens_of(sources.program) if kind == "name"}
    standard = {name for name in standard_names(sources.includes()) if len(name) > 1}
    kept = standard | program | BUILT_IN
    counts = collections.Counter(value for kind, value in tokens_of(library) if kind == "name")
    directives = names_in("\n".join(re.findall(r"(?m)^#.*", library)))
    fresh = short_names(kept)
    renamed = {}
    macros = ""
    for name, count in counts.most_common():
        if name not in kept and not name.startswith(("_", "std::", "GRIDALG_PORTABLE")):
            renamed[name] = next(fresh)
        elif name not in directives and (len(name) - 2) * count > len(name) + 12:
            renamed[name] = next(fresh)
            macros += f"#define {renamed[name]} {name}\n"
    return macros + abbreviate(compact(library, renamed), fresh)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", nargs="+", metavar="PART_OR_PROGRAM")
    sources = Sources()
    for name in parser.parse_args().inputs:
        header = INCLUDE / "gridalg" / ("gridalg.hpp" if name == "all" else name + ".hpp")
        path = Path(name) if Path(name).suffix else header
        try:
            sources.add(path)
        except OSError as error:
            parser.error(f"cannot read {error.filename}: {error.strerror}")
    if sources.program:
        body = shrink(sources) + "\n" + sources.program
    else:
        body = "#ifndef GRIDALG_BUNDLE\n#define GRIDALG_BUNDLE\n" + compact(sources.library) + "#endif\n"
    sys.stdout.write(LICENCE + sources.includes() + body)


if __name__ == "__main__":
    main()
