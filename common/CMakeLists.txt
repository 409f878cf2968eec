file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_common STATIC ${sources})
playproof_library(common)
target_link_libraries(playproof_common PRIVATE PkgConfig::playproof_utf8proc)
