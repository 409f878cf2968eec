# playproof_translations(TARGET) compiles every translations/CODE.po into the target.
find_program(PLAYPROOF_MSGFMT msgfmt REQUIRED NO_CMAKE_FIND_ROOT_PATH)

function(playproof_translations target)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.po)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM code)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${code}.mo)
    execute_process(COMMAND ${PLAYPROOF_MSGFMT} --no-hash --endianness=little -o ${compiled} ${file}
                    COMMAND_ERROR_IS_FATAL ANY)
    file(SIZE ${compiled} size)
    file(READ ${compiled} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    # The header's rule for plurals is an expression in C.
    file(READ ${file} header LIMIT 4096)
    if(NOT header MATCHES "plural=([n0-9 %()?:<>=!&|]+);")
      message(FATAL_ERROR "${file} needs a Plural-Forms header, on one line")
    endif()
    string(APPEND rows "      {\"${code}\", {\"${bytes}\", ${size}},\n"
           "       []([[maybe_unused]] std::uint64_t n) { return static_cast<std::size_t>(${CMAKE_MATCH_1}); }},\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/translations.cpp.in translations.cpp @ONLY)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/translations.cpp)
  set_property(SOURCE ${made} PROPERTY COMPILE_OPTIONS -Wno-overlength-strings -Wno-parentheses)
  target_sources(${target} PRIVATE ${made})
endfunction()
