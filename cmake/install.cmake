include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/playproof)
install(TARGETS playproof_common playproof_engine playproof_verify EXPORT playproof-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY common/include/ engine/include/ libverify/include/ TYPE INCLUDE)
install(EXPORT playproof-targets NAMESPACE playproof:: DESTINATION ${package_folder})
# A program written against a release works with every later one.
write_basic_package_version_file(playproof-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/playproof-config.cmake ${PROJECT_BINARY_DIR}/playproof-config-version.cmake
        DESTINATION ${package_folder})

if(PLAYPROOF_TOOLS)
  install(TARGETS playproof playproof_c)
  install(DIRECTORY tools/api/include/ TYPE INCLUDE)
  # From the file's own place, so that the installed tree can be moved.
  file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/playproof.pc.in playproof.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/playproof.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  # Each has its own file of targets, so that a program needs only the libraries of what it links.
  foreach(name kit cli)
    install(TARGETS playproof_${name} EXPORT playproof-${name}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT playproof-${name}-targets NAMESPACE playproof:: DESTINATION ${package_folder})
    install(DIRECTORY tools/${name}/include/ TYPE INCLUDE)
  endforeach()
  install(FILES ${PROJECT_BINARY_DIR}/help/man RENAME playproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/help/bash RENAME playproof
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # zsh looks in the first under /usr/local, and Debian's in the second under /usr.
  foreach(folder site-functions vendor-completions)
    install(FILES ${PROJECT_BINARY_DIR}/help/zsh RENAME _playproof DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
  endforeach()
  install(FILES README.md README.ko.md TYPE DOC)
  include(cmake/notices.cmake)
  install(DIRECTORY docs samples TYPE DOC PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Playproof maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "nodejs (>= 18)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsodium-dev, libutf8proc-dev, libsimdjson-dev, libcsv-dev, libpugixml-dev, libncurses-dev, libseccomp-dev, libsqlite3-dev, libssl-dev, zlib1g-dev, pkg-config")
include(CPack)
