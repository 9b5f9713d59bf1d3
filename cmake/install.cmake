# What `cmake --install` puts where. The judge finds libexec and share from its own place, so those
# names are fixed, and the whole can be moved.
install(TARGETS judge DESTINATION bin)
install(TARGETS judge-supervisor judge-service DESTINATION libexec)

install(DIRECTORY problems solvers checkers testdata DESTINATION share/judge
    PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY checkers/lib/ DESTINATION include/judge)

install(FILES ${PROJECT_BINARY_DIR}/judge.1.gz DESTINATION share/man/man1)
install(FILES judge/cli/shells/judge.bash DESTINATION share/bash-completion/completions RENAME judge)
install(FILES judge/cli/shells/judge.fish DESTINATION share/fish/vendor_completions.d)
# Debian's zsh looks in one of these below /usr, and every other zsh in the other.
install(CODE "
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
        set(zsh_folder vendor-completions)
    endif()")
install(FILES judge/cli/shells/judge.zsh DESTINATION "share/zsh/\${zsh_folder}" RENAME _judge)

install(DIRECTORY docs DESTINATION share/doc/judge)
install(FILES README.md LICENSE DESTINATION share/doc/judge)
# What the manual links to.
install(FILES judge/toolchain/languages/languages.yaml
    DESTINATION share/doc/judge/judge/toolchain/languages)
install(FILES judge/service/api/openapi.json DESTINATION share/doc/judge/judge/service/api)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(folder problems solvers)
    file(CREATE_LINK ../../judge/${folder} ${PROJECT_BINARY_DIR}/links/${folder} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${folder} DESTINATION share/doc/judge)
endforeach()
file(READ LICENSE licence)
configure_file(cmake/copyright.in copyright @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION share/doc/judge)
