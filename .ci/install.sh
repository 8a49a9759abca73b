# Installs every tool and library that the other steps use.

conda_tool() {
  local prefix=$TOOLS/$1
  shift
  if [ "$(cat "$prefix/.specs" 2>/dev/null)" != "$*" ]; then
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    echo "$*" >"$prefix/.specs"
  fi
}

step_install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    g++ make cmake ninja-build git python3 pkg-config curl zip unzip \
    clang-19 clang-tidy-19 clang-format-19 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev \
    g++-12-multilib g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 \
    libboost-dev libeigen3-dev libgmp-dev libopencv-imgproc-dev libstb-dev \
    libbenchmark-dev libopenmpi-dev openmpi-bin libtrilinos-zoltan-dev >/dev/null
  conda_tool libraries mdspan=0.6 highs=1.15
  conda_tool eigen5 eigen=5
  conda_tool gxx gxx=16
  conda_tool emscripten emscripten=4.0.9
  conda_tool conan conan=2.26.2
  conda_tool vcpkg vcpkg=2023.04.15 vcpkg-tool=2023.03.14
}
