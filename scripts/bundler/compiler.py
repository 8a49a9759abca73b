"""The questions that the bundler asks of $CXX."""

import os
import shlex
import subprocess
from pathlib import Path

from . import BundleError


class Compiler:
    def __init__(self, *flags):
        self.command = [*shlex.split(os.environ.get("CXX") or "c++"), "-std=c++20",
                        *shlex.split(os.environ.get("CXXFLAGS", "")), *flags]

    def run(self, text, *flags, failure):
        """Returns the output and the remarks, or raises `failure` with the first errors."""
        try:
            done = subprocess.run([*self.command, *map(str, flags), "-x", "c++", "-"], input=text,
                                  capture_output=True, encoding="utf-8", errors="surrogateescape")
        except OSError as error:
            raise BundleError(f"cannot run {self.command[0]}: {error.strerror}. "
                              "Set CXX to g++ or clang++") from error
        if done.returncode != 0:
            lines = [line for line in done.stderr.splitlines() if not line.startswith("..")]
            first = next((i for i, line in enumerate(lines) if "error: " in line), 0)
            shown = [line[:400] for line in lines[max(first - 5, 0):first + 25]]
            raise BundleError("\n".join([failure + ":", *shown]))
        return done.stdout, done.stderr

    def files_read_by(self, path, library):
        _, tree = self.run(f'#include <gridalg/gridalg.hpp>\n#include "{path.resolve()}"\n',
                           "-E", "-H", "-w", "-I", library, failure=f"{path} does not compile")
        return {Path(line.lstrip(".").strip()).resolve() for line in tree.splitlines()
                if line.startswith(".")}

    def preprocessed(self, text):
        """With the definitions of its macros."""
        return self.run(text, "-E", "-P", "-dD", "-w", failure="the program does not compile")[0]

    def check(self, text, *flags, failure):
        self.run(text, "-fsyntax-only", "-w", *flags, failure=failure)

    def build(self, text, failure):
        self.run(text, "-S", "-w", "-o", "-", failure=failure)
