cmake_minimum_required(VERSION 3.22)
project(embed CXX)

find_package(playproof 1.0 REQUIRED COMPONENTS kit)

add_executable(audit-log audit.cpp)
target_link_libraries(audit-log PRIVATE playproof::verify)

add_executable(rank-thread rank.cpp)
target_link_libraries(rank-thread PRIVATE playproof::kit)
