"""Asks the compiler which code this program never uses, and cuts that out.

Each function body, class body and branch of an `if constexpr` gets a mark. One kind of mark draws a
warning when it is instantiated, and the other is a comment in the assembly when code is emitted.
What leaves no trace is cut, but its declaration stays, so overload resolution cannot change. If
another platform does need a cut part, the bundle fails to compile there; it never misbehaves.
"""

import collections
import dataclasses
import itertools
import re

from .declarations import Piece, parse, past_semicolon, tokens_in_namespaces
from .tokens import joined, nesting, past_group, split

# A local enum is a dependent type, which delays the mark until its template is instantiated.
MARKS = """
template <int N> [[deprecated]] constexpr int gridalg_used = N;
template <int N> struct gridalg_once { static_assert(gridalg_used<N> >= 0); };
template <int N, class Local> constexpr bool gridalg_mark = sizeof(gridalg_once<N>) > 0;
"""
ADVICE = '"bundle this again with CXX set to this compiler"'
CUT_DECLARATION = Piece(None, (), split(f"[[noreturn, gnu::error({ADVICE})]] void gridalg_cut();"))
FAILS_IF_EMITTED = split("{ gridalg_cut(); }")
FAILS_IF_INSTANTIATED = split(
    f"{{ enum gridalg_local {{}}; static_assert(!sizeof(gridalg_local), {ADVICE}); }}")


@dataclasses.dataclass
class Site:
    start: int  # tokens[start:end] go if it is unused
    body: int
    end: int
    kind: str  # class, branch, or a function_kind


def past_statement(tokens, i):
    while tokens[i] == "[" and tokens[i + 1] == "[" or tokens[i] == "_Pragma":
        i = past_group(tokens, i + (tokens[i] == "_Pragma"))
    if tokens[i] == "{":
        return past_group(tokens, i)
    if tokens[i] not in ("if", "for", "while", "switch"):
        return past_semicolon(tokens, i)
    end = past_statement(tokens, past_group(tokens, tokens.index("(", i)))
    return past_statement(tokens, end + 1) if tokens[i] == "if" and tokens[end] == "else" else end


def branch_sites(tokens):
    for i in range(len(tokens) - 1):
        if tokens[i] == "if" and tokens[i + 1] == "constexpr":
            start = past_group(tokens, i + 2)
            end = past_statement(tokens, start)
            yield Site(start, start, end, "branch")
            if tokens[end] == "else":
                yield Site(end + 1, end + 1, past_statement(tokens, end + 1), "branch")


def function_kind(tokens, function):
    """The compiler may read a body without emitting it: for a value, or for a type."""
    before = tokens[function.start:function.arguments.start]
    after = tokens[function.arguments.stop:function.head_end]
    if "constexpr" in before or "consteval" in before:
        return "constexpr"
    return "deduced" if "auto" in (after if "->" in after else before) else "emitted"


def body_sites(tokens, declaration, qualifiers):
    if declaration.body is None or declaration.kind == "enum":
        return
    if declaration.kind != "class":
        kind = function_kind(tokens, declaration)
        yield Site(declaration.body, declaration.body, declaration.end, kind)
    elif declaration.name is not None and tokens[declaration.name] not in qualifiers:
        yield Site(declaration.head_end, declaration.body, declaration.end - 1, "class")
    for member in declaration.members:
        yield from body_sites(tokens, member, qualifiers)


def classes_with_outside_members(pieces):
    """Their bodies must stay, to declare those members."""
    names = set()
    for tokens in (piece.tokens for piece in pieces if piece.tokens):
        name = parse(tokens).name
        if name and ("::" in tokens[name - 1:name] or tokens[name - 1] == "~"):
            names.update(tokens[:name])
    return names


def conditional_depths(pieces):
    """For each piece, how many directives' conditions each place lies under."""
    depth = 0
    for piece in pieces:
        changes = (nesting(token) if token[0] == "#" else 0 for token in piece.tokens)
        depths = list(itertools.accumulate(changes, initial=depth))
        depth = depths[-1]
        yield depths


def functions_for_other_platforms(pieces):
    """The free functions that conditional code calls, which this compiler may never have read."""
    def calls(tokens):
        return {name for name, after in zip(tokens, tokens[1:]) if after in ("(", "<")}

    bodies, called = collections.defaultdict(list), set()
    for piece, depths in zip(pieces, conditional_depths(pieces)):
        called |= calls([token for token, depth in zip(piece.tokens, depths) if depth > 0])
        if piece.tokens and (declaration := parse(piece.tokens)).kind == "function":
            bodies[piece.tokens[declaration.name]] += piece.tokens
    found = set()
    while fresh := (called & bodies.keys()) - found:
        found |= fresh
        called.update(*(calls(bodies[name]) for name in fresh))
    return found


def sites_of(pieces):
    """For each piece, the sites that do not depend on the platform by a directive."""
    qualifiers = classes_with_outside_members(pieces)
    spared = functions_for_other_platforms(pieces)
    for piece, depths in zip(pieces, conditional_depths(pieces)):
        tokens, sites = piece.tokens, []
        if tokens and tokens[(declaration := parse(tokens)).name or 0] not in spared:
            sites = [*body_sites(tokens, declaration, qualifiers), *branch_sites(tokens)]
        yield sorted((site for site in sites if depths[site.start] == depths[site.end] == 0),
                     key=lambda site: (site.start, -site.end))


def marked(tokens, sites, first_number):
    before = [[] for _ in range(len(tokens) + 1)]
    for number, site in enumerate(sites, first_number):
        local = f"gridalg_local{number}"
        mark = split(f'asm("/* gridalg_used<{number}> */");' if site.kind == "emitted" else
                     f"enum {local} {{}}; static_assert(gridalg_mark<{number}, {local}>);")
        if site.kind == "branch":
            before[site.start] += ["{", *mark]
            before[site.end].insert(0, "}")
        else:
            before[site.body + 1] += mark
    return [each for extra, token in zip(before, [*tokens, None]) for each in [*extra, token] if each]


def without(tokens, sites):
    kept, done = [], 0
    for site in sites:
        if site.start >= done:
            # Clang wants a return in a constexpr function, even in one that it never instantiates.
            left = {"emitted": FAILS_IF_EMITTED, "constexpr": tokens[site.start:site.end]}
            kept += tokens[done:site.start] + left.get(site.kind, FAILS_IF_INSTANTIATED)
            done = site.end
    return kept + tokens[done:]


def without_unused(pieces, assemble, compilers):
    """`assemble` makes the whole program from the library's text."""
    sites, first_numbers = list(sites_of(pieces)), [0]
    for some in sites:
        first_numbers.append(first_numbers[-1] + len(some))
    work = list(zip(pieces, sites, first_numbers))
    probe = [dataclasses.replace(piece, tokens=marked(piece.tokens, some, first))
             for piece, some, first in work]
    text = assemble(MARKS + joined(tokens_in_namespaces(probe)))
    used = set()
    for compiler in compilers:
        traces = compiler.run(text, "-S", "-O0", "-o", "-", "-Wdeprecated-declarations", "-Wno-error",
                              "-ftemplate-backtrace-limit=1", "-fdiagnostics-color=never",
                              failure="the marked bundle does not build, which is a fault of bundle.py")
        used.update(map(int, re.findall(r"gridalg_(?:used|once)<(\d+)>", "".join(traces))))
    return [dataclasses.replace(piece, tokens=without(
        piece.tokens, [site for number, site in enumerate(some, first) if number not in used]))
        for piece, some, first in work]
