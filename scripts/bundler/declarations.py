"""Finds where declarations begin and end and what they name, from their tokens alone."""

import dataclasses

from .tokens import CLOSERS, is_name, past_group

# Words whose parentheses hold no parameters.
NOT_CALLED = {"alignas", "decltype", "explicit", "noexcept", "__attribute__"}


@dataclasses.dataclass(eq=False)
class Declaration:
    """Places are indices into the tokens that were parsed."""

    start: int
    end: int = 0
    kind: str = "other"  # or class, enum, function, operator, variable, alias, using
    name: int = None  # None if there is no one name
    arguments: range = range(0)  # a function's parameters, or a specialisation's arguments
    head_end: int = None  # where the bases, the member initialisers or else the body begin
    body: int = None  # the opening brace
    members: list = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class Piece:
    """One declaration at namespace scope, or one directive; or nothing, for the namespace itself."""

    header: object
    namespace: tuple  # such as ("gridalg", "detail", "inline grids")
    tokens: list


def angle_ends(tokens, start):
    """Yields the ways to read `<` as a bracket, the likeliest first: an inner `<` may be less-than.
    Each is the index after the `>`, and whether that was a `>>` with a half to spare."""
    i = start + 1
    while i < len(tokens) and tokens[i] not in (";", ")", "]", "}"):
        if tokens[i] in (">", ">>"):
            yield i + 1, tokens[i] == ">>"
            return
        if tokens[i] == "<" and tokens[i - 1].isidentifier():
            for end, spare in angle_ends(tokens, i):
                yield from [(end, False)] if spare else angle_ends(tokens, end - 1)
        i = past_group(tokens, i) if tokens[i] in CLOSERS else i + 1


def step(tokens, i):
    """The index after one token, or after all that it opens."""
    if tokens[i] in CLOSERS:
        return past_group(tokens, i)
    if tokens[i] == "<":
        return next((end for end, spare in angle_ends(tokens, i) if not spare), i + 1)
    return i + 1


def past_semicolon(tokens, i):
    while tokens[i] != ";":
        i = past_group(tokens, i) if tokens[i] in CLOSERS else i + 1
    return i + 1


def past_constraint(tokens, i):
    """`i` is at the `requires` of a clause."""
    while True:
        i += 1
        if tokens[i] == "requires":
            i = past_group(tokens, past_group(tokens, i + 1) if tokens[i + 1] == "(" else i + 1)
        elif tokens[i] == "(":
            i = past_group(tokens, i)
        else:
            i += 1
            while tokens[i] in ("<", "::") or tokens[i - 1] in ("::", "template"):
                i = step(tokens, i)
        if tokens[i] not in ("&&", "||"):
            return i


def past_prefix(tokens, i):
    """Passes template heads, their constraints, and attributes."""
    while True:
        if tokens[i:i + 2] == ["template", "<"] or tokens[i] in ("alignas", "__attribute__"):
            i = step(tokens, i + 1)
        elif tokens[i] == "requires":
            i = past_constraint(tokens, i)
        elif tokens[i] == "[":
            i = past_group(tokens, i)
        else:
            return i


def parse(tokens, start=0):
    found = Declaration(start)
    if tokens[start][0] == "#" or tokens[start] in ("public", "protected", "private"):
        found.end = start + (1 if tokens[start][0] == "#" else 2)
        return found
    i = past_prefix(tokens, start)
    if tokens[i] in ("class", "struct", "union", "enum"):
        parse_type(tokens, i, found)
    elif tokens[i] in ("using", "namespace", "typedef", "static_assert"):
        found.end = past_semicolon(tokens, i)
        if tokens[i + 2] == "=":
            found.kind, found.name = "alias", i + 1
        elif tokens[i] == "using" and tokens[i + 1] not in ("namespace", "enum"):
            found.kind, found.name = "using", found.end - 2
    else:
        parse_declarator(tokens, i, found)
    return found


