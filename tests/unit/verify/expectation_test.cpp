// From a solver's folder, tag or rule, and its results, to whether it is as expected.
#include "verify/solvers/expectation.hpp"

#include "support/packages.hpp"
#include "support/scripted_results.hpp"

namespace judge::fixtures {
namespace {

/// How the package's last solver misses its expectations. Empty if it meets them.
std::string breaches_in(const Files& files, const std::string& script) {
    const Problem problem = whole_problem_of(files);
    const Solver& solver = problem.solvers.at(problem.solvers.size() - 1);
    verify::Assessment assessment =
        verify::assess(solver, scripted_verdict(problem, script, false), problem);
    if (assessment.needs_all_tests)
        assessment = verify::assess(solver, scripted_verdict(problem, script, true), problem);
    return join(assessment.breaches, "; ");
}

Files solver_in(const std::string& folder, const std::string& text = "") {
    return {{"submissions/" + folder + "/a.py", text}};
}

Files solver_with_rule(const std::string& rule) {
    return solver_in("other") |
           Files{{"submissions/submissions.yaml", "other/a.py: {" + rule + "}"}};
}

TEST_CASE("each folder makes its promise, which a legacy solver keeps by its verdict alone") {
    struct Promise {
        const char* folder;
        const char* script;
        bool kept;
        bool kept_in_legacy;
    };
    const char* tests = "secret/1 secret/2 secret/3";
    for (const Promise& promise :
         std::vector<Promise>{{"accepted", "AC AC AC", true, true},
                              {"accepted", "AC AC WA", false, false},
                              {"wrong_answer", "AC AC WA", true, true},
                              {"wrong_answer", "AC AC OLE", true, true},
                              {"wrong_answer", "AC AC AC", false, false},
                              {"wrong_answer", "RTE AC AC", false, false},
                              {"wrong_answer", "AC WA RTE", false, true},
                              {"run_time_error", "AC RTE AC", true, true},
                              {"run_time_error", "AC WA RTE", false, true},
                              {"run_time_error", "AC AC MLE", true, true},
                              {"time_limit_exceeded", "AC TLE AC", true, true},
                              {"time_limit_exceeded", "AC AC AC", false, false},
                              {"rejected", "AC AC RTE", true, true},
                              {"rejected", "AC AC AC", false, false},
                              {"rejected", "AC JE AC", false, false},
                              {"brute_force", "AC TLE RTE", true, true},
                              {"brute_force", "AC WA AC", false, false}}) {
        CAPTURE(promise.folder, promise.script);
        const Files solver = solver_in(promise.folder);
        CHECK(breaches_in(icpc_package("", tests) | solver, promise.script).empty() ==
              promise.kept);
        CHECK(breaches_in(legacy_package("", tests) | solver, promise.script).empty() ==
              promise.kept_in_legacy);
    }
}

TEST_CASE("submissions.yaml promises scores, verdicts of groups and messages") {
    const Files files = icpc_package("type: scoring", "sample/1 secret/a/1 secret/b/1") |
                        Files{{"data/secret/a/test_group.yaml", "max_score: 50"},
                              {"data/secret/b/test_group.yaml", "max_score: 50"}};
    for (const char* kept :
         {"score: 50", "score: [40, 60]", "secret/a: {score: 50, permitted: [AC]}",
          "secret/b: {required: [WA]}", "message: expected"}) {
        CAPTURE(kept);
        CHECK(breaches_in(files | solver_with_rule(kept), "AC AC WA").empty());
    }
    const Files broken{{"score: 49.9", "scores 50, but submissions.yaml promises score 49.9"},
                       {"score: [51, 60]", "promises score 51 to 60"},
                       {"secret/b: {permitted: [AC]}", "gets WA on secret/b/1"},
                       {"secret/*: {score: 50}", "scores 0 on secret/b"},
                       {"sample: {required: [WA]}", "gets AC on every test of sample"},
                       {"message: no such words", "never makes the checker say 'no such words'"}};
    for (const auto& [rule, breach] : broken)
        check_mentions(breaches_in(files | solver_with_rule(rule), "AC AC WA"), {breach});
}

TEST_CASE("use_for_time_limit is a promise too") {
    const auto breaches = [](const std::string& bound, const char* script) {
        return breaches_in(icpc_package() | solver_with_rule("use_for_time_limit: " + bound),
                           script);
    };
    CHECK(breaches("lower", "WA").empty());
    CHECK(breaches("upper", "TLE").empty());
    check_mentions(breaches("lower", "TLE"), {"its use_for_time_limit promises AC or WA or RTE"});
    check_mentions(breaches("upper", "WA"), {"its use_for_time_limit promises TLE"});
}

TEST_CASE("an accepted solver must get full marks, and a partly accepted one must not") {
    const Files files = icpc_package("type: scoring", "secret/1 secret/2");
    CHECK(breaches_in(files | solver_in("partially_accepted"), "AC WA").empty());
    check_mentions(breaches_in(files | solver_in("partially_accepted"), "AC AC"),
                   {"gets the full score of 100"});
    check_mentions(breaches_in(files | solver_in("accepted"), "AC AC:0.5x"), {"scores 75 of 100"});
}

TEST_CASE("a tag in a solver's source makes a promise") {
    const auto breaches = [](const char* tag) {
        return breaches_in(legacy_package() | solver_in("mixed", tag), "WA");
    };
    CHECK(breaches("# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT").empty());
    check_mentions(breaches("/* @EXPECTED_RESULTS@: RUN-ERROR */"),
                   {"its @EXPECTED_RESULTS@ promises RTE"});
    check_mentions(breaches("# @EXPECTED_SCORE@: 5"), {"the problem has none"});
}

TEST_CASE("a Polygon solution's tag makes a promise") {
    const auto breaches = [](const std::string& tag, const char* script) {
        const std::string solution = "<solution tag='" + tag + "'><source path='b.py'/></solution>";
        return breaches_in(polygon_package({.solutions = solution}) | Files{{"b.py", ""}}, script);
    };
    const std::vector<std::array<const char*, 3>> kept_and_broken{
        {"main", "AC", "WA"},
        {"wrong-answer", "WA", "AC"},
        {"memory-limit-exceeded", "MLE", "RTE"},
        {"time-limit-exceeded-or-accepted", "TLE", "WA"},
        {"failed", "JE", "AC"}};
    for (const auto& row : kept_and_broken) {
        CAPTURE(row);
        const auto [tag, kept, broken] = row;
        CHECK(breaches(tag, kept).empty());
        check_mentions(breaches(tag, broken), {"gets " + std::string(broken), "its tag promises"});
    }
}

TEST_CASE("all tests are asked for only if a skipped one could settle a promise") {
    const auto needs_all_tests = [](const Files& files) {
        const Problem problem = whole_problem_of(files | solver_in("wrong_answer"));
        return verify::assess(problem.solvers.at(0), scripted_verdict(problem, "WA AC", false),
                              problem)
            .needs_all_tests;
    };
    CHECK(needs_all_tests(icpc_package("", "secret/1 secret/2")));
    CHECK_FALSE(needs_all_tests(legacy_package("", "secret/1 secret/2")));
}

TEST_CASE("a malformed promise is refused by file, cause and remedy") {
    check_refusals(
        icpc_package(),
        {{solver_with_rule("permitted: [OK]"),
          {"submissions.yaml", "'OK' is not a verdict", "Use AC"}},
         {solver_with_rule("score: [9, 1]"), {"submissions.yaml", "not a score", "[LEAST, MOST]"}}},
        {.reading = Reading::whole});
}

}  // namespace
}  // namespace judge::fixtures
