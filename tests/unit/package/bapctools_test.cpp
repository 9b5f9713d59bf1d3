// BAPCtools' generators.yaml, as it is read.
#include "base/shell.hpp"
#include "package/bapctools/scalars.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

/// `secret` is the contents of that folder's rule, which start on line 4.
Files with_rules(const std::string& secret, const std::string& stored = "") {
    return icpc_package("constants: {n: 1_000, x: 1e3}", stored) |
           Files{{"generators/generators.yaml",
                  "solution: /submissions/accepted/a.py\ndata:\n  secret:\n    " + secret},
                 {"generators/g.py", ""},
                 {"submissions/accepted/a.py", ""}};
}

const TestRule& rule_of(const Problem& problem, std::size_t test) {
    return problem.tests.at(test).recipe.value().rule.value();
}

TEST_CASE("tests are numbered through the whole file, and groups within their list") {
    const Problem problem = problem_of(with_rules(R"(data:
      z: {data: [{'': g.py}, {c: {generate: g.py, count: -1..=1}}]}
      a:
        data:
          - x: {data: [{p: {generate: g.py, count: [10, 5]}}]}
          - ~: {generate: g.py, count: 4}
          - y: {data: {plain: g.py}}
)"));
    CHECK(names_in(problem.tests) ==
          "secret/a/03-1 secret/a/04-2 secret/a/05-3 secret/a/06-4 secret/a/1-x/01-p-10 "
          "secret/a/1-x/02-p-5 secret/a/2-y/plain secret/z/07 secret/z/08-c--1 secret/z/09-c-00 "
          "secret/z/10-c-01");
}

TEST_CASE("a seed comes from the salt, the count and the command as it is written") {
    const Problem problem = problem_of(with_rules(R"(random_salt: s
    data:
      a: " g.py  {seed:7} {name} "
      b: {generate: "g.py {{n}} {{x}} {count} {seed}", count: [1, 3], random_salt: t, retries: 4}
)"));
    CHECK(problem.tests.at(0).recipe.value().arguments == Strings{"{seed}", "testcase"});
    CHECK(rule_of(problem, 0).seed == 1279446037);
    CHECK(rule_of(problem, 1).seed == 2100197720);
    CHECK(rule_of(problem, 2).seed == 196279784);
    CHECK(join(problem.tests.at(2).recipe.value().arguments, " ") == "1000 1000.0 3 {seed}");
    CHECK(rule_of(problem, 2).attempts == 4);
}

TEST_CASE("a command is split as a shell would split it") {
    CHECK(split_command("a\n'b \\c'd \"e\\ \\\"\" \\ f '' #") ==
          Strings{"a", "b \\cd", "e\\ \"", " f", "", "#"});
    CHECK_FALSE(split_command("a 'b"));
    CHECK_FALSE(split_command("a \\"));
}

TEST_CASE("a text wins over a copied file, and settings are inherited as from files") {
    const Problem problem = problem_of(with_rules(R"(test_group.yaml: {args: ["{{n}}"]}
    data:
      a: {copy: m/c, ans: "7"}
      b: {in: "", solution: /generators/g.py, yaml: {args: [b]}}
)") | Files{{"generators/m/c.in", "1\n"}, {"generators/m/c.ans", "2\n"}});
    CHECK(problem.tests.at(0).input.filename() == "c.in");
    CHECK(problem.tests.at(0).answer.empty());
    CHECK(rule_of(problem, 0).answer.value().view() == "7\n");
    CHECK(problem.tests.at(0).arguments == Strings{"1_000"});
    CHECK(rule_of(problem, 1).input.value().view().empty());
    CHECK(rule_of(problem, 1).solver->name == "g.py");
    CHECK(problem.tests.at(1).arguments == Strings{"b"});
}

TEST_CASE("an included group brings the tests that it includes itself") {
    const Problem problem = problem_of(with_rules(R"(data:
      - small: {data: [{one: g.py 1}]}
      - middle: {include: [one], data: [{two: g.py 2}]}
      - large: {include: [small, middle]}
)"));
    CHECK(names_in(problem.tests) ==
          "secret/1-small/1-one secret/2-middle/1-one secret/2-middle/2-two secret/3-large/1-one "
          "secret/3-large/2-two");
}

TEST_CASE("with no solution named, the first accepted one is taken, and that is said") {
    const Files files =
        with_rules("") | Files{{"generators/generators.yaml", "data: {secret: {data: {a: g.py}}}"}};
    const Problem problem = problem_of(files);
    CHECK(rule_of(problem, 0).solver->name == "a.py");
    check_mentions(remarks_on(problem), {"accepted/a.py makes the answers"});
    check_refusals(files,
                   {{{{"submissions/accepted/a.py", absent}}, {"names no solution", "Add"}}});
}

TEST_CASE("a package that stores every test is read as it is, whatever numbered them") {
    const std::string made =
        "secret/1-small/1-random--1 secret/1-small/2-random-2 secret/2-large/7";
    const Files files = with_rules(R"(novel_key: 1
    data:
      - small:
          data:
            - random: {generate: lost.py, count: [-1, 2]}
            - handwritten:
      - large: {data: [{'': {input: lost.py}}]}
)",
                                   made);
    const Problem problem = whole_problem_of(files);
    CHECK(names_in(problem.tests) == made);
    CHECK(remarks_on(problem).empty());
    for (const std::string& lost : split_words(made)) {
        CAPTURE(lost);
        const Files without = icpc_tests(lost, absent);
        check_refusals(files, {{without, {"generators.yaml:8", "no generator 'lost.py'"}}});
        check_mentions(remarks_on(problem_of(files | without, {.plain = true})), {"left out"});
    }
}

TEST_CASE("stored tests get the links and settings that were never written, with no generator") {
    const Problem problem = problem_of(with_rules(R"(test_group.yaml: {args: [x]}
    data: {a: {data: {one: lost.py}}, b: {include: [a]}}
)",
                                                  "secret/a/one"));
    REQUIRE(names_in(problem.tests) == "secret/a/one secret/b/one");
    CHECK(problem.tests[1].input == problem.tests[0].input);
    CHECK(problem.tests[1].arguments == Strings{"x"});
}

TEST_CASE("a stored test gets its rule's settings, whatever other tests have") {
    const Problem problem = problem_of(with_rules(R"(test_group.yaml: {args: [x]}
    data: {a: {generate: lost.py, yaml: {args: [y]}}, b: lost.py, c: lost.py}
)",
                                                  "secret/a secret/b secret/c") |
                                       Files{{"data/secret/c.yaml", "hint: none"}});
    CHECK(problem.tests.at(0).arguments == Strings{"y"});
    CHECK(problem.tests.at(1).arguments == Strings{"x"});
}

TEST_CASE("settings that cannot be added to stored tests are called out") {
    const Problem problem =
        problem_of(with_rules("test_group.yaml: {args: [x]}\n    data: {1: g.py}", "secret/1"));
    check_mentions(remarks_on(problem), {"not used: data/secret", "bt generate"});
}

TEST_CASE("an input with no answer is left to its rule, by generate too") {
    const Problem problem =
        problem_of(with_rules("data: {a: {in: x, ans: y}}") | Files{{"data/secret/a.in", "x\n"}},
                   {Reading::for_generating});
    CHECK(rule_of(problem, 0).answer.value().view() == "y\n");
}

TEST_CASE("a copied test is missed whatever its file is called") {
    const Problem problem =
        problem_of(with_rules("data: {a: g.py, b: {copy: interaction_limit}}", "secret/a") |
                   Files{{"generators/interaction_limit.in", "1\n"}});
    CHECK(names_in(problem.tests) == "secret/a secret/b");
}

TEST_CASE("where no solution is named, a model solution makes the answers") {
    const Problem problem = whole_problem_of(
        with_rules("") |
        Files{{"generators/generators.yaml", "data: {secret: {data: {a: g.py}}}"},
              {"submissions/accepted/b.py", ""},
              {"submissions/submissions.yaml", "accepted/b.py: {model_solution: true}"}});
    CHECK(rule_of(problem, 0).solver->name == "b.py");
}

TEST_CASE("stress finds the generators of tests that are all stored") {
    const Problem problem = problem_of(with_rules("data: {a: 'g.py {seed}'}", "secret/a"),
                                       {.reading = Reading::whole, .wants_generators = true});
    CHECK(problem.stress_recipes.at(0).arguments == Strings{"{seed}"});
}

TEST_CASE("once a test is missing, rules win over stored files, and other tests are called out") {
    const Problem problem =
        problem_of(with_rules("data: {a: g.py 1, b: g.py 2}", "secret/a secret/extra"));
    REQUIRE(names_in(problem.tests) == "secret/a secret/b secret/extra");
    CHECK(problem.tests[0].input.empty());
    check_mentions(remarks_on(problem), {"does not list these tests of data/: secret/extra"});
}

TEST_CASE("a malformed generators.yaml is refused by line, cause and remedy") {
    const auto refused = [](const char* yaml, const char* cause, const char* remedy) {
        return Malformed{with_rules(yaml), {"generators/generators.yaml:4", cause, remedy}};
    };
    check_refusals(
        with_rules(""),
        {refused("data: {a: [g.py}", "not usable YAML", "Mend that line"),
         refused("data: {a: no.py}", "no generator 'no.py'", "mend the name"),
         refused("data: {a: ../../g.py}", "not a path within", "from generators/"),
         refused("data: {a: g.py 'x}", "within a quote", "Close the quote"),
         refused("data: {a: 'g.py {seed} {seed:1}'}", "more than once", "Keep one"),
         refused("data: {a: {generate: g.py, count: 101}}", "1 to 100", "3..=7"),
         refused("data: {a: {generate: g.py, count: [1, 1]}}", "different", "3..=7"),
         refused("data: {a: {generate: g.py, retries: 1.5}}", "whole number", "Round it"),
         refused("data: {a: {generate: g.py, random_salt: 12}}", "not a text", "quotes"),
         refused("data: {a: {generate: g.py, solution: a.py}}", "not a path", "/submissions/"),
         refused("data: {a: {in: x, solution: null}}", "no answer", "Add 'ans'"),
         refused("data: {a: {copy: none}}", "no generators/none.in", "mend the path"),
         refused("data: {a: {input: g.py}}", "older versions", "'generate'"),
         refused("data: {a: g.py, b: {ans: x}}", "no input", "Add 'generate'"),
         refused("data: {a: g.py, b: null}", "has no rule", "Add 'generate'"),
         refused("data: {a: g.py, a: g.py}", "given twice", "Keep one"),
         refused("data: {1: g.py}", "skips the key 1", "quotes"),
         refused("data: {a/b: g.py}", "not a name", "Use letters"),
         refused("data: [{a: g.py, b: g.py}]", "exactly one key", "Indent"),
         refused("data: {a: g.py, b: {include: [c]}}", "not the key of an earlier", "key alone"),
         refused("data: {a: {generate: g.py, count: 2}, b: {include: [a]}}", "several",
                 "of its own"),
         refused("data: {a: g.py, b: {include: [a], data: {a: g.py}}}", "another test", "Rename")});
}

}  // namespace
}  // namespace judge::fixtures
