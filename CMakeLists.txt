cmake_minimum_required(VERSION 3.22)
project(playproof VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Check a game score without trusting whoever posted it")

option(PLAYPROOF_TOOLS "Build the playproof program" ${PROJECT_IS_TOP_LEVEL})
option(PLAYPROOF_TESTS "Build the tests and the benchmark" OFF)
option(PLAYPROOF_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/build-types.cmake)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Private headers are included by their path from the top, which also shows who depends on whom.
function(playproof_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -fno-semantic-interposition -Wno-sign-conversion -Wno-missing-field-initializers
                         $<$<BOOL:${PLAYPROOF_WERROR}>:-Werror>)
  # Both are false alarms inside libstdc++ 12: in std::string, and in std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                         $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(playproof_sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium>=1.0.18)
pkg_check_modules(playproof_utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_package(simdjson REQUIRED)

add_subdirectory(engine)
add_subdirectory(libverify)
if(PLAYPROOF_TOOLS)
  add_subdirectory(tools)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  include(cmake/install.cmake)
endif()
if(PLAYPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
