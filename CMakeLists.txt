cmake_minimum_required(VERSION 3.22)
project(playproof VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Check a game score without trusting whoever posted it")

option(PLAYPROOF_TOOLS "Build playproof::kit, playproof::cli and the program" ${PROJECT_IS_TOP_LEVEL})
option(PLAYPROOF_TESTS "Build the tests and the benchmark" OFF)
option(PLAYPROOF_UNITY "Compile the files of a folder together, which halves the time of a build" ON)
option(PLAYPROOF_WERROR "Treat warnings as errors" OFF)
set(PLAYPROOF_PAGE "" CACHE FILEPATH "The page that scripts/build-page made, for `playproof web` to write")
set(PLAYPROOF_RUNNER "" CACHE FILEPATH "The runner.js that scripts/page/quickjs.mjs made, for rules in JavaScript")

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
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLAYPROOF_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # clang's analyzer follows the paths of included files only under this name.
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP UnifiedSource_${folder})
  endforeach()
endfunction()

# Compiles a target of small folders as one unit, since each unit reads the standard headers anew.
function(playproof_one_unit target)
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP UnifiedSource_${target})
endfunction()

# Sets how far a release is optimised. A project that embeds this keeps its own flags.
function(playproof_optimise level)
  if(playproof_IS_TOP_LEVEL)
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
    endforeach()
  endif()
endfunction()

# Makes playproof_NAME the library playproof::NAME, with the public headers in its folder's include/.
function(playproof_library name)
  set(target playproof_${name})
  add_library(playproof::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  playproof_target(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
endfunction()

if(EMSCRIPTEN)
  enable_language(C)
  include(cmake/page.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(playproof_sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium>=1.0.18)
pkg_check_modules(playproof_utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_package(simdjson REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(common)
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
