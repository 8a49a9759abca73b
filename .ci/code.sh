# Checks of the code itself.

export WARNINGS="-Wall -Wextra -Wpedantic -Wconversion -Werror"

# Runs a function for each line of input, two at a time, and fails if any run does.
for_each() {
  export -f "${1?}"
  xargs -r -d '\n' -P "$(nproc)" -n 1 bash -euo pipefail -c "$1 \"\$1\"" -
}

step_format() {
  git ls-files '*.hpp' '*.cpp' | xargs clang-format-19 --dry-run -Werror
}

step_layout() {
  python3 scripts/check_layout.py
  cmake -DCHECK=ON -P packaging/vcpkg/gridalg/digest.cmake
}

step_readme() {
  local command
  for command in 'c++ -std=c++20 -O2 -Iinclude examples/tour.cpp -o tour && ./tour' \
    'cmake --workflow --preset test'; do
    grep -qxF "$command" README.md
    bash -c "$command"
  done
}

# Where a header includes one of these large ones anyway, that comes precompiled, which halves the time.
step_headers() {
  export COMMON="gridalg/detail/grid/row_source.hpp gridalg/detail/budget.hpp gridalg/detail/error.hpp"
  export FLAGS="-std=c++20 $WARNINGS -Iinclude -isystem /usr/include/opencv4"
  precompile() {
    echo "#include <$1>" >"$OUT/first_${1##*/}"
    g++ $FLAGS "$OUT/first_${1##*/}"
  }
  compile_alone() {
    local source="#include <${1#include/}>" included common first=()
    included=$(g++ $FLAGS -MM -x c++ - <<<"$source")
    for common in $COMMON; do
      [[ $included != *$common* ]] || { first=(-include "$OUT/first_${common##*/}"); break; }
    done
    g++ $FLAGS "${first[@]}" -fsyntax-only -x c++ - <<<"$source"
  }
  printf '%s\n' $COMMON | for_each precompile
  git ls-files 'include/*.hpp' | for_each compile_alone
}

# Seconds vary with the machine. The megabytes of nodes that g++ makes do not, and follow its time.
# Cold code also makes its callers slow, so no function of the examples' own may be compiled as such.
step_compile_cost() {
  check_cost() {
    local name most cost
    read -r name most <<<"$1"
    cost=$(g++ -std=c++20 -O2 -Iinclude -ftime-report -c "examples/$name.cpp" -o "$OUT/$name.o" 2>&1 |
      awk '$1 == "TOTAL" { print $NF + 0 }')
    echo "$name: $cost MB of at most $most"
    test "${cost:?}" -le "$most"
    objdump -tC "$OUT/$name.o" | awk '/ F \.text\.unlikely/ && !/\.cold|gridalg::|std::/ { print; cold = 1 } END { exit cold }'
  }
  printf '%s\n' 'tour 1060' 'chips 520' | for_each check_cost
}

