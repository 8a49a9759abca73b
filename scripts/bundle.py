#!/usr/bin/env python3
"""Bundles gridalg into one file, for judges that take no more.

  bundle.py solution.cpp > submit.cpp      a program, after just the code that it needs
  bundle.py sums pattern > gridalg.hpp     a header with these parts; "all" for every part
  bundle.py io/read > gridalg.hpp          or with any headers under include/gridalg

The result is checked with $CXX, or else c++, and $CXXFLAGS. A program's bundle is for GCC and Clang.
"""

import argparse
import re
import sys
from pathlib import Path

from bundler import BundleError
from bundler.compiler import Compiler
from bundler.declarations import pieces_of
from bundler.macros import Preprocessor, without_empty_conditionals
from bundler.minify import minified
from bundler.reach import reachable
from bundler.sources import INCLUDE, Library, Program, read
from bundler.tokens import joined, lines_of, names_in, past_group, tokens_of
from bundler.unused import CUT_DECLARATION, without_unused

LICENCE = "// gridalg. Copyright (c) 2027 The gridalg authors. SPDX-License-Identifier: MIT\n"


class Outside:
    """The names that the library shares with the program and with the headers of both."""

    def __init__(self, code, preprocessed):
        self.roots = names_in(code)
        self.names = names_in(preprocessed)
        self.called = set(re.findall(r"(?:\.|->|::) ?(\w+) ?\(", preprocessed))
        self.macros = set(re.findall(r"(?m)^#define (\w+)", preprocessed))
        self.macro_calls = set(re.findall(r"(?m)^#define (\w+)\(", preprocessed + code))


def size_of(text):
    return len(text.encode(errors="surrogateescape"))


def without_checks(tokens):
    """The program has already been compiled with them."""
    kept, i = [], 0
    while i < len(tokens):
        if tokens[i] == "static_assert" and tokens[i - 1] not in (")", "else"):
            i = past_group(tokens, i + 1) + 1
        elif tokens[i:i + 2] == ["[", "["] and tokens[i + 2] in ("nodiscard", "maybe_unused") and (
                tokens[i + 3] == "]"):
            i += 5
        else:
            kept.append(tokens[i])
            i += 1
    return kept


def compilers_for(paths):
    """Most judges define ONLINE_JUDGE. A program that asks must work without it too, if it can."""
    compilers, files = [], set()
    for compiler in (Compiler("-DONLINE_JUDGE"), Compiler()):
        try:
            files.update(*(compiler.files_read_by(path, INCLUDE) for path in paths))
        except BundleError:
            if not compilers:
                raise
            break
        compilers.append(compiler)
    return compilers, files


def bundle_program(paths, library, limit):
    for path in paths:
        read(path)
    compilers, files_in_use = compilers_for(paths)
    program = Program(paths, library, files_in_use)
    if "ONLINE_JUDGE" not in program.text:
        del compilers[1:]

    # The library goes first, out of reach of the program's macros, pragmas and using-directives.
    settings = joined(without_empty_conditionals(program.settings()))
    includes = "".join(f'#include "{path.as_posix()}"\n' for path in library.headers)
    compilers[0].check(settings + includes + program.with_line_numbers(), "-I", INCLUDE,
                       failure="the program does not compile")

    def code_of(preprocessor):
        return [piece for header in library.headers.values()
                for piece in pieces_of(header, without_checks(preprocessor.run(header.tokens)))]

    preprocessor = Preprocessor()
    pieces = code_of(preprocessor)
    prelude = settings + joined(without_empty_conditionals(preprocessor.prelude))
    code = "\n".join([*preprocessor.prelude_code(), *(clean for _, clean in lines_of(program.text))])
    outside = Outside(code, "".join(each.preprocessed(prelude + program.text) for each in compilers))

    def assemble(library_text):
        return LICENCE + prelude + library_text + program.text

    def cut(pieces):
        used = reachable(without_unused(pieces, assemble, compilers), outside)
        return assemble(minified([CUT_DECLARATION, *used], outside))

    pieces = reachable(pieces, outside)
    bundle = assemble(minified(pieces, outside))
    if size_of(bundle) >= limit:
        bundle = cut(pieces)
        print(f"bundle.py: to save space, cut what {compilers[0].command[0]} does not use",
              file=sys.stderr)
    if size_of(bundle) >= limit:
        fewer = reachable(code_of(Preprocessor(small=True)), outside)
        if [piece.tokens for piece in fewer] != [piece.tokens for piece in pieces]:
            bundle = cut(fewer)
            print("bundle.py: and left out the methods for large inputs, which so take longer",
                  file=sys.stderr)
    for compiler in compilers:
        compiler.build(bundle, failure="the bundle does not build, which is a fault of bundle.py")
    return bundle


def bundle_header(library):
    code = joined([token for header in library.headers.values() for token in header.tokens])
    bundle = f"{LICENCE}#ifndef GRIDALG_BUNDLE\n#define GRIDALG_BUNDLE\n{code}#endif\n"
    Compiler().check(bundle, failure="the bundle does not compile")
    return bundle


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", nargs="+", metavar="PROGRAM_OR_PART")
    parser.add_argument("--limit", type=int, default=64, metavar="KB",
                        help="the size that the judge takes (default: 64)")
    arguments = parser.parse_args()
    inputs, limit = arguments.inputs, arguments.limit * 1024
    programs = [Path(name) for name in inputs if Path(name).suffix]
    try:
        library = Library()
        for part in (name for name in inputs if not Path(name).suffix):
            library.add(INCLUDE / "gridalg" / ("gridalg.hpp" if part == "all" else part + ".hpp"))
        bundle = bundle_program(programs, library, limit) if programs else bundle_header(library)
    except BundleError as error:
        sys.exit(f"bundle.py: {error}")
    sys.stdout.buffer.write(bundle.encode(errors="surrogateescape"))
    size = size_of(bundle)
    warning = f", which is past the limit of {arguments.limit} KB" if size >= limit else ""
    print(f"bundle.py: {size} bytes{warning}", file=sys.stderr)


if __name__ == "__main__":
    main()
