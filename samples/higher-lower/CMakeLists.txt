cmake_minimum_required(VERSION 3.22)
project(higher_lower CXX)

if(PLAYPROOF_GIT)
  set(PLAYPROOF_TOOLS ON)
  include(FetchContent)
  FetchContent_Declare(playproof GIT_REPOSITORY ${PLAYPROOF_GIT} GIT_TAG ${PLAYPROOF_TAG})
  FetchContent_MakeAvailable(playproof)
else()
  find_package(playproof 1.0 REQUIRED COMPONENTS cli)
endif()

add_executable(higher-lower main.cpp)
target_link_libraries(higher-lower PRIVATE playproof::cli)
