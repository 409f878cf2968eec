file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_engine STATIC ${sources})
playproof_library(engine)
target_link_libraries(playproof_engine PUBLIC playproof::common PRIVATE PkgConfig::playproof_sodium)
# An audit replays every game. A project that embeds this keeps its own flags.
target_compile_options(playproof_engine PRIVATE $<$<AND:$<CONFIG:Release>,$<BOOL:${playproof_IS_TOP_LEVEL}>>:-O3>)
