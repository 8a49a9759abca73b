"""C++ text as a list of tokens. A directive is one token, which starts with '#'."""

import functools
import re

COMMENT = r"//(?:\\\n|[^\n])*|/\*.*?\*/"
LITERAL = r"""(?:u8|[uUL])?(?:R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)"
                            |"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')\w*"""
LEXEME = re.compile(
    rf"""(?P<blank>{COMMENT}|\\\n|[^\S\n]+) | \n | {LITERAL}
       | \.?\d(?:[eEpP][+-]|'?[\w.])* | \w+
       | <=>|->\*?|\.\.\.|\.\*|::|\+\+|--|&&|\|\||\#\#|(?:<<|>>|[-+*/%&|^<>=!])=? | .""",
    re.VERBOSE | re.DOTALL,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
KEYWORDS = frozenset(
    """alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class compl concept const consteval constexpr constinit const_cast continue co_await
    co_return co_yield decltype default defined delete do double dynamic_cast else enum explicit
    export extern false final float for friend goto if inline int long mutable namespace new noexcept
    not not_eq nullptr operator or or_eq override private protected public register reinterpret_cast
    requires return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
    wchar_t while xor xor_eq""".split()
)


def lines_of(text):
    """Yields each logical line twice over: as it is written, and with a space for each comment."""
    written, clean = [], []
    for lexeme in LEXEME.finditer(text if text.endswith("\n") else text + "\n"):
        written.append(lexeme[0])
        if lexeme[0] == "\n":
            yield "".join(written), "".join(clean).strip()
            written, clean = [], []
        elif not lexeme["blank"] or clean[-1:] != [" "]:
            clean.append(" " if lexeme["blank"] else lexeme[0])


def split(code):
    return [lexeme[0] for lexeme in LEXEME.finditer(code) if not lexeme["blank"] and lexeme[0] != "\n"]


def tokens_of(text):
    tokens = []
    for _, line in lines_of(text):
        tokens += ["#" + line[1:].lstrip()] if line.startswith("#") else split(line)
    return tokens


def directive_of(line):
    """("include", "<set>") for "# include<set>", and empty words for a line of code."""
    found = re.match(r"#\s*(\w+)\s*(.*)", line, re.DOTALL)
    return found.groups() if found else ("", "")


def nesting(line):
    """1 where a conditional opens, and -1 where one ends."""
    word = directive_of(line)[0]
    return word.startswith("if") - (word == "endif")


def is_name(token):
    return token.isidentifier() and token not in KEYWORDS


def names_in(text):
    return set(re.findall(r"\b[A-Za-z_]\w*", text))


def past_group(tokens, start):
    """The index after the bracket that closes the one at `start`."""
    depth = 0
    for i in range(start, len(tokens)):
        if tokens[i] in CLOSERS:
            depth += 1
        elif tokens[i] in (")", "]", "}"):
            depth -= 1
            if depth == 0:
                return i + 1
    raise IndexError("a bracket is never closed")


@functools.cache
def need_space(left, right):
    return split(left + right) != [left, right] or left[-1] + right[0] in ("<:", "<%", "%>", ":>")


def joined(tokens):
    """The shortest text of these tokens. A space becomes a line break where the line is long."""
    parts, last, length = [], None, 0
    for token in tokens:
        if token[0] == "#":
            parts.append(("\n" if last else "") + token + "\n")
            last, length = None, 0
            continue
        if last and need_space(last, token):
            parts.append("\n" if length > 200 else " ")
            length *= length <= 200
        parts.append(token)
        last, length = token, length + len(token)
    return "".join(parts) + ("\n" if last else "")
