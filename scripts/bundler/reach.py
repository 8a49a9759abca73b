"""Keeps the declarations that the program can reach by name, which is right on every platform.

A name at namespace scope reaches the declarations in the headers that its own header includes.
Some others are found by their types instead: operators, specialisations, and functions that
argument-dependent lookup finds. Those stay if a type that they mention does. A member stays if its
class does and something may call it: kept code, the program, or the standard library.
"""

import collections
import dataclasses

from .declarations import parse
from .macros import without_empty_conditionals
from .tokens import is_name

# The language and the standard library look for these beside a type.
CUSTOMISATIONS = {"begin", "end", "get", "swap"}


def scope_of(piece):
    return tuple(name for name in piece.namespace if not name.startswith("inline "))


class Entry:
    """A piece, and what is known of it so far."""

    def __init__(self, piece):
        self.piece = piece
        self.tokens = piece.tokens
        self.declaration = declaration = parse(piece.tokens) if piece.tokens else None
        self.kept = set()  # its declaration, and those of its members
        self.mentioned = set()  # the names that its kept parts use without a qualifier
        self.names = set()
        self.anchors = []  # the entries of the types in its parameters or template arguments
        if declaration and declaration.name is not None and declaration.kind != "other":
            qualified = self.tokens[declaration.name - 1] == "::" and declaration.kind != "using"
            if not qualified and declaration.kind != "operator":
                self.names = {self.tokens[declaration.name]}
        if declaration and declaration.kind == "enum" and self.tokens[1] not in ("class", "struct"):
            self.names |= set(filter(is_name, self.tokens[declaration.body or 0:]))

    def own_tokens(self, declaration):
        """The indices of a declaration's tokens, less its members'."""
        if not declaration.members:
            return range(declaration.start, declaration.end)
        return range(declaration.start, declaration.body)

    def kept_tokens(self, declaration):
        if not declaration.members:
            return self.tokens[declaration.start:declaration.end]
        inside = [token for member in declaration.members if member in self.kept
                  for token in self.kept_tokens(member)]
        return self.tokens[declaration.start:declaration.body + 1] + inside + ["}", ";"]


class Reach:
    def __init__(self, pieces, outside):
        self.outside = outside
        self.entries = [Entry(piece) for piece in pieces]
        self.by_name = collections.defaultdict(list)
        for entry in self.entries:
            for name in entry.names:
                self.by_name[name].append(entry)
        self.member_names = outside.called | outside.roots | CUSTOMISATIONS
        self.called = set(CUSTOMISATIONS)  # with no qualifier
        self.named = set()  # (scope, name) of all that some kept code names
        self.waiting = []  # (entry, class, member) for the members of kept classes
        self.pending = []
        for entry in self.entries:
            if entry.declaration:
                self.find_anchors(entry)

    def find_anchors(self, entry):
        declaration = entry.declaration
        places = declaration.arguments
        if not entry.names and declaration.name is not None and declaration.kind != "operator":
            places = range(declaration.start, declaration.arguments.stop)  # X::f, or std::hash<X>
        entry.anchors = [other for i in places for other in self.by_name.get(entry.tokens[i], ())
                         if other.declaration.kind in ("class", "enum")
                         and other.piece.header in entry.piece.header.sees
                         and other.names != entry.names]

    def run(self):
        for name in self.outside.roots:
            for entry in self.by_name.get(name, ()):
                if "detail" not in entry.piece.namespace or "detail" in self.outside.roots:
                    self.name(entry, name)
        while True:
            while self.pending:
                self.follow(*self.pending.pop())
            for entry in self.entries:
                if entry.declaration and not entry.kept and self.is_found_by_type(entry):
                    self.keep(entry, entry.declaration)
            for entry, owner, member in self.waiting:
                if member not in entry.kept and self.is_needed(entry, owner, member):
                    self.keep(entry, member)
            if not self.pending:
                return self.kept_pieces()

    def name(self, entry, name):
        self.named.add((scope_of(entry.piece), name))
        if entry.declaration.kind == "function" or not entry.anchors:
            self.keep(entry, entry.declaration)

    def keep(self, entry, declaration):
        if declaration not in entry.kept:
            entry.kept.add(declaration)
            self.pending.append((entry, declaration))

    def is_found_by_type(self, entry):
        anchored = any(anchor.kept for anchor in entry.anchors)
        if not entry.names:
            return anchored or not entry.anchors
        if entry.declaration.kind == "function" and anchored and entry.names & self.called:
            return True
        # A definition, specialisation or overload in a later header.
        return (anchored or not entry.anchors) and any(
            (scope_of(entry.piece), name) in self.named for name in entry.names)

    def is_needed(self, entry, owner, member):
        tokens = entry.tokens
        if member.kind not in ("function", "alias", "variable", "class") or member.name is None:
            return True
        name = tokens[member.name]
        head = set(tokens[member.start:member.head_end or member.end])
        if member.kind == "function":
            special = name == tokens[owner.name or 0] or head & {"virtual", "override", "final"}
            if special or ("friend" in head and name in self.called):
                return True
        elif member.kind == "variable" and "static" not in head or name in self.outside.names:
            return True
        return name in self.member_names or name in entry.mentioned

    def follow(self, entry, declaration):
        tokens = entry.tokens
        self.waiting += [(entry, declaration, member) for member in declaration.members]
        top = entry.declaration
        # Code in a derived class, or outside its class, may name another entry's members bare.
        inherits = not entry.names or (top.kind == "class" and top.head_end != top.body)
        for i in entry.own_tokens(declaration):
            name, before = tokens[i], tokens[i - 1] if i else ""
            if before == "template":
                before = tokens[i - 2]
            if not is_name(name) or (before == "::" and tokens[i - 2] == "std"):
                continue
            if i == declaration.name and before != "::" and declaration is not top:
                continue
            if before in (".", "->", "::") or inherits:
                self.member_names.add(name)
            if before == ".":
                continue
            entry.mentioned.add(name)
            if before != "::" and tokens[i + 1:i + 2] == ["("]:
                self.called.add(name)
            for other in self.by_name.get(name, ()):
                if other.piece.header in entry.piece.header.sees:
                    self.name(other, name)

    def kept_pieces(self):
        spelled = {token for entry in self.entries if entry.kept
                   for token in entry.kept_tokens(entry.declaration)} | self.outside.roots
        filled = {scope_of(entry.piece)[:depth] for entry in self.entries
                  if entry.kept and entry.tokens[0][0] != "#"
                  for depth in range(len(entry.piece.namespace) + 1)}
        pieces = []
        for entry in self.entries:
            scope = scope_of(entry.piece)
            if entry.kept:
                tokens = entry.kept_tokens(entry.declaration)
                pieces.append(dataclasses.replace(entry.piece, tokens=tokens))
            elif not entry.tokens and scope not in filled and scope[-1] in spelled:
                filled.add(scope)  # for a using-directive's sake
                pieces.append(entry.piece)
        return without_empty_conditionals(pieces, lambda piece: "".join(piece.tokens[:1]))


def reachable(pieces, outside):
    return Reach(pieces, outside).run()
