# Finds the packages that tests, examples and benchmarks use. Each optional one that is present
# becomes a target named with::<package>.
include(FetchContent)

# A macro, so that the package's variables reach the caller. Tries an installed copy, then
# conda-forge where micromamba is on the PATH, then the pinned release on GitHub.
macro(gridalg_obtain package least_version conda_spec repository tag)
  set(conda_prefix ${PROJECT_BINARY_DIR}/packages/${package})
  find_package(${package} ${least_version} CONFIG QUIET HINTS ${conda_prefix})
  find_program(MICROMAMBA micromamba)
  if(NOT ${package}_FOUND AND MICROMAMBA)
    message(STATUS "Installing ${conda_spec} with micromamba")
    execute_process(COMMAND ${MICROMAMBA} create -q -y -p ${conda_prefix} -c conda-forge ${conda_spec})
    find_package(${package} ${least_version} CONFIG QUIET HINTS ${conda_prefix})
  endif()
  if(NOT ${package}_FOUND)
    FetchContent_Declare(${package}
      URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
      DOWNLOAD_EXTRACT_TIMESTAMP OFF SYSTEM)
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()

# Makes with::<name> if HEADER and all LIBRARIES are found. SUFFIX lists the header's subfolders.
function(gridalg_optional name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADER "SUFFIX;LIBRARIES")
  find_path(${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIX})
  if(NOT ${name}_INCLUDE_DIR)
    return()
  endif()
  set(found)
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(${library}_LIBRARY ${library})
    if(NOT ${library}_LIBRARY)
      return()
    endif()
    list(APPEND found ${${library}_LIBRARY})
  endforeach()
  add_library(with::${name} INTERFACE IMPORTED)
  target_include_directories(with::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(with::${name} INTERFACE ${found})
endfunction()

gridalg_optional(boost HEADER boost/multiprecision/cpp_int.hpp)
gridalg_optional(eigen HEADER Eigen/Core SUFFIX eigen3)
gridalg_optional(gmp HEADER gmpxx.h LIBRARIES gmpxx gmp)
gridalg_optional(mdspan HEADER experimental/mdspan)
gridalg_optional(stb HEADER stb_image.h SUFFIX stb LIBRARIES stb)

set(GRIDALG_OPENCV_DIR "$ENV{GRIDALG_OPENCV_DIR}" CACHE PATH
  "Where OpenCV 5 is installed, to use in place of the system's")
if(GRIDALG_OPENCV_DIR)
  add_library(with::opencv INTERFACE IMPORTED)
  target_include_directories(with::opencv INTERFACE ${GRIDALG_OPENCV_DIR}/include/opencv5)
  # The whole folder is searched, since a conda build needs the C++ runtime that lies beside it.
  target_link_directories(with::opencv INTERFACE ${GRIDALG_OPENCV_DIR}/lib)
  target_link_libraries(with::opencv INTERFACE opencv_imgproc opencv_core)
else()
  gridalg_optional(opencv HEADER opencv2/imgproc.hpp SUFFIX opencv5 opencv4
    LIBRARIES opencv_imgproc opencv_core)
endif()

# A second Eigen has the same header names, so it is never searched for.
set(GRIDALG_EIGEN5_DIR "$ENV{GRIDALG_EIGEN5_DIR}" CACHE PATH
  "Where Eigen 5 is installed, to test it beside the system's Eigen")
if(GRIDALG_EIGEN5_DIR)
  add_library(with::eigen5 INTERFACE IMPORTED)
  target_include_directories(with::eigen5 INTERFACE ${GRIDALG_EIGEN5_DIR}/include/eigen3)
  target_compile_definitions(with::eigen5 INTERFACE EIGEN_NO_DEBUG)
endif()

if(GRIDALG_REFERENCE_DIR)
  add_library(with::reference INTERFACE IMPORTED)
  target_compile_definitions(with::reference INTERFACE
    GRIDALG_REFERENCE_DIR="${GRIDALG_REFERENCE_DIR}")
endif()

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Only MPI's C interface is used")
find_package(MPI QUIET COMPONENTS CXX)

if(GRIDALG_BUILD_TESTS)
  # Later conda-forge builds crash or fail to link with the runtime of g++ 12.
  gridalg_obtain(Catch2 3.4 catch2=3.6.0 catchorg/Catch2 v3.6.0)
endif()

if(GRIDALG_BUILD_BENCHMARKS)
  set(BENCHMARK_ENABLE_TESTING OFF)
  gridalg_obtain(benchmark 1.7 benchmark=1.8.3 google/benchmark v1.8.3)
  gridalg_optional(highs HEADER interfaces/highs_c_api.h SUFFIX highs LIBRARIES highs)
  gridalg_optional(zoltan HEADER zoltan.h SUFFIX trilinos LIBRARIES trilinos_zoltan)
endif()
