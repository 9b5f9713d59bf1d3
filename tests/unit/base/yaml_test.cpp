// Reading YAML.
#include "base/yaml.hpp"

#include "base/error.hpp"
#include "base/units.hpp"
#include "support/catch.hpp"

namespace judge {
namespace {

Yaml yaml_of(const std::string& text) {
    return Yaml::parse(text, "p.yaml");
}

TEST_CASE("YAML values are read by kind, with defaults", "[yaml]") {
    const Yaml yaml = yaml_of("Limits: {time: 1.5}\none: a\nmany: [a, 2]\nlit: Yes\nnone:\n");
    CHECK(yaml["limits"]["time"].number(1, 1.5) == 1.5);
    CHECK(yaml["one"].texts() == Strings{"a"});
    CHECK(yaml["many"].texts() == Strings{"a", "2"});
    CHECK(yaml["lit"].flag(false));
    CHECK(yaml["none"].text("usual") == "usual");
    CHECK(yaml["absent"]["deeper"].choice({"first", "second"}) == "first");
    CHECK_FALSE(yaml["absent"].number(0, 1));
    CHECK_FALSE(yaml_of(""));
}

TEST_CASE("a YAML key overrides a merged one", "[yaml]") {
    const Yaml own = yaml_of("base: &b {x: 1, y: 2}\nown: {<<: *b, x: 3}\n")["own"];
    CHECK(own["x"].text() == "3");
    CHECK(own["y"].text() == "2");
    CHECK(own.entries().size() == 2);
}

TEST_CASE("complaints about YAML name the file, line, key and remedy", "[yaml]") {
    const Yaml yaml = yaml_of("limits:\n  time: 9\n  memroy: big\ntype: scorng\na: 1\nA: 2\n");
    const Yaml limits = yaml["limits"];
    CHECK_THROWS_WITH(
        limits["time"].number(1, 5),
        "p.yaml:2: limits.time: '9' is out of range. Give a plain number from 1 to 5.");
    CHECK_THROWS_WITH(limits["memroy"].number(1, 5), contains("'big' is not a number"));
    CHECK_THROWS_WITH(limits["output"].required(), "p.yaml: limits.output: is missing. Add it.");
    CHECK_THROWS_WITH(limits.text(), contains("limits: is a list or a map"));
    CHECK_THROWS_WITH(yaml["type"]["x"], contains("p.yaml:4: type: is not a map"));
    CHECK_THROWS_WITH(yaml["type"].choice({"scoring"}), contains("Did you mean 'scoring'?"));
    CHECK_THROWS_WITH(yaml["a"], contains("p.yaml:6: a: is given twice"));
    CHECK_THROWS_WITH(yaml_of("a: 1\nb: c: d\n"), contains("p.yaml:2: is not usable YAML"));
    CHECK_THROWS_AS(yaml_of("a: [1"), InputError);

    Strings warnings;
    limits.warn_of_unknown_keys("time memory", warnings);
    CHECK(warnings ==
          Strings{"p.yaml:3: limits.memroy: unknown key, ignored. Did you mean 'memory'?"});
}

TEST_CASE("YAML is bounded in depth and in what its aliases expand to", "[yaml]") {
    const auto nested = [](std::size_t depth, const std::string& inside = "") {
        return std::string(depth, '[') + inside + std::string(depth, ']');
    };
    CHECK(yaml_of(nested(64)).is_list());
    CHECK_THROWS_WITH(yaml_of(nested(65)), contains("more than 64 levels"));
    CHECK_THROWS_WITH(yaml_of("- &a " + nested(40) + "\n- " + nested(40, "*a ")),
                      contains("more than 64 levels"));
    CHECK_THROWS_WITH(yaml_of("&a [*a ]"), contains("refers to itself"));

    std::string doubling = "- &n0 x\n";
    for (int level = 1; level < 40; ++level) {
        const std::string alias = "*n" + std::to_string(level - 1);
        doubling += "- &n" + std::to_string(level) + " [" + alias + ", " + alias + "]\n";
    }
    CHECK_THROWS_WITH(yaml_of(doubling), contains("expand to more than 16 MiB"));
}

}  // namespace
}  // namespace judge