def parse_type(tokens, i, found):
    found.kind = "enum" if tokens[i] == "enum" else "class"
    i = past_prefix(tokens, i + 1)
    while tokens[i] not in ("{", ":", ";"):
        if is_name(tokens[i]):
            found.name = i
        elif tokens[i] == "<":
            found.arguments = range(i, step(tokens, i))
        i = step(tokens, i)
    found.head_end = i
    while tokens[i] not in ("{", ";"):
        i = step(tokens, i)
    found.end = past_semicolon(tokens, i)
    if tokens[i] == ";":
        return
    if past_group(tokens, i) + 1 != found.end:  # it declares a variable too
        found.kind, found.name = "other", None
        return
    found.body = i
    while found.kind == "class" and tokens[i + 1] != "}":
        found.members.append(parse(tokens, i + 1))
        i = found.members[-1].end - 1


def parse_declarator(tokens, i, found):
    """A function or a variable: whichever of `(` and the end of a name comes first tells."""
    while tokens[i] not in (";", "=", "{", ","):
        if tokens[i] == "operator":
            found.kind, found.name = "operator", i
            return parse_function(tokens, tokens.index("(", i + 2), found)
        if tokens[i] == "(" and tokens[i - 1] not in NOT_CALLED:
            if tokens[i + 1] in ("*", "&"):  # a pointer to a function or an array
                found.name = None
                break
            if tokens[i + 2:i + 4] == [")", "("]:  # (max)(...)
                found.name, i = i + 1, i + 3
            found.kind = "function"
            return parse_function(tokens, i, found)
        if is_name(tokens[i]) and tokens[i] not in NOT_CALLED:
            found.name, found.arguments = i, range(0)
        elif tokens[i] == "<":
            found.arguments = range(i, step(tokens, i))
        i = step(tokens, i)
    if found.name is None or tokens[i] == "," or "friend" in tokens[found.start:i]:
        found.name = None
    else:
        found.kind = "variable"
    found.end = past_semicolon(tokens, i)
    return None


def parse_function(tokens, i, found):
    found.arguments = range(i, past_group(tokens, i))
    while tokens[i] not in (";", "=", "{", ":"):
        i = past_constraint(tokens, i) if tokens[i] == "requires" else step(tokens, i)
    if tokens[i] in (";", "="):
        found.end = past_semicolon(tokens, i)
        return
    found.head_end = i
    while tokens[i] != "{" or (i != found.head_end and tokens[i - 1] not in (")", "}", "...")):
        i = step(tokens, i)
    found.body, found.end = i, past_group(tokens, i)


def pieces_of(header, tokens):
    scopes, i = [()], 0
    while i < len(tokens):
        opener = i + (tokens[i] == "inline")
        if tokens[i] == "}":
            scopes.pop()
            i += 1
        elif tokens[opener] == "namespace" and tokens[opener + 2] != "=":
            brace = tokens.index("{", i)
            path = " ".join(token for token in tokens[i:brace] if token != "namespace")
            scopes.append(scopes[-1] + tuple(path.split(" :: ")))
            yield Piece(header, scopes[-1], [])
            i = brace + 1
        else:
            end = parse(tokens, i).end
            yield Piece(header, scopes[-1], tokens[i:end])
            i = end


def tokens_in_namespaces(pieces):
    """The pieces as one run of tokens, which opens and closes as few namespaces as it can."""
    inline = {name for piece in pieces for name in piece.namespace if name.startswith("inline ")}
    tokens, current = [], ()
    for piece in [*pieces, Piece(None, (), [])]:
        wanted = tuple(f"inline {name}" if f"inline {name}" in inline else name
                       for name in piece.namespace)
        while current != wanted[:len(current)]:
            tokens.append("}")
            current = current[:-1]
        for words in map(str.split, wanted[len(current):]):
            tokens += [*words[:-1], "namespace", *words[-1:], "{"]
        tokens += piece.tokens
        current = wanted
    return tokens
