file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_engine STATIC ${sources})
playproof_library(engine)
target_link_libraries(playproof_engine PRIVATE playproof::common PkgConfig::playproof_sodium)
