find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp engine/*.cpp libverify/*.cpp tools/*.cpp)
add_executable(playproof_tests ${sources})
playproof_target(playproof_tests)
# The code under test keeps its optimisation; the tests themselves only compile slower for it.
target_compile_options(playproof_tests PRIVATE -O0)
target_compile_definitions(playproof_tests PRIVATE
  PLAYPROOF_PROGRAM="$<TARGET_FILE:playproof>" PLAYPROOF_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(playproof_tests PRIVATE
  playproof_tools GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
add_dependencies(playproof_tests playproof)
gtest_discover_tests(playproof_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS benchmark/*.cpp)
add_executable(playproof_benchmark ${sources})
playproof_target(playproof_benchmark)
target_compile_definitions(playproof_benchmark PRIVATE PLAYPROOF_PROGRAM="$<TARGET_FILE:playproof>")
target_link_libraries(playproof_benchmark PRIVATE playproof_tools benchmark::benchmark_main)
add_dependencies(playproof_benchmark playproof)
