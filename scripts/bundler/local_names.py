"""Gives the parameters and variables of each function, and of each template, the same few names.

A name is changed only where it is seen to be declared, and where it cannot mean anything else.
"""

import dataclasses
import itertools
import string

from .declarations import parse
from .tokens import is_name

# Few functions need more letters than these, and the rest go to the commonest global names.
LETTERS = "abcdefghijklmn"
POOL = [*LETTERS, *map("".join, itertools.product(LETTERS, string.digits))]
ENDS_A_TYPE = {"auto", "bool", "char", "class", "double", "float", "int", "long", "typename",
               "unsigned", ">", ">>", "&", "&&", "*", "..."}
FOLLOWS_A_NAME = {"=", ",", ")", ";", ":", "{", ">"}


def names_declared_by(tokens, declaration):
    """Errs towards more."""
    if declaration.name is None or declaration.kind == "enum":
        return set(tokens[declaration.start:declaration.end])
    return {tokens[declaration.name]}


def member_names(tokens, declaration):
    return {name for member in declaration.members
            for name in names_declared_by(tokens, member) | member_names(tokens, member)}


class Renamer:
    def __init__(self, pieces, outside):
        self.outside = outside
        self.globals = set(outside.macros)
        self.members = set(outside.called)
        for piece in pieces:
            self.globals.update(name.split()[-1] for name in piece.namespace if name)
            if piece.tokens and (declaration := parse(piece.tokens)).name is not None:
                self.globals |= names_declared_by(piece.tokens, declaration)
                self.members |= member_names(piece.tokens, declaration)
            else:
                self.globals.update(piece.tokens)

    def renamed(self, piece):
        if not piece.tokens:
            return piece
        tokens = list(piece.tokens)
        self.rename(tokens, parse(tokens), self.globals, set())
        return dataclasses.replace(piece, tokens=tokens)

    def rename(self, tokens, declaration, visible, taken):
        """`visible` holds the names declared further out, and `taken` their new spellings."""
        visible = visible | member_names(tokens, declaration)
        derived = declaration.kind == "class" and declaration.head_end != declaration.body
        if derived or (declaration.name and tokens[declaration.name - 1] in ("::", "~")):
            visible |= self.members
        places = range(declaration.start, declaration.end)
        stop = declaration.body if declaration.members else declaration.end
        if declaration.kind != "class" and "struct" in tokens[places.start:stop]:
            return  # its members may be named elsewhere
        names = self.local_names(tokens, places, stop, visible | taken)
        staying = set(tokens[places.start:places.stop]) - set(names) | taken
        spellings = dict(zip(names, (name for name in POOL if name not in staying)))
        for i in places:
            tokens[i] = spellings.get(tokens[i], tokens[i])
        for member in declaration.members:
            self.rename(tokens, member, visible, taken | set(spellings.values()))

    def local_names(self, tokens, places, stop, visible):
        """Those declared before `stop`, in order."""
        declared, shared = {}, set()
        for i in places[1:-1]:
            before, name, after = tokens[i - 1:i + 2]
            if before == "template":
                before = tokens[i - 2]
            if before in (".", "->", "::") or (after == "(" and name in self.outside.names):
                shared.add(name)
            elif i < stop and after in FOLLOWS_A_NAME and (before in ENDS_A_TYPE or is_name(before)):
                declared[name] = True
        return [name for name in declared
                if is_name(name) and name[0] != "_" and name not in shared and name not in visible]


def with_short_local_names(pieces, outside):
    return list(map(Renamer(pieces, outside).renamed, pieces))
