# What the page asks of the libraries. A native build has it only for the compiler's warnings and the linter.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|checked_iconv)\\.cpp$")
add_library(playproof_web STATIC ${sources})
playproof_target(playproof_web)
target_link_libraries(playproof_web PUBLIC playproof_games
  PRIVATE playproof::common PkgConfig::playproof_sodium nlohmann_json::nlohmann_json)

if(NOT EMSCRIPTEN)
  target_compile_options(playproof_web PRIVATE -O0)
  add_library(playproof_web_main OBJECT main.cpp checked_iconv.cpp)
  playproof_target(playproof_web_main)
  target_link_libraries(playproof_web_main PRIVATE playproof_web PkgConfig::playproof_sodium)
endif()
