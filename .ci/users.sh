# Checks of what users copy and run, each with the real tool.

step_samples() {
  run_sample() {
    g++ -std=c++20 -Iinclude -isystem /usr/include/opencv4 -isystem /usr/include/eigen3 "$1" \
      -Wl,--as-needed -lgmpxx -lgmp -lopencv_imgproc -lopencv_core -o "${1%.cpp}"
    (cd "$OUT/samples" && "${1%.cpp}" >/dev/null)
  }
  rm -rf "$OUT/samples" && mkdir "$OUT/samples"
  python3 scripts/doc_samples.py "$OUT/samples" README.md docs/*.md
  ls "$OUT"/samples/*.cpp | for_each run_sample
}

# The README's command has built it. The ranks talk through shared memory alone.
step_mpi() {
  local ranks
  for ranks in 1 6; do
    mpirun --allow-run-as-root --oversubscribe --host localhost --mca btl self,vader --mca pml ob1 \
      --mca oob_tcp_if_include lo -n "$ranks" build/test/examples/heat >"$OUT/heat_$ranks.csv"
  done
  test "$(wc -l <"$OUT/heat_1.csv")" -eq 90
  cmp "$OUT"/heat_{1,6}.csv
}

step_mistakes() {
  # Each must compile as it is, and with MISTAKE fail with the words of its first line in one of
  # the compiler's first five remarks.
  check_mistake() {
    local compile=(g++ -std=c++20 -Iinclude -isystem /usr/include/opencv4 -isystem /usr/include/eigen3
      -fsyntax-only "$1")
    local expected errors
    expected=$(sed -n '1s|^// Expect: ||p' "$1")
    "${compile[@]}"
    if errors=$("${compile[@]}" -DMISTAKE 2>&1) ||
      ! grep -E ': (error|note): ' <<<"$errors" | sed -n 1,5p | grep -F -- "${expected:?}" >/dev/null; then
      printf '%s should fail at once with: %s\n%s\n' "$1" "$expected" "${errors:0:3000}"
      return 1
    fi
  }
  git ls-files ':(glob)tests/compile_fail/*.cpp' | for_each check_mistake

  # Each line that passes an image must draw the advice before any other error of its own.
  check_every_call() {
    local source=tests/compile_fail/every_call/untyped_image.cpp
    local compile=($1 -std=c++20 -Iinclude -isystem /usr/include/opencv4 -fsyntax-only "$source")
    "${compile[@]}"
    { "${compile[@]}" -DMISTAKE 2>&1 || true; } | awk -F: -v source="$source" '
      NR == FNR { if (/^  .*(IMAGE|MASK)/) order[FNR] = ++calls; next }
      !/ error: / { next }
      /Pass view_as<T>/ { ++advised; next }
      $1 != source || advised < order[$2] { print "before the advice: " $0; exit 1 }
      END { if (advised != calls || !calls) { print advised " of " calls " calls gave advice"; exit 1 } }
    ' "$source" -
  }
  printf '%s\n' g++ 'clang++-19 -ferror-limit=0' | for_each check_every_call
  if git grep -nE 'template <(.*, )?grid_like ' include ':!include/gridalg/detail'; then
    echo "a public call takes a grid_argument, so that a cv::Mat gets its advice"
    return 1
  fi
}

step_bundles() {
  # Each line is a program, the compiler that bundles it, and the limit that it is bundled for. All
  # are then built as a judge would, by g++, and all but chips must fit in 64 KB, if that is the limit.
  judge_bundle() {
    local program compiler limit name source input inputs
    read -r program compiler limit <<<"$1"
    name=$(basename "${program%.*}")
    source=$OUT/bundled_${name}_$limit.cpp
    CXX=$compiler python3 scripts/bundle.py --limit "$limit" "$program" >"$source" 2>"$source.log" ||
      { cat "$source.log"; return 1; }
    echo "$name: $(tail -n 1 "$source.log")"
    grep -q " $(wc -c <"$source") bytes" "$source.log"
    [ "$name" = chips ] || [ "$limit" -gt 64 ] || test "$(wc -c <"$source")" -lt 65536
    [ "$limit" -gt 1 ] || grep -q 'past the limit of 1 KB' "$source.log"
    g++ -std=c++20 -O1 -w -DONLINE_JUDGE "$source" -o "${source%.cpp}"
    case $program in
      examples/*) inputs=("$GRIDALG_REFERENCE_DIR/judge/$name"/*.in) ;;
      *) inputs=("${program%.*}.in") ;;
    esac
    for input in "${inputs[@]}"; do
      "${source%.cpp}" <"$input" | diff -Z - "${input%.in}.out"
    done
  }
  for_each judge_bundle <<PROGRAMS
examples/chips.cpp g++ 64
examples/three_rectangles.cpp g++ 64
examples/repaint.cpp g++ 64
tests/bundle/prefix_sums.cc g++ 64
tests/bundle/tilings.cc g++ 64
tests/bundle/tilings.cc g++ 200
tests/bundle/one_tiling.cc g++ 64
tests/bundle/pragmas.cc g++ 64
tests/bundle/floats.cc clang++-19 1
PROGRAMS

  if python3 scripts/bundle.py tests/bundle/mistaken.cc >"$OUT/mistaken.cpp" 2>"$OUT/mistaken.log"; then
    echo "a program that does not compile was bundled"
    return 1
  fi
  test ! -s "$OUT/mistaken.cpp"
  grep -q 'mistaken.cc:7:' "$OUT/mistaken.log"

  mkdir -p "$OUT/single/gridalg"
  python3 scripts/bundle.py all >"$OUT/single/gridalg/sums.hpp"
  g++ -std=c++20 -I"$OUT/single" test_package/consumer.cpp -o "$OUT/single/consumer"
  "$OUT/single/consumer"
}

# Builds and runs the user's project in the current folder, with these CMake arguments.
consume() {
  local build=$1
  shift
  cmake -S project -B "$build" "$@" >"$build.log" 2>&1 && cmake --build "$build" >>"$build.log" 2>&1 ||
    { cat "$build.log"; return 1; }
  "$build/consumer"
  echo "$build works"
}

step_packages() (
  unset CMAKE_PREFIX_PATH
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cd "$outside"
  git clone -q "$root" gridalg
  cp -r gridalg/test_package project

  cmake -S gridalg -B plain >/dev/null
  cmake --install plain --prefix "$outside/installed" >/dev/null
  mv installed moved
  consume find_package -DCMAKE_PREFIX_PATH="$outside/moved"
  consume add_subdirectory -DGRIDALG_FOLDER="$outside/gridalg"
  consume fetch_content -DGRIDALG_URL="file://$outside/gridalg" \
    -DGRIDALG_COMMIT="$(git -C gridalg rev-parse HEAD)"

  flags=$(PKG_CONFIG_PATH=moved/share/pkgconfig pkg-config --cflags --libs gridalg)
  g++ -std=c++20 project/consumer.cpp $flags -o with_pkg_config
  ./with_pkg_config

  export CONAN_HOME=$outside/conan
  { "$TOOLS/conan/bin/conan" profile detect &&
    "$TOOLS/conan/bin/conan" create gridalg --no-remote -s compiler.cppstd=20; } >conan.log 2>&1 ||
    { cat conan.log; return 1; }
  echo "conan works"

  mkdir cache
  export VCPKG_ROOT=$TOOLS/vcpkg/share/vcpkg VCPKG_DISABLE_METRICS=1 VCPKG_FORCE_SYSTEM_BINARIES=1 \
    VCPKG_BINARY_SOURCES="clear;files,$outside/cache,readwrite"
  ln -sf "$TOOLS/vcpkg/bin/vcpkg" "$VCPKG_ROOT/vcpkg"
  port=$outside/gridalg/packaging/vcpkg/gridalg
  with_vcpkg=(-DCMAKE_TOOLCHAIN_FILE="$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"
    -DVCPKG_OVERLAY_PORTS="${port%/*}" -DVCPKG_INSTALL_OPTIONS=--no-downloads)
  consume vcpkg "${with_vcpkg[@]}"
  consume cached "${with_vcpkg[@]}"
  grep -q 'Restored 3 package' cached.log

  # An upgrade that changes a header and not the version must not be served from that cache.
  echo '// upgraded' >>gridalg/include/gridalg/sums.hpp
  cmake -P "$port/digest.cmake"
  for build in vcpkg upgraded; do
    consume $build "${with_vcpkg[@]}"
    cmp gridalg/include/gridalg/sums.hpp $build/vcpkg_installed/x64-linux/include/gridalg/sums.hpp
  done
)
