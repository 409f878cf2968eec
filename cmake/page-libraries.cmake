# The libraries, compiled for the page from the sources that scripts/build-page fetched, under the
# names that they have in a native build.
set(PLAYPROOF_SOURCES ${PROJECT_BINARY_DIR}/sources)

# page_library(ALIAS HEADER-FOLDER SOURCE...)
function(page_library alias headers)
  string(REGEX REPLACE ".*[:_]" "" name ${alias})
  list(TRANSFORM ARGN PREPEND ${PLAYPROOF_SOURCES}/)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${PLAYPROOF_SOURCES}/${headers})
  target_compile_options(${name} PRIVATE -w)
endfunction()

page_library(PkgConfig::playproof_utf8proc utf8proc utf8proc/utf8proc.c)
page_library(PkgConfig::playproof_zlib zlib zlib/inflate.c zlib/inftrees.c zlib/inffast.c zlib/zutil.c
             zlib/crc32.c zlib/adler32.c)
target_compile_definitions(zlib PRIVATE DYNAMIC_CRC_TABLE)
page_library(playproof_libcsv libcsv libcsv/libcsv.c)
page_library(simdjson::simdjson simdjson/singleheader simdjson/singleheader/simdjson.cpp)
page_library(PkgConfig::playproof_pugixml pugixml/src pugixml/src/pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)

set(sodium libsodium/src/libsodium)
file(GLOB_RECURSE sources RELATIVE ${PLAYPROOF_SOURCES} ${PLAYPROOF_SOURCES}/${sodium}/*.c)
# What is for other processors, or never called, would only lengthen the build.
list(FILTER sources EXCLUDE REGEX "avx|[/_-]s?sse|xmm6|sandy2x|ristretto|xchacha|salsa20(12|8)/|randombytes_")
# AEGIS stays, since sodium_init() of newer releases sets it up.
list(FILTER sources EXCLUDE REGEX "crypto_(aead/(aes|chacha)[^/]*|box|kdf|kx|secretstream|shorthash)/")
page_library(PkgConfig::playproof_sodium ${sodium}/include ${sources})
configure_file(${PLAYPROOF_SOURCES}/libsodium/builds/msvc/version.h include/sodium/version.h COPYONLY)
target_include_directories(sodium SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include
  ${PROJECT_BINARY_DIR}/include/sodium ${PLAYPROOF_SOURCES}/${sodium}/include/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN
  RANDOMBYTES_CUSTOM_IMPLEMENTATION RANDOMBYTES_DEFAULT_IMPLEMENTATION=NULL)
target_compile_options(sodium PRIVATE -O2 -fno-strict-aliasing -fwrapv)
# Otherwise it ignores the random source that it is given, and calls emscripten's JavaScript.
set_property(SOURCE ${PLAYPROOF_SOURCES}/${sodium}/randombytes/randombytes.c
             PROPERTY COMPILE_OPTIONS -U__EMSCRIPTEN__)

# Only these folders are linked to, because the system's other headers are not for WebAssembly.
foreach(folder nlohmann boost)
  find_path(HOLDS_${folder} ${folder} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${HOLDS_${folder}}/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
endforeach()
set(PLAYPROOF_BOOST_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED GLOBAL)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${PROJECT_BINARY_DIR}/include)
