"""Follows includes, and parts the library's headers from the program's own text."""

import dataclasses
import re
from pathlib import Path

from . import BundleError
from .tokens import directive_of, lines_of, nesting, tokens_of

INCLUDE = Path(__file__).resolve().parents[2] / "include"
# Macros that configure the standard library, and so must come before its first header.
SETTING = re.compile(r"(_[A-Z_]\w*|NDEBUG)\b")


def read(path):
    try:
        return path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError as error:
        raise BundleError(f"cannot read {path}: {error.strerror}") from error


def included_file(line, folder):
    """The file that a line includes, if it is the library's or lies beside the program."""
    word, rest = directive_of(line)
    found = re.fullmatch(r'<(.+)>|"(.+)"', rest) if word == "include" else None
    if not found:
        return None
    if found[2] and (folder / found[2]).is_file():
        return (folder / found[2]).resolve()
    name = found[1] or found[2]
    return INCLUDE / name if name.startswith("gridalg/") else None


@dataclasses.dataclass(eq=False)
class Header:
    path: Path
    tokens: list = dataclasses.field(default_factory=list)
    sees: set = dataclasses.field(default_factory=set)  # itself, and all that it includes


class Library:
    def __init__(self):
        self.headers = {}  # by path, each after those that it includes

    def add(self, path):
        if path not in self.headers:
            header = Header(path)
            header.sees.add(header)
            for token in tokens_of(read(path)):
                if token[0] == "#" and (other := included_file(token, path.parent)):
                    header.sees |= self.add(other).sees
                elif token != "#pragma once":
                    header.tokens.append(token)
            self.headers[path] = header
        return self.headers[path]


class Program:
    """The user's files as one text, without the includes of the library."""

    def __init__(self, paths, library, files_in_use):
        self.library = library
        self.files_in_use = files_in_use
        self.included_once = set()
        self.guards = {}
        self.lines = [line for path in paths for line in self.flatten(path.resolve(), 0, ())]
        self.text = "".join(written for written, _, _ in self.lines)
        # GCC finishes templates at the end of the file, under whatever options are then in force.
        if any(re.match(r"# ?pragma GCC (target|optimize)", clean) for _, clean, _ in self.lines):
            self.text = f"#pragma GCC push_options\n{self.text}#pragma GCC pop_options\n"

    def flatten(self, path, depth, parents):
        """Yields (as written, without comments, origin). `depth` counts the open conditionals."""
        lines = list(lines_of(read(path)))
        once = any(directive_of(clean) == ("pragma", "once") for _, clean in lines)
        guard = None
        if once and depth == 0:
            self.included_once.add(path)
        if once and (depth > 0 or path in self.guards):
            guard = self.guards.setdefault(path, f"GRIDALG_ONCE_{len(self.guards)}")
            yield f"#ifndef {guard}\n#define {guard}\n", f"#ifndef {guard}", None
        number = 1
        for written, clean in lines:
            depth += nesting(clean)
            other = included_file(clean, path.parent)
            if other and INCLUDE in other.parents:
                self.library.add(other)
            elif other in self.files_in_use:
                if other not in self.included_once and other not in parents:
                    yield from self.flatten(other, depth, (*parents, path))
            elif directive_of(clean) != ("pragma", "once"):
                yield written, clean, (number, path)
            number += written.count("\n")
        if guard:
            yield "#endif\n", "#endif", None

    def with_line_numbers(self):
        """The text, so marked that errors point into the user's own files."""
        parts, expected = [], None
        for written, _, origin in self.lines:
            if origin and origin != expected:
                parts.append(f'#line {origin[0]} "{origin[1].as_posix()}"\n')
            parts.append(written)
            expected = origin and (origin[0] + written.count("\n"), origin[1])
        return "".join(parts)

    def settings(self):
        """The directives, with their conditions, that set up the standard library."""
        kept, depth = [], 0
        for _, clean, _ in self.lines:
            word, rest = directive_of(clean)
            if depth == 0 and clean and word in ("include", ""):
                break
            depth += nesting(clean)
            if word.startswith(("if", "el", "endif")) or (
                    word in ("define", "undef") and SETTING.match(rest)):
                kept.append(clean)
        return kept
