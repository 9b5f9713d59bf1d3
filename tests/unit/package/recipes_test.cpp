// Tests that an ICPC package does not hold: our recipes, their lock file, and included tests.
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

Files with_recipes(const std::string& yaml, const std::string& version = "2") {
    return icpc_package("constants: {n: 7}") |
           Files{{"generators/judge.yaml",
                  "version: " + version + "\nsolver: accepted/a.py\n" + yaml},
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
        {{{{"generators/judge.yaml", "version: 3"}}, {"judge.yaml:1", "versions 1 and 2", "newer"}},
         refused("tests: {secret/2: {generator: gen.py, count: 2}}", "same test", "{seed}"),
         refused("tests: {secret/2: {generator: gen.py, count: 1.5}}", "whole number", "Round it"),
         refused(
             "tests: {secret/2: {generator: gen.py, count: 1}, secret/2-01: {generator: gen.py}}",
             "secret/2-01 is given twice", "Keep one"),
         refused("include: {secret/a: secret/2}", "no test or group 'secret/2'", "secret/1"),
         refused("include: {secret/a: secret}", "include itself", "Remove it"),
         refused("include: {secret/a: secret/b, secret/b: secret/a}", "include itself",
                 "Remove it"),
         refused("include: {a: secret/1}", "not a group's name", "Name it by"),
         {with_recipes("include: {secret/a: secret/1}") | icpc_tests("secret/a/1", "2\n"),
          {"judge.yaml:3", "the name of another test, secret/a/1", "Rename"}},
         {{{"generators/judge.lock", "version: 2"}}, {"judge.lock:1", "only version 1", "newer"}},
         {{{"generators/judge.lock", "version: 1\ntests: {secret/2: {input_sha256: a}}"}},
          {"judge.lock:2", "not a SHA-256", "delete the file"}},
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

TEST_CASE("a count gives numbered tests, each with a seed that only its name decides") {
    const std::string tests = "tests:\n  secret/r: {generator: gen.py, args: ['s={seed}'], count: ";
    const Problem problem = problem_of(with_recipes(tests + "2}"));
    REQUIRE(names_in(problem.tests) == "secret/1 secret/r-01 secret/r-02");
    // Lock files hold the results of these seeds, so they may never change.
    CHECK(problem.tests[1].recipe.value().arguments == Strings{"s=1081390250"});
    CHECK(problem.tests[2].recipe.value().arguments == Strings{"s=1278259011"});
    CHECK(problem_of(with_recipes(tests + "100}")).tests.at(1).name == "secret/r-001");
}

TEST_CASE("version 1 still ignores count and include, and passes {seed} as it is") {
    const Problem problem =
        problem_of(with_recipes("tests: {secret/r: {generator: gen.py, args: '{seed}', count: "
                                "2}}\ninclude: {sample: secret}",
                                "1"));
    REQUIRE(names_in(problem.tests) == "secret/1 secret/r");
    CHECK(problem.tests[1].recipe.value().arguments == Strings{"{seed}"});
    check_mentions(remarks_on(problem), {"count: ignored", "include: ignored", "passed as it is"});
}

TEST_CASE("a group includes a test once, by however many ways, and gives it its own settings") {
    const Problem problem = problem_of(
        with_recipes(
            "tests: {secret/a/r: {generator: gen.py}}\n"
            "include: {secret/c: [secret/b, secret/a/r], secret/b: [secret/a, sample/1]}") |
        icpc_tests("sample/1") | Files{{"data/secret/c/test_group.yaml", "args: [c]"}});
    REQUIRE(names_in(problem.tests) ==
            "sample/1 secret/1 secret/a/r secret/b/a-r secret/b/sample-1 secret/c/a-r "
            "secret/c/sample-1");
    const Test& included = problem.tests.back();
    CHECK(included.input == problem.tests.front().input);
    CHECK_FALSE(included.sample);
    CHECK(included.arguments == Strings{"c"});
    CHECK(problem.tests[5].recipe.value().generator == 0);
}

TEST_CASE("a stored copy of an included test keeps its own settings") {
    const Problem problem = problem_of(with_recipes("include: {secret/b: [secret/a]}") |
                                       Files{{"data/secret/a/x.in", "1\n"},
                                             {"data/secret/a/x.ans", "1\n"},
                                             {"data/secret/a/x.yaml", "args: [a]"},
                                             {"data/secret/b/a-x.in", "1\n"},
                                             {"data/secret/b/a-x.ans", "1\n"},
                                             {"data/secret/b/a-x.yaml", "args: [b]"}});
    CHECK(problem.tests.back().name == "secret/b/a-x");
    CHECK(problem.tests.back().arguments == Strings{"b"});
}

TEST_CASE("the lock file wins over a hash in judge.yaml, which is then called out") {
    const std::string old(64, 'a');
    const std::string now(64, 'b');
    const Problem problem = problem_of(
        with_recipes("tests: {secret/2: {generator: gen.py, input_sha256: " + old + "}}", "1") |
        Files{{"generators/judge.lock", "version: 1\ntests: {secret/2: {input_sha256: " + now +
                                            ", answer_sha256: " + now + "}}"}});
    CHECK(problem.tests.at(1).recipe.value().input_sha256 == now);
    check_mentions(join(problem.assumptions, ""), {"secret/2 are ignored", "Remove them"});
}

}  // namespace
}  // namespace judge::fixtures