# Clang's own warnings come with the checks, for the headers as the tests instantiate them. A test
# program of several files is checked as the one unit that the README's command has made of it. Most of
# the time goes on headers, so other small sources are joined too, each in a namespace of its own.
step_tidy() {
  tidy() {
    local allowed= # in a namespace, main no longer returns 0 by itself
    case $1 in */joined_examples.cxx | */joined_mistakes.cxx) allowed=-Wno-return-type ;; esac
    clang-tidy-19 --quiet --checks='clang-diagnostic-*,-bugprone-suspicious-include' "$1" -- -std=c++20 $WARNINGS \
      -Iinclude -Itests -Ibench -DGRIDALG_REFERENCE_DIR='""' -DOMPI_SKIP_MPICXX $allowed \
      $(printf -- '-isystem %s ' build/test/packages/Catch2/include "$TOOLS"/libraries/include{,/highs} \
        /usr/include/{eigen3,opencv4,stb,trilinos} $(mpicxx --showme:incdirs)) 2>&1 |
      sed '/ warnings generated\.$/d'
  }
  join() {
    local unit=$OUT/joined_$1.cxx source
    shift
    set -- $(grep -LE '^#define|^(extern )?template (<>|class|struct)|operator new' "$@") # those need the global one
    for source in "$@"; do
      sed -n "/^#include </p; s|^#include \"\([a-z_]*\.hpp\)\"|#include \"$root/${source%/*}/\1\"|p; /^#include \"[a-z]*\//p" "$source"
    done | awk '!seen[$0]++' >"$unit"
    for source in "$@"; do
      printf 'namespace %s {\n#include "%s"\n}\n' "${source//[\/.]/_}" "$root/$source"
    done >>"$unit"
    echo "$unit"
  }
  local units
  units=$(
    grep -rc '#include' build/test/tests --include='unity_*.cxx' | awk -F: '$2 > 1 { print $1 }' | sort -t/ -k4,4r
    join sums $(git grep -l '^const support::rows' bench/sums)
    join searches $(git grep -l '^const support::rows' bench ':!bench/sums')
    join examples examples/*.cpp
    join mistakes tests/compile_fail/*.cpp
  )
  {
    echo "${units:?}"
    git ls-files '*.cpp' | grep -vxFf <(sed -n "s|^#include \"$root/\(.*\)\"|\1|p" $units)
  } | for_each tidy
}

# With Clang, and so also the whole suite's run on a second compiler and generator. The checks on each pointer would
# double the build's time, so they run only on the plain toolchain below.
step_sanitizers() {
  cmake --preset sanitize -G "Ninja Multi-Config" -DGRIDALG_REQUIRE_ALL=ON \
    -DCMAKE_PREFIX_PATH="$root/build/test/packages/Catch2" >/dev/null
  cmake --build --preset sanitize >"$OUT/sanitize.log" || { tail -n 60 "$OUT/sanitize.log"; return 1; }
  ctest --preset sanitize
}

# Each build checks itself, and all must print the same.
step_toolchains() {
  build_with() {
    local name compiler runner= program
    read -r name compiler <<<"$1"
    program=$OUT/portable_$name
    case $name in
      arm) runner=qemu-aarch64 ;;
      threads) runner="setarch -R" ;; # the sanitizer cannot work with wide address randomisation
      wasm) PATH=$TOOLS/emscripten/bin:$PATH runner=node program+=.js ;;
      windows) runner="env WINEPREFIX=$OUT/wine WINEDEBUG=-all wine" program+=.exe ;;
    esac
    $compiler -std=c++20 $WARNINGS -Iinclude -Itests tests/portability/*.cpp -o "$program"
    $runner "$program" | tr -d '\r' >"$OUT/$name.digest"
  }
  for_each build_with <<TOOLCHAINS
newest $TOOLS/gxx/bin/g++ -O2 -static-libstdc++ -static-libgcc
wasm em++ -O1 -fexceptions -sASSERTIONS -sALLOW_MEMORY_GROWTH
windows x86_64-w64-mingw32-g++-posix -O1 -static
plain g++ -O0 -DGRIDALG_PORTABLE -DNDEBUG -fsanitize=undefined -fno-sanitize-recover=all
threads clang++-19 -O1 -stdlib=libc++ -DPRETEND -fsanitize=thread
arm aarch64-linux-gnu-g++ -O1 -static
x87 g++ -O1 -m32 -idirafter /usr/include/x86_64-linux-gnu
fast g++ -O1 -ffast-math
TOOLCHAINS
  test -s "$OUT/plain.digest"
  diff --from-file "$OUT"/*.digest
  if nm -u "$OUT/portable_threads" | grep -E '__u?(div|mod)ti3'; then
    echo "clang-cl cannot link a 128-bit division"
    return 1
  fi
}

step_fuzz() {
  clang++-19 -std=c++20 -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -Iinclude tests/fuzz/text.cpp -o "$OUT/fuzz_text"
  "$OUT/fuzz_text" -seed=1 -runs=20000 -max_len=64 -verbosity=0 -artifact_prefix="$OUT/"
}

# Timings on a shared machine mean nothing, and clang-tidy has compiled the sources; this shows that
# the build finds every peer.
step_benchmarks() {
  cmake --preset bench -DGRIDALG_REQUIRE_ALL=ON >/dev/null
}
