# For `target_precompile_headers(... REUSE_FROM common_headers)`.
file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_library(common_headers STATIC ${PROJECT_BINARY_DIR}/nothing.cpp)
target_precompile_headers(common_headers PRIVATE ${PROJECT_SOURCE_DIR}/cmake/common_headers.hpp)

# Compiles sources that the judge builds for itself, to give them warnings and lint.
function(add_for_warnings name)
    add_library(${name} OBJECT ${ARGN})
    target_precompile_headers(${name} REUSE_FROM common_headers)
endfunction()
