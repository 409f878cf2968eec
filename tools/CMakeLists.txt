include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/add-page.cmake)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(playproof_seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(playproof_sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
find_path(PLAYPROOF_BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
pkg_check_modules(playproof_openssl REQUIRED IMPORTED_TARGET GLOBAL openssl>=3.0)
pkg_check_modules(playproof_zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(playproof_ncursesw REQUIRED IMPORTED_TARGET GLOBAL ncursesw)
pkg_check_modules(playproof_pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)
# libcsv has no pkg-config file.
find_path(PLAYPROOF_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(PLAYPROOF_CSV_LIBRARY csv REQUIRED)
add_library(playproof_libcsv UNKNOWN IMPORTED GLOBAL)
set_target_properties(playproof_libcsv PROPERTIES IMPORTED_LOCATION ${PLAYPROOF_CSV_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${PLAYPROOF_CSV_INCLUDE_DIR})

add_subdirectory(kit)
add_subdirectory(cli)
add_subdirectory(games)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(api)
endif()

# Their time goes to the verifier, the disk and the user, so -O2 would only make the first build longer.
playproof_optimise(-O1 playproof_kit playproof_games)
playproof_optimise(-Og playproof_cli playproof_boards)

add_executable(playproof main.cpp)
playproof_target(playproof)
target_link_libraries(playproof PRIVATE playproof_boards)
playproof_build_in(playproof builtin_page "${PLAYPROOF_PAGE}")
playproof_build_in(playproof builtin_runner "${PLAYPROOF_RUNNER}")
set_target_properties(playproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
foreach(kind man bash zsh)
  add_custom_command(TARGET playproof POST_BUILD COMMAND playproof --help-file ${kind} > help/${kind}
                     WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
