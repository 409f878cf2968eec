file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_verify STATIC ${sources})
add_library(playproof::verify ALIAS playproof_verify)
set_target_properties(playproof_verify PROPERTIES EXPORT_NAME verify POSITION_INDEPENDENT_CODE ON)
playproof_target(playproof_verify)
target_include_directories(playproof_verify PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(playproof_verify PUBLIC playproof::engine
  PRIVATE PkgConfig::playproof_sodium PkgConfig::playproof_utf8proc simdjson::simdjson)
