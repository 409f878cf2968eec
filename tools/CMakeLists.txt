find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
# Loading a shared library takes longer than checking a code, so those that `verify CODE` never
# calls are linked statically where an archive is installed.
list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
find_package(ZLIB REQUIRED)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)

# Text that the program prints is kept in ordinary files, and compiled in.
set(embedded docs/calc.md docs/blackjack.md tools/pages/page.html tools/pages/page.css
             tools/pages/common.js tools/pages/replay.js tools/pages/report.js
             tools/cli/playproof.1 tools/cli/playproof.bash tools/cli/playproof.zsh)
foreach(file IN LISTS embedded)
  file(READ ${PROJECT_SOURCE_DIR}/${file} content)
  string(APPEND embedded_cases "  if (path == \"${file}\") return R\"embedded(${content})embedded\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
configure_file(system/embedded.cpp.in embedded.cpp @ONLY)

# All but main(), so that tests and fuzzers can link it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/cli/main.cpp)
add_library(playproof_tools STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
playproof_target(playproof_tools)
target_include_directories(playproof_tools SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(playproof_tools
  PUBLIC playproof::verify PkgConfig::playproof_sodium ZLIB::ZLIB Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::playproof_utf8proc PkgConfig::ncursesw PkgConfig::pugixml)

add_executable(playproof cli/main.cpp)
playproof_target(playproof)
target_compile_definitions(playproof PRIVATE PLAYPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(playproof PRIVATE playproof_tools CLI11::CLI11)
set_target_properties(playproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
foreach(kind man bash zsh)
  add_custom_command(TARGET playproof POST_BUILD COMMAND playproof --help-file ${kind} > help/${kind}
                     WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
