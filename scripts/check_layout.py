#!/usr/bin/env python3
"""Holds the headers to the layout that docs/architecture.md describes, and docs/reference.md to the
headers. Prints each fault, and fails if there is one."""

import re
import sys
from pathlib import Path

from bundler.declarations import parse, pieces_of
from bundler.macros import Preprocessor
from bundler.sources import INCLUDE, Library
from bundler.tokens import is_name

ROOT = INCLUDE / "gridalg"
REFERENCE = INCLUDE.parent / "docs" / "reference.md"

# A header may include those of its own layer and of earlier ones. A layer is a folder, less the
# headers that another names. The public types that machinery needs come before it, and calls after.
LAYERS = [
    "limits errors count_like",
    "detail/",
    "detail/numeric/",
    "detail/simd/",
    "detail/graph/",
    "grid/geometry",
    "detail/grid/",
    "grid/ grid",
    "detail/grid/make_grid detail/grid/read_run detail/grid/row_source detail/grid/source_view "
    "detail/grid/extent",
    "grid/optional_grid",
    "sums/sum_traits sums/optional_number sums/table_options",
    "detail/sums/tables/",
    "detail/sums/windows/pixel_cell",
    "sums/sum_t sums/border sums/no_data_value sums/window_options sums/window_sum "
    "sums/footprint sums/window_like sums/common_cell_t",
    "detail/sums/windows/",
    "detail/sums/rectangles/",
    "sums/",
    "detail/pattern/internals detail/pattern/same_colour detail/pattern/symmetry",
    "pattern/cost_type pattern/cost_function pattern/pattern_options "
    "pattern/pattern pattern/window_cost",
    "detail/pattern/",
    "pattern/",
    "partition/partition_options partition/balance_options partition/part_count partition/objective "
    "partition/partition_result partition/balance_result partition/rebalance_options "
    "partition/rebalance_result partition/halo_options",
    "detail/partition/common/",
    "detail/partition/guillotine/",
    "detail/partition/enumerate/",
    "detail/partition/count/",
    "detail/partition/best/",
    "detail/partition/balance/",
    "detail/partition/fewest/",
    "partition/",
    "tiling/orientation tiling/placement tiling/packing tiling/board_like tiling/modular tiling/random_engine",
    "tiling/placement_function detail/tiling/model/outline",
    "tiling/piece",
    "detail/tiling/model/",
    "detail/tiling/sweep/",
    "detail/tiling/dense/",
    "detail/tiling/strip/",
    "detail/tiling/symmetry/",
    "detail/tiling/search/",
    "detail/tiling/count/",
    "detail/tiling/sample/",
    "detail/packing/",
    "detail/tiling/find/",
    "tiling/",
    "io/parse_error io/svg_options",
    "detail/io/read/",
    "detail/io/draw/",
    "io/",
    "./",
]
RANKS = {member: rank for rank, layer in enumerate(LAYERS) for member in layer.split()}

# Below gridalg::detail, where that is not the folder's own path. `grid` and `pattern` name classes.
NAMESPACES = {
    "grid": "grids", "pattern": "patterns", "sums/tables": "tables", "sums/windows": "windows",
    "sums/rectangles": "rectangles",
    "partition/common": "partition", "tiling/model": "tiling", "io/read": "read", "io/draw": "draw",
}


def name_of(header):
    return header.path.relative_to(ROOT).with_suffix("")


def rank_of(header):
    name = name_of(header)
    return RANKS.get(name.as_posix(), RANKS.get(f"{name.parent.as_posix()}/"))


def include_faults(headers):
    for header in headers:
        if rank_of(header) is None:
            yield f"{name_of(header)}.hpp lies in a folder that has no layer"
    placed = {header.path: header for header in headers if rank_of(header) is not None}
    for header in placed.values():
        for path in re.findall(r"#include <(gridalg/.+)>", header.path.read_text(encoding="utf-8")):
            if INCLUDE / path in placed and rank_of(placed[INCLUDE / path]) > rank_of(header):
                yield f"{name_of(header)}.hpp includes {path}, which lies in a later layer"


def namespace_faults(pieces):
    for piece in pieces:
        scope = tuple(name.split()[-1] for name in piece.namespace)
        folder = name_of(piece.header).parent.parts
        if folder[:1] == ("detail",):
            path = "/".join(folder[1:])
            wanted = ("gridalg", "detail", *Path(NAMESPACES.get(path, path)).parts)
        else:
            wanted = ("gridalg",)
        if piece.tokens and piece.tokens[0][0] != "#" and scope != wanted:
            yield f"{name_of(piece.header)}.hpp opens {'::'.join(scope)}, not {'::'.join(wanted)}"


def signatures(tokens, declaration):
    """The tokens that a caller sees, of a declaration and of each of its public members."""
    if declaration.kind == "class":
        if not declaration.arguments:  # nobody names a specialisation
            yield tokens[declaration.start:declaration.body or declaration.end]
        public = "class" not in tokens[max((declaration.name or 0) - 1, 0):declaration.name]
        for member in declaration.members:
            if tokens[member.start] in ("public", "protected", "private"):
                public = tokens[member.start] == "public"
            elif public:
                yield from signatures(tokens, member)
    elif declaration.kind != "alias" and "concept" not in tokens[declaration.start:declaration.end]:
        yield tokens[declaration.start:declaration.head_end or declaration.end]


def signature_faults(public):
    for piece in public:
        for signature in signatures(piece.tokens, parse(piece.tokens)):
            if "detail" in signature and signature[0] != "static_assert":
                yield f"{name_of(piece.header)}.hpp shows detail in: {' '.join(signature)}"


def reference_faults(public):
    declared = set()
    for piece in public:
        found = parse(piece.tokens)
        if found.name is not None and is_name(piece.tokens[found.name]):
            declared.add((piece.tokens[found.name], f"{name_of(piece.header).as_posix()}.hpp"))
    listed = set(re.findall(r"(?m)^\| `(\w+)` \| `(.+?)` \| \S", REFERENCE.read_text(encoding="utf-8")))
    yield from (f"reference.md lacks {name}, of {header}" for name, header in declared - listed)
    yield from (f"reference.md has {name}, but {header} does not" for name, header in listed - declared)


def main():
    library = Library()
    for path in sorted(ROOT.rglob("*.hpp")):
        library.add(path)
    headers = list(library.headers.values())
    preprocessor = Preprocessor()
    pieces = [piece for header in headers for piece in pieces_of(header, preprocessor.run(header.tokens))]
    public = [piece for piece in pieces if piece.tokens and piece.namespace == ("gridalg",)]
    faults = {*include_faults(headers), *namespace_faults(pieces), *signature_faults(public),
              *reference_faults(public)}
    if faults:
        sys.exit("\n".join(sorted(faults)))
    print(f"{len(headers)} headers keep to the layout")


if __name__ == "__main__":
    main()
