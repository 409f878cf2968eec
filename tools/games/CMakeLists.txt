# The built-in games' looks, and apart from them their boards, which need the terminal.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB boards CONFIGURE_DEPENDS */board.cpp)
list(REMOVE_ITEM sources ${boards})
add_library(playproof_games STATIC ${sources})
playproof_target(playproof_games)
playproof_one_unit(playproof_games)
set_target_properties(playproof_games PROPERTIES POSITION_INDEPENDENT_CODE ON)
playproof_embed(playproof_games tools/games/builtin.hpp game_file docs/calc.md docs/blackjack.md
                tools/games/calc/blind.txt tools/games/blackjack/blind.txt)
target_link_libraries(playproof_games PUBLIC playproof::kit
  PRIVATE PkgConfig::playproof_sodium PkgConfig::playproof_utf8proc PkgConfig::playproof_pugixml)

if(NOT EMSCRIPTEN)
  add_library(playproof_boards STATIC ${boards})
  playproof_target(playproof_boards)
  playproof_one_unit(playproof_boards)
  target_link_libraries(playproof_boards PUBLIC playproof_games playproof::cli)
endif()
