# The package that `cpack -G DEB` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The judge developers <judge@example.org>" CACHE STRING
    "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "sandboxed grader for programming contests")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Grades submissions to ICPC, DOMjudge and Polygon problems, without root.
It also verifies problems in CI, grades whole contests and classes, writes
reports, and serves an HTTP API.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Whatever the umask of the one who packs it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg-shlibdeps adds the libraries. Checkers are compiled on first use, so g++ is no mere option.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), gcc, libc6-dev, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "default-jdk-headless, fp-compiler, ghc, golang-go, kotlin, lua5.4, mono-mcs, nats-server, \
node-typescript, nodejs, ocaml, perl, php-cli, pypy3, ruby, rustc")

include(CPack)
