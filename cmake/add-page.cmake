# playproof_add_page(TARGET) builds the page with the games of a program that calls run_cli(), into that program.
function(playproof_add_page target)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(listed ${target} SOURCES)
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    list(APPEND sources ${source})
  endforeach()
  set(game ${CMAKE_CURRENT_BINARY_DIR}/${target}-page.cmake)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${target}-page.html)
  # The system's own folders hold headers for this machine, and not for WebAssembly.
  file(GENERATE OUTPUT ${game} CONTENT "set(game_sources [[${sources}]])
    set(game_includes [[$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>]])
    set(game_definitions [[$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>]])")
  # Compiling the sources for this machine shows when any of their headers has changed.
  add_library(${target}-page-watch OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target}-page-watch PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target}-page-watch PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_link_libraries(${target}-page-watch PRIVATE playproof::cli)
  set_target_properties(${target}-page-watch PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_custom_command(OUTPUT ${page} COMMAND ${root}/scripts/build-page ${game} ${page}
                     DEPENDS ${game} ${target}-page-watch $<TARGET_OBJECTS:${target}-page-watch> playproof::cli
                     COMMENT "Building the page of ${target}" USES_TERMINAL VERBATIM)
  playproof_build_in(${target} builtin_page ${page} GENERATED)
endfunction()
