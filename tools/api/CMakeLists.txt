# The C interface: libplayproof.so, and under emscripten the module.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(module|checked_iconv|c_interface|command|own_games)\\.cpp$")
add_library(playproof_api STATIC ${sources})
playproof_target(playproof_api)
set_target_properties(playproof_api PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(playproof_api PUBLIC include)
target_link_libraries(playproof_api PUBLIC playproof_games
  PRIVATE playproof::common PkgConfig::playproof_sodium nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
  return()
endif()

add_library(playproof_c SHARED c_interface.cpp)
playproof_target(playproof_c)
target_include_directories(playproof_c PUBLIC include)
target_link_libraries(playproof_c PRIVATE playproof_api)
target_link_options(playproof_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--as-needed,--gc-sections)
set_target_properties(playproof_c PROPERTIES OUTPUT_NAME playproof SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(PLAYPROOF_TESTS)
  # Only for the compiler's warnings and the linter.
  add_library(playproof_module_parts OBJECT module.cpp checked_iconv.cpp command.cpp own_games.cpp)
  target_include_directories(playproof_module_parts PRIVATE ../cli/include)
  playproof_target(playproof_module_parts)
  target_link_libraries(playproof_module_parts PRIVATE playproof_api playproof::common PkgConfig::playproof_sodium)
endif()
