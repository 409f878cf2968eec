file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_verify STATIC ${sources})
playproof_library(verify)
target_link_libraries(playproof_verify PUBLIC playproof::engine
  PRIVATE playproof::common PkgConfig::playproof_sodium PkgConfig::playproof_utf8proc simdjson::simdjson
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
