include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(playproof_seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
find_path(PLAYPROOF_BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
# Found before archives are preferred, so that it is shared and gets security updates.
pkg_check_modules(playproof_openssl REQUIRED IMPORTED_TARGET GLOBAL openssl>=3.0)
# Loading a shared library takes longer than checking a code, so those that `verify CODE` never
# calls are linked statically where an archive is installed.
list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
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
if(PLAYPROOF_TESTS)
  add_subdirectory(web)
endif()

add_executable(playproof main.cpp)
playproof_target(playproof)
target_link_libraries(playproof PRIVATE playproof_games)
if(PROJECT_IS_TOP_LEVEL)
  include(${PROJECT_SOURCE_DIR}/cmake/quick-start.cmake)
endif()
if(EXISTS "${PLAYPROOF_PAGE}")
  set(PLAYPROOF_HAS_PAGE ON)
  string(REGEX REPLACE "[\\\"]" "\\\\\\0" page "${PLAYPROOF_PAGE}")
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/builtin_page.cpp PROPERTY OBJECT_DEPENDS ${PLAYPROOF_PAGE})
elseif(PLAYPROOF_PAGE)
  message(WARNING "There is no ${PLAYPROOF_PAGE}, so the program gets no page; scripts/build-page makes it.")
endif()
configure_file(${PROJECT_SOURCE_DIR}/cmake/builtin_page.cpp.in builtin_page.cpp @ONLY)
target_sources(playproof PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_page.cpp)
set_target_properties(playproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
foreach(kind man bash zsh)
  add_custom_command(TARGET playproof POST_BUILD COMMAND playproof --help-file ${kind} > help/${kind}
                     WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
