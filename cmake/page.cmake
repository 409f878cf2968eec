# The build under emscripten, which scripts/build-page runs: the modules of the page and of the npm package.
include(cmake/embed.cmake)
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# A module is never a shared library, so the flags for one do not apply.
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
add_compile_options(-Wno-unused-command-line-argument)
# emscripten turns inlining off, which makes the standard library's small functions cost a third more.
add_compile_options(-finline-functions -fwasm-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
include(cmake/page-libraries.cmake)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/tools/api/old_libcxx.hpp>")
foreach(folder common engine libverify tools/kit tools/games tools/api)
  add_subdirectory(${folder})
endforeach()
target_compile_definitions(playproof_common PRIVATE iconv=checked_iconv)
# Checking a game spends its time here. All else is compiled for size.
target_compile_options(playproof_engine PRIVATE -O2)
target_compile_options(playproof_verify PRIVATE -Os)

# emscripten would take our imports for undefined symbols.
file(CONFIGURE OUTPUT imports.js
     CONTENT "mergeInto(LibraryManager.library, {fill_random: function() {}, utc_offset: function() {}, ask_runner: function() {}, take_answer: function() {}});")
# The package's module also has the commands of `npx playproof`.
add_library(module_parts OBJECT tools/api/module.cpp tools/api/c_interface.cpp tools/api/checked_iconv.cpp)
add_executable(module)
add_executable(package_module tools/api/command.cpp)
set(modules module package_module)
# cmake/add-page.cmake writes that file.
if(PLAYPROOF_GAME)
  include(${PLAYPROOF_GAME})
  add_library(authors_parts OBJECT EXCLUDE_FROM_ALL ${game_sources})
  target_include_directories(authors_parts PRIVATE tools/cli/include ${game_includes})
  target_compile_definitions(authors_parts PRIVATE main=authors_main ${game_definitions})
  target_link_libraries(authors_parts PRIVATE playproof::kit)
  add_executable(game_module EXCLUDE_FROM_ALL tools/api/own_games.cpp $<TARGET_OBJECTS:authors_parts>)
  target_include_directories(game_module PRIVATE tools/cli/include)
  list(APPEND modules game_module)
endif()
foreach(target module_parts ${modules})
  playproof_target(${target})
  target_link_libraries(${target} PRIVATE playproof_api PkgConfig::playproof_sodium)
endforeach()
foreach(target ${modules})
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE module_parts)
  # A locked key takes 1 GiB to open. With the stack first in memory, an overflow traps.
  target_link_options(${target} PRIVATE -fwasm-exceptions --no-entry -sSTANDALONE_WASM
    --js-library=imports.js -Wl,--stack-first
    -sEXPORTED_FUNCTIONS=_playproof_open,_playproof_call,_playproof_close,_malloc,_free
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB)
endforeach()

find_program(PYTHON python3 REQUIRED)
set(scripts ${PROJECT_SOURCE_DIR}/scripts/page)
add_custom_command(OUTPUT licences.txt
  COMMAND ${PYTHON} -B ${scripts}/licences.py ${PLAYPROOF_SOURCES} ${EMSCRIPTEN_ROOT_PATH}
          ${EMSCRIPTEN_SYSROOT} licences.txt
  DEPENDS ${scripts}/licences.py module VERBATIM)
# It is gzip, and 4% smaller than gzip's own.
find_program(ZOPFLI zopfli REQUIRED)
add_custom_command(OUTPUT module.wasm.gz COMMAND ${ZOPFLI} --i3 $<TARGET_FILE:module> DEPENDS module VERBATIM)
set(quickjs ${PROJECT_SOURCE_DIR}/build/script/quickjs.wasm.gz)
add_custom_command(OUTPUT quickjs.wasm.gz COMMAND gzip -dc ${quickjs} > quickjs.wasm COMMAND ${ZOPFLI} --i3 quickjs.wasm
                   DEPENDS ${quickjs} VERBATIM)
add_custom_target(modules DEPENDS module.wasm.gz quickjs.wasm.gz licences.txt package_module)
