# Loading libstdc++ takes longer than checking a code, so the program links it statically. That
# saves nothing while simdjson brings it in, and Debian has no archive of simdjson, so the program
# loads that only when it reads JSON. Where any of this is not to be had, it links as usual.
include(CheckLinkerFlag)

get_target_property(simdjson_file simdjson::simdjson LOCATION)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" PLAYPROOF_HAS_STATIC_RUNTIME)
check_linker_flag(CXX "LINKER:-z,pack-relative-relocs,--fatal-warnings" PLAYPROOF_HAS_PACKED_RELOCATIONS)
find_library(PLAYPROOF_UTF8PROC_ARCHIVE libutf8proc.a HINTS ${playproof_utf8proc_LIBRARY_DIRS})

# late_simdjson.cpp relies on a declaration of versions 3 and 4.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND PLAYPROOF_HAS_STATIC_RUNTIME AND simdjson_VERSION MATCHES "^[34]\\."
   AND simdjson_file MATCHES "libsimdjson\\.so\\.([0-9]+)")
  target_sources(playproof PRIVATE posix/start/late_simdjson.cpp)
  target_compile_definitions(playproof PRIVATE PLAYPROOF_SIMDJSON_SONAME="${CMAKE_MATCH_0}")
  target_link_libraries(playproof PRIVATE simdjson::simdjson ${CMAKE_DL_LIBS})
  # Sorting gathers each library's templates, so fewer pages are read at the start.
  target_link_options(playproof PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections,--sort-section=name
                      $<$<BOOL:${PLAYPROOF_HAS_PACKED_RELOCATIONS}>:LINKER:-z,pack-relative-relocs>)
  if(PLAYPROOF_UTF8PROC_ARCHIVE)
    target_link_options(playproof PRIVATE LINKER:--whole-archive,${PLAYPROOF_UTF8PROC_ARCHIVE},--no-whole-archive)
  endif()
  # The package's other dependencies are read from the program, which no longer names this one.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libsimdjson${CMAKE_MATCH_1} PARENT_SCOPE)
endif()
