file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playproof_kit STATIC ${sources})
playproof_library(kit)
include(${PROJECT_SOURCE_DIR}/cmake/translations.cmake)
playproof_translations(playproof_kit)
set(pages page.html page.css table.css common.js table.js chart.js review.js replay.js
    replay_start.js report.js report_start.js)
list(TRANSFORM pages PREPEND tools/kit/report/pages/)
playproof_embed(playproof_kit tools/kit/report/embedded.hpp page_file ${pages})
target_include_directories(playproof_kit SYSTEM PRIVATE ${PLAYPROOF_BOOST_INCLUDE_DIR})
# A library of headers alone is needed only here, and not by whoever links the installed archive.
target_link_libraries(playproof_kit PUBLIC playproof::verify
  PRIVATE playproof::common PkgConfig::playproof_sodium PkgConfig::playproof_utf8proc playproof_libcsv
          PkgConfig::playproof_zlib
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
