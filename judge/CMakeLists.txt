find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(spdlog REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(Threads REQUIRED)
# As headers alone, since Debian has no archive of it.
find_path(TOML_HEADERS toml++/toml.h REQUIRED)
find_path(UTFCPP_HEADERS utf8cpp/utf8.h REQUIRED)

# Loading shared libraries would cost a one-test run more than grading does, so those that the
# distribution also ships as archives are linked in. The shared ones are the fallback.
function(find_linked_in variable name)
    find_library(${variable} NAMES lib${name}.a ${name} REQUIRED)
endfunction()
find_linked_in(CRYPTO_LIBRARY crypto)
# From OpenSSL 3.2, its archive refers to these.
find_linked_in(Z_LIBRARY z)
find_linked_in(ZSTD_LIBRARY zstd)
find_linked_in(SECCOMP_LIBRARY seccomp)
find_linked_in(CMARK_LIBRARY cmark-gfm)
find_linked_in(CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions)
find_linked_in(CSV_LIBRARY csv)
find_linked_in(SQLITE_LIBRARY sqlite3)
find_linked_in(XML_LIBRARY pugixml)
find_linked_in(YAML_LIBRARY yaml-cpp)

# The shared libarchive would bring libxml2 and ICU along. Its zip reader needs neither.
find_package(PkgConfig REQUIRED)
pkg_check_modules(URIPARSER REQUIRED IMPORTED_TARGET liburiparser)
pkg_check_modules(NATS REQUIRED IMPORTED_TARGET libnats)
pkg_check_modules(ARCHIVE REQUIRED libarchive)
list(FILTER ARCHIVE_STATIC_LIBRARIES INCLUDE REGEX "^(archive|nettle|md|lzma|zstd|bz2|z)$")
foreach(name IN LISTS ARCHIVE_STATIC_LIBRARIES)
    find_library(ARCHIVE_PART_${name} lib${name}.a)
    list(APPEND archive_libraries ${ARCHIVE_PART_${name}})
endforeach()
if(archive_libraries MATCHES NOTFOUND OR NOT "nettle" IN_LIST ARCHIVE_STATIC_LIBRARIES)
    set(archive_libraries ${ARCHIVE_LINK_LIBRARIES})
endif()

# Ninja takes targets in the order of their making, and a long one last would leave a core idle.
foreach(name authoring verify service package cli)
    add_library(judge_${name} STATIC)
endforeach()

# A layer is one folder and one target. USES is also what tests/check_layers.py holds it to.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(main\\.cpp$|programs/|supervisor/|templates/|drivers/)")
    # Other layers use only the service's headers. See cli/service_link.hpp.
    list(REMOVE_ITEM LAYER_USES service)
    list(TRANSFORM LAYER_USES PREPEND judge_)
    if(NOT TARGET judge_${name})
        add_library(judge_${name} STATIC)
    endif()
    target_sources(judge_${name} PRIVATE ${sources})
    target_include_directories(judge_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    # Most of a file's cost is in the headers and templates that it shares with its neighbours.
    set_target_properties(judge_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(name STREQUAL authoring)
        # Nobody waits for its code. Without the precompiled header, which is for optimised code, it
        # gives the second core work while that is made.
        target_compile_options(judge_${name} PRIVATE -O0)
    else()
        target_precompile_headers(judge_${name} REUSE_FROM common_headers)
        set(optimised_objects ${optimised_objects} $<TARGET_OBJECTS:judge_${name}> PARENT_SCOPE)
    endif()
    target_link_libraries(judge_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LIBRARIES})
endfunction()

add_layer(base LIBRARIES spdlog::spdlog ${CRYPTO_LIBRARY} ${Z_LIBRARY} ${ZSTD_LIBRARY} ${YAML_LIBRARY}
                         ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY} ${SQLITE_LIBRARY})
add_layer(model USES base)
target_link_libraries(judge_model PUBLIC nlohmann_json::nlohmann_json)
add_layer(sandbox USES base LIBRARIES Boost::filesystem Threads::Threads)
add_layer(exec USES sandbox)
add_layer(cache USES base)
add_layer(package USES model cache LIBRARIES fmt::fmt ${XML_LIBRARY} ${archive_libraries})
add_layer(toolchain USES model exec cache)
add_layer(check USES model exec)
add_layer(grade USES toolchain check)
add_layer(prepare USES grade package)
add_layer(verify USES prepare)
add_layer(batch USES prepare)
add_layer(report USES model LIBRARIES fmt::fmt ${CSV_LIBRARY} ${XML_LIBRARY})
add_layer(authoring USES verify report LIBRARIES ${YAML_LIBRARY})
add_layer(service USES prepare report
          LIBRARIES fmt::fmt Boost::headers PkgConfig::URIPARSER PkgConfig::NATS OpenSSL::SSL)
add_layer(cli USES service batch verify authoring report LIBRARIES CLI11::CLI11)
target_compile_definitions(judge_cli PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
# Unused parts of the static libarchive refer to libxml2, so every program must drop them.
target_link_options(judge_package INTERFACE -Wl,--gc-sections)

# The supervisor links only the objects that it uses, so it must be able to leave out the others.
file(GLOB shared_with_supervisor CONFIGURE_DEPENDS base/*.cpp sandbox/*.cpp)
file(GLOB judge_side CONFIGURE_DEPENDS sandbox/client/*.cpp sandbox/host/*.cpp)
list(APPEND judge_side base/hash.cpp base/log.cpp base/yaml.cpp base/line_reader.cpp base/markdown.cpp
                       base/sqlite.cpp)
set_source_files_properties(${shared_with_supervisor} PROPERTIES UNITY_GROUP shared)
set_source_files_properties(${judge_side} PROPERTIES UNITY_GROUP client)
# As one unit, this layer would keep one core busy long after the others have ended.
foreach(folder verify verify/strength verify/strength/inputs verify/strength/mutation)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
foreach(folder service service/api service/judge0)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
# Boost.Beast's templates are in these two alone.
set_source_files_properties(service/http/client.cpp service/http/server.cpp
    PROPERTIES UNITY_GROUP beast)
set_target_properties(judge_base judge_sandbox judge_service judge_verify PROPERTIES UNITY_BUILD_MODE GROUP)

# These layers do not run for each test or byte, and compile a quarter faster this way.
set(light_optimisation -O1)
# On x86, newer g++ refuses the precompiled header unless these are on, as they are at -O2.
set(as_at_o2 -munroll-only-small-loops -mvzeroupper)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("${as_at_o2}" HAS_O2_TARGET_FLAGS)
if(HAS_O2_TARGET_FLAGS)
    list(APPEND light_optimisation ${as_at_o2})
endif()
foreach(name batch package prepare report service toolchain verify)
    target_compile_options(judge_${name} PRIVATE "$<$<CONFIG:Release>:${light_optimisation}>")
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
embed_text(judge_cli cli/judge.1)
embed_text(judge_toolchain toolchain/languages/languages.yaml)
embed_text(judge_toolchain toolchain/languages/unsupported.txt)
foreach(driver driver.cpp driver.js driver.py JudgeDriver.java)
    embed_text(judge_grade grade/functions/drivers/${driver})
endforeach()
foreach(script fork_server.py preloading.py site_hook.py)
    embed_text(judge_sandbox sandbox/client/${script})
endforeach()
embed_text(judge_batch batch/data_sets/evalplus_test.py)
embed_text(judge_batch batch/result_index.sql)
file(GLOB page_parts CONFIGURE_DEPENDS report/page/*.*)
foreach(part IN LISTS page_parts)
    embed_text(judge_report ${part})
endforeach()
file(GLOB authoring_texts CONFIGURE_DEPENDS authoring/export/adapter/*.*)
foreach(text IN LISTS authoring_texts)
    embed_text(judge_authoring ${text})
endforeach()
embed_folder(judge_authoring authoring/new/templates)
# Never built, but lint needs a compile command for every source.
file(GLOB_RECURSE starter_sources CONFIGURE_DEPENDS authoring/new/templates/*.cpp
                                                    grade/functions/drivers/*.cpp)
add_library(starter_programs OBJECT EXCLUDE_FROM_ALL ${starter_sources})
target_link_libraries(starter_programs PRIVATE checker_lib)

foreach(part api/openapi.json judge0/judge0_languages.yaml)
    embed_text(judge_service service/${part})
endforeach()
file(GLOB statements CONFIGURE_DEPENDS service/storage/sql/*.sql)
file(GLOB live_parts CONFIGURE_DEPENDS service/live/*.js service/live/*.css)
foreach(part IN LISTS statements live_parts ITEMS ${PROJECT_SOURCE_DIR}/LICENSE)
    embed_text(judge_service ${part})
endforeach()

if(JUDGE_SANITIZE)
    # The supervisor cannot be instrumented. Its children run in its memory, on a stack that no
    # sanitizer knows of, and a sanitizer's runtime needs the /proc and the system calls that it
    # gives up. The scripts put the ordinary one in its place.
    add_custom_target(judge-supervisor)
else()
    file(GLOB supervisor_sources CONFIGURE_DEPENDS sandbox/supervisor/*.cpp)
    add_executable(judge-supervisor ${supervisor_sources})
    target_include_directories(judge-supervisor PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    set_target_properties(judge-supervisor PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_precompile_headers(judge-supervisor REUSE_FROM common_headers)
    # The archives by path: their targets would bring shared libraries that these objects never use.
    target_link_libraries(judge-supervisor
        PRIVATE $<TARGET_FILE:judge_sandbox> $<TARGET_FILE:judge_base> ${SECCOMP_LIBRARY})
    add_dependencies(judge-supervisor judge_sandbox judge_base)
    if(SECCOMP_LIBRARY MATCHES "\\.a$")
        target_link_options(judge-supervisor PRIVATE -static-pie)
    endif()
endif()

add_library(judge_main OBJECT cli/main.cpp)
# Of a template's copies the linker keeps the first, so the optimised ones go before the archives.
list(FILTER optimised_objects EXCLUDE REGEX judge_service)
add_executable(judge cli/programs/judge.cpp ${optimised_objects})
target_link_libraries(judge PRIVATE judge_main judge_cli)
add_dependencies(judge judge-supervisor)

add_executable(judge-service cli/programs/judge_service.cpp ${optimised_objects})
# The shared OpenSSL comes first, so that no part of the static one is mixed in with it.
target_link_libraries(judge-service PRIVATE -Wl,--push-state,--no-as-needed ${OPENSSL_CRYPTO_LIBRARY}
                                            -Wl,--pop-state judge_main judge_service judge_cli)

foreach(target judge_main judge judge-service)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_precompile_headers(${target} REUSE_FROM common_headers)
endforeach()

# The build is laid out as an install is, since the judge finds its parts from where it lies.
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set_target_properties(judge-supervisor judge-service
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
add_custom_command(TARGET judge POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND judge __manual > judge.1 COMMAND gzip -9nf judge.1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
foreach(folder problems solvers checkers testdata)
    file(RELATIVE_PATH target ${PROJECT_BINARY_DIR}/share/judge ${PROJECT_SOURCE_DIR}/${folder})
    file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/share/judge/${folder} SYMBOLIC)
endforeach()
