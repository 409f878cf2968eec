# What the page asks of the libraries. A native build has it only for the compiler's warnings and the linter.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|checked_iconv)\\.cpp$")
add_library(playproof_api STATIC ${sources})
playproof_target(playproof_api)
target_link_libraries(playproof_api PUBLIC playproof_games
  PRIVATE playproof::common PkgConfig::playproof_sodium nlohmann_json::nlohmann_json)

if(NOT EMSCRIPTEN)
  target_compile_options(playproof_api PRIVATE -O0)
  add_library(playproof_api_main OBJECT main.cpp checked_iconv.cpp)
  playproof_target(playproof_api_main)
  target_link_libraries(playproof_api_main PRIVATE playproof_api PkgConfig::playproof_sodium)
endif()
