# The built-in games' looks and boards. Only the program, the page and the tests link them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(below playproof::cli)
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/board\\.cpp$")
  set(below playproof::kit)
endif()
add_library(playproof_games STATIC ${sources})
playproof_target(playproof_games)
playproof_embed(playproof_games tools/games/builtin.hpp game_file docs/calc.md docs/blackjack.md
                tools/games/calc/blind.txt tools/games/blackjack/blind.txt)
target_link_libraries(playproof_games PUBLIC ${below}
  PRIVATE PkgConfig::playproof_sodium PkgConfig::playproof_utf8proc PkgConfig::playproof_pugixml)
