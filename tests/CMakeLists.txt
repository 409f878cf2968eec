find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

# playproof_test_target(NAME FOLDER...) gives a target the sources in those folders.
function(playproof_test_target target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  playproof_target(${target})
  target_compile_definitions(${target} PRIVATE
    PLAYPROOF_PROGRAM="$<TARGET_FILE:playproof>" PLAYPROOF_SOURCE="${PROJECT_SOURCE_DIR}")
  add_dependencies(${target} playproof)
endfunction()

# Tests reach below the public headers, and so need what the libraries keep private.
add_library(playproof_inside INTERFACE)
target_link_libraries(playproof_inside INTERFACE playproof_boards playproof_api playproof::common
  PkgConfig::playproof_sodium PkgConfig::playproof_openssl PkgConfig::playproof_zlib
  nlohmann_json::nlohmann_json)

add_library(playproof_test_support STATIC)
playproof_test_target(playproof_test_support support)
target_link_libraries(playproof_test_support PUBLIC playproof_inside GTest::gmock)
# The code under test keeps its optimisation; the tests themselves only compile slower for it.
target_compile_options(playproof_test_support PUBLIC -O0)

add_executable(playproof_tests)
playproof_test_target(playproof_tests engine libverify tools)
# As one unit, the tests of the tools would keep one core busy long after the others are done.
file(GLOB tool_tests tools/*.cpp)
foreach(pattern [a-k] [l-q] r s [t-z])
  string(MAKE_C_IDENTIFIER ${pattern} group)
  set(chosen ${tool_tests})
  list(FILTER chosen INCLUDE REGEX "/${pattern}[^/]*$")
  set_property(SOURCE ${chosen} PROPERTY UNITY_GROUP UnifiedSource_tools${group})
endforeach()
target_link_libraries(playproof_tests PRIVATE playproof_c playproof_test_support GTest::gmock_main rapidcheck)
target_compile_definitions(playproof_tests PRIVATE
  PLAYPROOF_NPM_PACKAGE="${PROJECT_SOURCE_DIR}/build/npm/playproof-${PROJECT_VERSION}.tgz")
gtest_discover_tests(playproof_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

add_executable(playproof_benchmark)
playproof_test_target(playproof_benchmark benchmark)
target_sources(playproof_benchmark PRIVATE support/games.cpp support/logs.cpp support/script_games.cpp support/season_logs.cpp
               support/web_client.cpp)
target_link_libraries(playproof_benchmark PRIVATE playproof_inside GTest::gmock benchmark::benchmark_main)

# Only the Sanitize build has libFuzzer; the others know the targets just for the linter.
add_executable(playproof_fuzz EXCLUDE_FROM_ALL)
playproof_test_target(playproof_fuzz fuzz)
target_link_libraries(playproof_fuzz PRIVATE playproof_test_support)
target_link_options(playproof_fuzz PRIVATE -fsanitize=fuzzer)

add_executable(playproof_check_corpus)
playproof_test_target(playproof_check_corpus portable)
target_link_libraries(playproof_check_corpus PRIVATE playproof_games)
add_test(NAME Corpus.FingerprintsAndCodes COMMAND playproof_check_corpus ${CMAKE_CURRENT_SOURCE_DIR}/corpus)

add_executable(playproof_blind_table EXCLUDE_FROM_ALL scale/main.cpp)
playproof_target(playproof_blind_table)
target_link_libraries(playproof_blind_table PRIVATE playproof::verify playproof::common)

# playproof_outsider(NAME SOURCE LIBRARY) builds a program that needs only public headers.
function(playproof_outsider target source library)
  add_executable(${target} ${PROJECT_SOURCE_DIR}/${source})
  playproof_target(${target})
  target_link_libraries(${target} PRIVATE playproof::${library})
  add_dependencies(playproof_tests ${target})
endfunction()
playproof_outsider(higher-lower samples/higher-lower/main.cpp cli)
playproof_outsider(take-away tests/own_game/take_away.cpp cli)
playproof_outsider(face-down tests/own_game/face_down.cpp cli)
playproof_outsider(last-stone tests/own_game/last_stone.cpp cli)
if(PLAYPROOF_PAGE)
  playproof_add_page(last-stone)
endif()
playproof_outsider(audit-log samples/embed/audit.cpp verify)
playproof_outsider(rank-thread samples/embed/rank.cpp kit)
set_property(SOURCE tools/own_game_test.cpp PROPERTY COMPILE_DEFINITIONS
             PLAYPROOF_OUTSIDERS="$<TARGET_FILE_DIR:higher-lower>")

# The system's own Python, which has Debian's modules.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Corpus.SecondVerifierAgrees COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_corpus.py)
add_test(NAME Translations.AreCompleteAndFit COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_translations.py)
foreach(name reports package page_check page_play page_language page_season page_community page_rules page_board)
  add_test(NAME InChromium.${name} COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pages/test_${name}.py)
  set_tests_properties(InChromium.${name} PROPERTIES ENVIRONMENT PLAYPROOF=$<TARGET_FILE:playproof>
                       SKIP_RETURN_CODE 77)
endforeach()
foreach(browser firefox webkit)
  add_test(NAME InOtherBrowser.${browser}
           COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pages/test_other_browsers.py ${browser})
  set_tests_properties(InOtherBrowser.${browser} PROPERTIES ENVIRONMENT PLAYPROOF=$<TARGET_FILE:playproof>
                       SKIP_RETURN_CODE 77)
endforeach()
