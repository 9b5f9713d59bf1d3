#include "toolchain/compile/link_map.hpp"

#include "support/catch.hpp"

namespace judge::toolchain {
namespace {

// The program defines `main`, `count` and `own`. A library uses `used`.
std::string objection(const std::string& own, const std::string& used) {
    return objection_to_static_link(
        " .text.a_long_name\n"
        "                0x401000       0x67 /tmp/a b.o\n"
        "                0x401000                main\n"
        " .bss           0x402000        0x8 /tmp/a b.o\n"
        "                0x402000                count\n"
        "                0x402004                " +
        own +
        "\n .text          0x403000       0x10 /lib/libc.a(puts.o)\n"
        "                0x403000                puts\n"
        "\nCross Reference Table\n\nSymbol                File\n"
        "main                  /tmp/a b.o\n"
        "                      /lib/crt1.o\n" +
        used + "                  /tmp/a b.o\n                      /lib/libc.a(other.o)\n");
}

TEST_CASE("a static link is refused if a library would use a name of the program's") {
    CHECK(objection("read", "read") == "a library would use the program's read");
    CHECK(objection("read", "puts").empty());
    CHECK(objection("_Znwm", "_Znwm").empty());
}

TEST_CASE("a static link is refused if it has a function whose NaNs differ") {
    CHECK_FALSE(objection("x", "acos").empty());
    CHECK(objection("y1", "cos").empty());
}

TEST_CASE("a static link is refused if its map is of an unknown kind") {
    CHECK_FALSE(objection_to_static_link("").empty());
    CHECK_FALSE(objection_to_static_link("VMA LMA Size\n\nCross Reference Table\n").empty());
}

}  // namespace
}  // namespace judge::toolchain
