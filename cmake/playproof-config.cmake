# Gives playproof::engine and playproof::verify. They are static, so their own libraries are found
# here; none shows in their headers.
include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(simdjson)
pkg_check_modules(playproof_sodium REQUIRED QUIET IMPORTED_TARGET libsodium)
pkg_check_modules(playproof_utf8proc REQUIRED QUIET IMPORTED_TARGET libutf8proc)
include("${CMAKE_CURRENT_LIST_DIR}/playproof-targets.cmake")
