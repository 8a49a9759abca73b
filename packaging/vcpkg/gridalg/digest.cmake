# vcpkg tells builds apart by the files of a port's folder, and this port's sources lie outside it.
# So their digest is kept here, where a published port has the SHA512 of its archive.
#
#   cmake -P digest.cmake              writes it, after a change to the sources
#   cmake -DCHECK=ON -P digest.cmake   fails unless it is up to date, as the port does
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
file(GLOB_RECURSE headers RELATIVE "${root}" "${root}/include/*.hpp")
set(digests)
foreach(source CMakeLists.txt LICENSE cmake/gridalg-config.cmake cmake/gridalg.pc.in
               cmake/install.cmake ${headers})
  file(READ "${root}/${source}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA512 digest "${source}\n${text}")
  list(APPEND digests ${digest})
endforeach()
list(SORT digests)
string(SHA512 digest "${digests}")

set(kept "${CMAKE_CURRENT_LIST_DIR}/sources.sha512")
if(CHECK)
  file(STRINGS "${kept}" expected)
  if(NOT digest STREQUAL expected)
    message(FATAL_ERROR "gridalg's sources have changed. Run: cmake -P ${CMAKE_CURRENT_LIST_FILE}")
  endif()
else()
  file(WRITE "${kept}" "${digest}\n")
endif()
