file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_engine STATIC ${sources})
playproof_library(engine)
target_link_libraries(playproof_engine PUBLIC playproof::common PRIVATE PkgConfig::playproof_sodium)
playproof_one_unit(playproof_engine)
# An audit replays every game.
playproof_optimise(-O3 playproof_engine)
