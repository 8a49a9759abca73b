"""Spells the library in few bytes: short names, and macros for runs of tokens that recur."""

import collections
import itertools
import string

from .declarations import tokens_in_namespaces
from .local_names import POOL, with_short_local_names
from .tokens import KEYWORDS, is_name, joined, need_space, past_group

LONGEST_RUN = 20
RUNS_A_ROUND = 80
MACRO_COST = len("#define aB \n")


def short_names(taken):
    rest = string.ascii_letters + string.digits + "_"
    for length in itertools.count():
        names = map("".join, itertools.product(string.ascii_letters, *[rest] * length))
        yield from sorted((name for name in names
                           if name not in taken and name not in KEYWORDS and "__" not in name),
                          key=could_be_standard)


def could_be_standard(name):
    """A name like aB is in no standard header on any platform, so its macro needs no #undef."""
    return not (name[0].islower() and name[-1].isupper())


def attribute_names(tokens):
    names = set()
    for i, token in enumerate(tokens[:-1]):
        if token == "__attribute__" or token == tokens[i + 1] == "[":
            names.update(tokens[i:past_group(tokens, i + 1)])
    return names


def fenced_places(tokens, macro_calls):
    """The places that no macro of ours may cover: directives, and the calls of other macros, whose
    arguments are found before they are expanded."""
    places = set()
    for i, token in enumerate(tokens):
        if token[0] == "#":
            places.add(i)
        elif (token in macro_calls or token == "_Pragma") and tokens[i + 1] == "(":
            places.update(range(i, past_group(tokens, i + 1)))
    return places


class Abbreviator:
    """Works on a string with one character for each token, so that str does the searching."""

    FENCE = "\0"

    def __init__(self, tokens, fenced, renamed):
        self.spelling = {}  # of each character that stands for a token
        self.width = {self.FENCE: 0}  # in bytes, with two for a name that is still to be chosen
        self.is_word = {self.FENCE: False}
        self.fenced = [tokens[i] for i in sorted(fenced)]
        self.macros = {}  # character: run
        codes = {}
        for token in dict.fromkeys(tokens):
            width = 2 if token in renamed else len(token)
            codes[token] = self.new_code(width, need_space("a", token))
            self.spelling[codes[token]] = token
        self.text = "".join(self.FENCE if i in fenced else codes[token] for i, token in enumerate(tokens))

    def new_code(self, width, is_word):
        code = chr(len(self.width))
        self.width[code], self.is_word[code] = width, is_word
        return code

    def savings(self):
        """For each run, the bytes that a macro would save, with the spaces that it needs or spares."""
        text, saved = self.text, collections.defaultdict(int)
        word = [self.is_word[code] for code in text] + [False]
        ends = list(itertools.accumulate(
            (self.width[code] + (word[i] and word[i + 1]) for i, code in enumerate(text)), initial=0))
        starts = range(len(text))
        for length in range(1, LONGEST_RUN + 1):
            counts = collections.Counter(text[i:i + length] for i in starts)
            starts = [i for i in starts if i + length < len(text) and text[i + length - 1] != self.FENCE
                      and counts[text[i:i + length]] > 1]
            for i in starts:
                spaces = word[i + length] + (word[i - 1] and not word[i])
                saved[text[i:i + length]] += ends[i + length] - ends[i] - 2 - spaces
        return {run: gain - MACRO_COST - sum(map(self.width.get, run))
                for run, gain in saved.items() if gain > MACRO_COST}

    def abbreviate(self):
        while True:
            savings = self.savings()
            best = sorted(savings, key=savings.get, reverse=True)[:RUNS_A_ROUND]
            counts = {run: self.text.count(run) for run in best if savings[run] > 0}
            if not counts:
                return
            for run, count in counts.items():
                if self.text.count(run) > 0.9 * count:  # or else its saving is out of date
                    code = self.new_code(2, True)
                    self.macros[code] = run
                    self.text = self.text.replace(run, code)

    def tokens(self, run):
        """A macro's token is its character in a tuple, until it has a name."""
        fenced = iter(self.fenced)
        return [next(fenced) if code == self.FENCE else self.spelling.get(code, (code,))
                for code in run]


def minified(pieces, outside):
    tokens = tokens_in_namespaces(with_short_local_names(pieces, outside))
    fixed = outside.names | outside.roots | attribute_names(tokens) | set(POOL)
    renamed = {token for token in tokens if is_name(token) and token not in fixed and token[0] != "_"}
    abbreviator = Abbreviator(tokens, fenced_places(tokens, outside.macro_calls), renamed)
    abbreviator.abbreviate()
    body = abbreviator.tokens(abbreviator.text)
    macros = {(code,): abbreviator.tokens(run) for code, run in abbreviator.macros.items()}

    counts = collections.Counter(itertools.chain(body, macros, *macros.values()))
    fresh = short_names(outside.roots | outside.macros | (set(tokens) - renamed))
    names = {old: next(fresh) for old, _ in counts.most_common() if old in renamed or old in macros}

    def spelled(run):
        return joined([names.get(token, token) for token in run])

    leaking = [name for name in map(names.get, macros)
               if could_be_standard(name) or name in outside.names]
    return "".join([*(f"#define {names[macro]} {' '.join(spelled(run).splitlines())}\n"
                      for macro, run in macros.items()),
                    spelled(body), *(f"#undef {name}\n" for name in leaking)])
