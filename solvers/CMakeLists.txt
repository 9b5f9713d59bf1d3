file(GLOB sources CONFIGURE_DEPENDS */*/*.cpp)
add_for_warnings(solvers ${sources})
