# The command line, with the two layers below it that nothing else uses.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../terminal/*.cpp ../posix/*/*.cpp)
add_library(playproof_cli STATIC ${sources})
playproof_library(cli)
playproof_embed(playproof_cli tools/cli/embedded.hpp help_template
                tools/cli/playproof.1 tools/cli/playproof.bash tools/cli/playproof.zsh)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS PLAYPROOF_VERSION="${PROJECT_VERSION}")
# These include CLI11 or ncurses, whose macros and size the others should not meet.
set_property(SOURCE command_line.cpp ../terminal/screen.cpp ../terminal/terminfo.cpp
             PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(playproof_cli SYSTEM PRIVATE ${PLAYPROOF_BOOST_INCLUDE_DIR})
target_link_libraries(playproof_cli PUBLIC playproof::kit
  PRIVATE playproof::common PkgConfig::playproof_sodium PkgConfig::playproof_ncursesw
          PkgConfig::playproof_openssl PkgConfig::playproof_seccomp PkgConfig::playproof_sqlite
          PkgConfig::playproof_zlib
          Threads::Threads $<BUILD_INTERFACE:CLI11::CLI11>)
