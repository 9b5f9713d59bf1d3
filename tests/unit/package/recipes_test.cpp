// Tests that an ICPC package does not hold: our recipes, and those of BAPCtools.
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

Files with_recipes(const std::string& yaml) {
    return icpc_package("constants: {n: 7}") |
           Files{{"generators/judge.yaml", "version: 1\nsolver: accepted/a.py\n" + yaml},
                 {"generators/gen.py", ""},
                 {"submissions/accepted/a.py", ""}};
}

TEST_CASE("recipes become tests, in order among the stored ones, and share their generator") {
    const std::string hash(64, 'a');
    const Problem problem = problem_of(with_recipes(
        "tests:\n  secret/2: {generator: gen.py, args: ['a b', '{{n}}'], input_sha256: " + hash +
        "}\n  sample/1: {generator: gen.py, args: a b}"));
    REQUIRE(names_in(problem.tests) == "sample/1 secret/1 secret/2");
    CHECK(join(problem.tests[0].recipe.value().arguments, "|") == "a|b");
    CHECK_FALSE(problem.tests[1].recipe);
    CHECK(join(problem.tests[2].recipe.value().arguments, "|") == "a b|7");
    CHECK(problem.tests[2].recipe.value().input_sha256 == hash);
    CHECK(names_in(problem.generators) == "gen.py");
    CHECK(problem.answer_maker.value().name == "a.py");
}

TEST_CASE("a stress recipe's placeholders need no quotes") {
    const StressRecipe recipe =
        whole_problem_of(
            with_recipes("stress: [{generator: gen.py, args: [{seed}, {size}], size: [2, 9]}]"))
            .stress_recipes.at(0);
    CHECK(join(recipe.arguments, " ") == "{seed} {size}");
    CHECK(recipe.least_size == 2);
    CHECK(recipe.most_size == 9);
}

TEST_CASE("a malformed recipe is refused by file, cause and remedy") {
    const auto refused = [](const char* yaml, const char* cause, const char* remedy) {
        return Malformed{with_recipes(yaml), {"generators/judge.yaml", cause, remedy}};
    };
    check_refusals(
        with_recipes(""),
        {{{{"generators/judge.yaml", "version: 2"}}, {"judge.yaml", "only version 1", "newer"}},
         refused("tests: {secret/2: {generator: no.py}}", "no program 'no.py'", "mend the name"),
         refused("tests: {big: {generator: gen.py}}", "not a test's name", "such as secret/big"),
         refused("tests: {secret/../2: {generator: gen.py}}", "not a test's name", "Name it by"),
         refused("tests: {secret/2: {generator: gen.py, input_sha256: abc}}", "not a SHA-256",
                 "judge generate"),
         refused("stress: [{generator: gen.py, args: a}]", "same input each time", "Add {seed}"),
         refused("stress: [{generator: gen.py, args: '{size}', size: [9, 2]}]", "range of {size}",
                 "[LEAST, MOST]"),
         refused("stress: [{generator: gen.py, args: '{size}', size: [1, 2.5]}]",
                 "not a whole number", "Round it")},
        {.reading = Reading::whole});
}

TEST_CASE("a package is refused unless it holds every test that generators.yaml lists") {
    const std::string made =
        "sample/1 secret/1-small/1-random--1 secret/1-small/2-random-2 secret/2-large/4";
    const Files files = icpc_package("", "secret/1 " + made) |
                        Files{{"generators/generators.yaml", R"(solution: /submissions/accepted/a.py
data:
  sample:
    data:
      - '': {in: "1"}
  secret:
    data:
      - small:
          data:
            - random: {generate: gen.py, count: [-1, 2]}
            - handwritten:
      - large:
          data:
            - '': gen.py 1000
)"}};
    CHECK(remarks_on(problem_of(files)).empty());
    for (const std::string& lost : split_words(made)) {
        CAPTURE(lost);
        const Files without = icpc_tests(lost, absent);
        check_refusals(files, {{without, {"generators.yaml", "bt generate", "--plain"}}});
        check_mentions(remarks_on(problem_of(files | without, {.plain = true})), {"left out"});
    }
}

}  // namespace
}  // namespace judge::fixtures
