"""Preprocesses the library as far as is the same for GCC and Clang on every platform.

The judge's platform may not be ours, so a condition that depends on it stays in the bundle.
"""

import dataclasses
import re

from .tokens import CLOSERS, directive_of, is_name, nesting, past_group, split

DEFINED = {"__GNUC__": True, "_MSC_VER": False, "GRIDALG_PORTABLE": False}


def split_at(tokens, separator):
    """The runs between those separators that no bracket encloses."""
    runs, i = [[]], 0
    while i < len(tokens):
        end = past_group(tokens, i) if tokens[i] in CLOSERS else i + 1
        if tokens[i] == separator:
            runs.append([])
        else:
            runs[-1] += tokens[i:end]
        i = end
    return runs


def truth_of(condition, defined):
    """True, False, or None if it depends on the platform."""
    for operator, decisive in (("||", True), ("&&", False)):
        if len(terms := split_at(condition, operator)) > 1:
            truths = [truth_of(term, defined) for term in terms]
            return decisive if decisive in truths else None if None in truths else not decisive
    if condition[0] == "(" and past_group(condition, 0) == len(condition):
        return truth_of(condition[1:-1], defined)
    if condition[0] == "!":
        truth = truth_of(condition[1:], defined)
        return None if truth is None else not truth
    if asked := re.fullmatch(r"defined\(?(\w+)\)?", "".join(condition)):
        return defined.get(asked[1])
    return {"0": False, "1": True}.get("".join(condition))


def without_empty_conditionals(items, line_of=lambda item: item):
    kept = []
    for item in items:
        kept.append(item)
        if nesting(line_of(item)) < 0:
            start = len(kept) - 2
            while directive_of(line_of(kept[start]))[0].startswith("el"):
                start -= 1
            if nesting(line_of(kept[start])) > 0:
                del kept[start:]
    return kept


@dataclasses.dataclass
class Conditional:
    reading: bool = False  # whether the present branch may be taken
    decided: bool = False  # whether some branch so far is sure to be
    stays: bool = False


class Preprocessor:
    def __init__(self, small=False):
        self.defined = {**DEFINED, "GRIDALG_SMALL_BUNDLE": small}
        self.macros = {}  # name: (parameters or None, body)
        self.open = []
        self.prelude = []  # the includes and definitions that stay, among their conditions
        self.everywhere = set()  # those includes that are under no condition

    def run(self, tokens):
        """A header's code, with no directives but the conditionals that stay."""
        out, code = [], []
        for token in tokens:
            if token[0] == "#":
                out += self.expanded(code) + self.obey(token)
                code = []
            elif self.reading():
                code.append(token)
        return out + self.expanded(code)

    def prelude_code(self):
        """The lines of the prelude that may name things."""
        return [line for line in self.prelude if line.startswith("#define")]

    def reading(self):
        return all(conditional.reading for conditional in self.open)

    def obey(self, line):
        word, rest = directive_of(line)
        if word.startswith(("if", "el", "endif")):
            kept = self.branch(word, rest)
            self.prelude += kept
            return kept
        if not self.reading():
            return []
        if word == "pragma":
            return [line]
        if word == "undef":
            self.macros.pop(rest, None)
        elif word == "define":
            self.define(rest)
        elif line not in self.everywhere:
            self.prelude.append(line)
            if not self.depends_on_platform():
                self.everywhere.add(line)
        return []

    def depends_on_platform(self):
        return any(conditional.stays for conditional in self.open)

    def define(self, text):
        head, name, parameters, body = re.fullmatch(r"((\w+)(\(.*?\))?)(.*)", text).groups()
        if self.depends_on_platform():
            self.prelude.append(" ".join(["#define", head, *self.expanded(split(body))]))
        else:
            self.macros[name] = (parameters and re.findall(r"\w+|\.\.\.", parameters), split(body))

    def branch(self, word, rest):
        if word == "endif":
            return ["#endif"] if self.open.pop().stays else []
        if word.startswith("if"):
            self.open.append(Conditional(decided=not self.reading()))
        current = self.open[-1]
        text = {"ifdef": f"defined({rest})", "ifndef": f"!defined({rest})", "else": "1"}.get(word, rest)
        text = re.sub(r"defined ?\((\w+)\)",
                      lambda asked: "1" if asked[1] in self.macros else asked[0], text)
        condition = self.expanded(split(text))
        truth = False if current.decided else truth_of(condition, self.defined)
        current.reading = truth is not False
        current.decided |= truth is True
        if truth is None:
            word, current.stays = "#elif " if current.stays else "#if ", True
            return [word + re.sub(r"\w+", lambda name: "".join(self.expanded([name[0]])), text)]
        return ["#else"] if truth and current.stays else []

    def expanded(self, tokens):
        out, i = [], 0
        while i < len(tokens):
            parameters, body = self.macros.get(tokens[i], (None, None))
            if body is None or (parameters is not None and tokens[i + 1:i + 2] != ["("]):
                out.append(tokens[i])
                i += 1
                continue
            end = i + 1 if parameters is None else past_group(tokens, i + 1)
            out += self.expanded(substituted(body, parameters or [], tokens[i + 2:end - 1]))
            i = end
        return out


def substituted(body, parameters, arguments):
    runs = split_at(arguments, ",")
    values = dict(zip(parameters, runs))
    if "..." in parameters:
        named = len(parameters) - 1
        values["__VA_ARGS__"] = arguments[sum(map(len, runs[:named])) + named:]
    out = []
    for before, token in zip(["", *body], body):
        value = values.get(token, [token]) if is_name(token) else [token]
        if before == "#":
            out[-1] = '"' + re.sub(r'(["\\])', r"\\\1", " ".join(value)) + '"'
        elif before == "##":
            out[-2:] = [out[-2] + value[0], *value[1:]]
        else:
            out += value
    return out
