// The types of sources and the generators' commands in problem.xml.
#include "package/polygon/syntax.hpp"

#include "support/catch.hpp"

namespace judge::package {
namespace {

TEST_CASE("a type picks the standard, dialect or interpreter", "[polygon]") {
    for (const auto& [type, language] :
         std::vector<std::pair<std::string, std::string>>{{"cpp.g++", "cpp11"},
                                                          {"cpp.g++14", "cpp14"},
                                                          {"cpp.ms2017", "cpp17"},
                                                          {"cpp.msys2-mingw64-9-g++17", "cpp17"},
                                                          {"cpp.gcc11-64-winlibs-g++20", "cpp"},
                                                          {"cpp.gcc14-64-msys2-g++23", "cpp23"},
                                                          {"cpp=17.gcc=11", "cpp17"},
                                                          {"cpp.*", "cpp"},
                                                          {"c.gcc", "c"},
                                                          {"csharp.mono", ""},
                                                          {"perl.5", "perl"},
                                                          {"python.2", "python2"},
                                                          {"python.pypy2", "python2"},
                                                          {"python^3", "python3"},
                                                          {"python.pypy3-64", "pypy3"},
                                                          {"pas.fpc", "delphi"},
                                                          {"pas.dpr", "delphi"},
                                                          {"pas.pascalabc", "pascalabc"},
                                                          {"java21", "java"},
                                                          {"javascript.node", "javascript"},
                                                          {"kotlin19", "kotlin"},
                                                          {"", ""}}) {
        CAPTURE(type);
        CHECK(parse_polygon_type(type).language == language);
    }
    CHECK(parse_polygon_type("cpp.g++17").family == "cpp");
    CHECK(parse_polygon_type("csharp.mono").family == "csharp");
}

TEST_CASE("a command is split at white space outside quotes", "[polygon]") {
    CHECK(split_polygon_command(" gen  1\t2 ") == Strings{"gen", "1", "2"});
    CHECK(split_polygon_command(R"(gen "a b" '' -s="c d" 'e "f"')") ==
          Strings{"gen", "a b", "", "-s=c d", "e \"f\""});
    CHECK(split_polygon_command(R"(gen it's \" [a-z]\d*)") ==
          Strings{"gen", "it's", "\"", R"([a-z]\d*)"});
    CHECK_FALSE(split_polygon_command("gen \"a b"));
}

}  // namespace
}  // namespace judge::package
