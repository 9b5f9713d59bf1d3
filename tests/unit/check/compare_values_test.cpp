#include "check/compare_values.hpp"

#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

std::string value_fault(const std::string& expected, const std::string& found,
                        const std::string& arguments = "case_sensitive") {
    return check::compare_values(JsonValue::parse_exact(expected, "", ""),
                                 JsonValue::parse_exact(found, "", ""),
                                 check::parse_compare_options(split_words(arguments), ""))
        .value_or("");
}

TEST_CASE("values are equal as data, however they are written") {
    const Files alike{{"1", "1.0"},
                      {"0", "-0.0"},
                      {"1180591620717411303424", "1.1805916207174113e21"},
                      {"[NaN, -Infinity]", "[NaN,-Infinity]"},
                      {R"({"a": 1, "b": null})", R"({"b": null, "a": 1})"},
                      {R"("\u00e9")", R"("é")"}};
    for (const auto& [expected, found] : alike) CHECK(value_fault(expected, found).empty());
}

TEST_CASE("values of other kinds or contents differ") {
    const Files unlike{{"true", "1"},
                       {"1", R"("1")"},
                       {"null", "[]"},
                       {"[]", "{}"},
                       {"Infinity", "NaN"},
                       {R"("a")", R"("A")"},
                       {"9007199254740993", "9007199254740992.0"},
                       {"1180591620717411303424", "1180591620717411303425"},
                       {R"({"a": null})", R"({"b": null})"}};
    for (const auto& [expected, found] : unlike) CHECK(!value_fault(expected, found).empty());
}

TEST_CASE("a difference between values is named by its place") {
    CHECK(value_fault(R"([0, {"a": [1]}])", R"([0, {"a": [2]}])") ==
          R"(at [1]["a"][0]: expected 1, found 2)");
    CHECK(value_fault("[1]", "[1, 2]") == "expected [1], found [1,2], whose length is 2 and not 1");
}

TEST_CASE("a tolerance is for values with a fraction") {
    const std::string tolerance = "float_tolerance 0.01";
    CHECK(value_fault("[1000]", "[1000.5]", tolerance).empty());
    CHECK(!value_fault("1000", "1001", tolerance).empty());
    CHECK(!value_fault("1.0", "1.1", tolerance).empty());
    CHECK(!value_fault("1.0", "NaN", tolerance).empty());
    CHECK(!value_fault("Infinity", "1.0", tolerance).empty());
}

TEST_CASE("exact JSON keeps long integers, and leaves strings that look like them") {
    const std::string text =
        R"([100000000000000000000001,"100000000000000000000001 \" NaN",NaN,1.5])";
    const JsonValue value = JsonValue::parse_exact(text, "", "");
    CHECK(value.str() == text);
    CHECK(value.items().at(0).is_number());
    CHECK(value.items().at(1).is_text());
}

}  // namespace
}  // namespace judge::fixtures
