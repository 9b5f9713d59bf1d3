// What `verify --quick` runs, and what it says that it left out.
#include "support/scripted_solver.hpp"

namespace judge::fixtures {
namespace {

constexpr const char* promises_tle = "{permitted: [AC, TLE], required: [TLE]}";
constexpr const char* promises_wa = "{permitted: [AC, WA], required: [WA]}";
constexpr const char* four_tests = "sample/1 secret/1 secret/2-longest secret/3";
const verify::Options quick{.quick = true};

std::string left_out_of(const ProblemReport& report) {
    CHECK_FALSE(report.solvers.at(0).unchecked.any());
    return describe(report.solvers.at(1).unchecked);
}

TEST_CASE("--quick stops a wrong solver at its verdict, and a full run then does the rest") {
    ScriptedSolver solver(four_tests);
    solver.script = {{"secret/1", "WA"}, {"secret/3", "RTE"}};
    const ProblemReport report = solver.verify(promises_wa, quick);
    CHECK(solver.runs() == "sample/1:2 secret/1:2");
    CHECK(solver.host.runner.runs_of("echo") == 4);
    CHECK(report.ok);
    CHECK(left_out_of(report) == "2 tests");
    CHECK_FALSE(report.time_range.recommended);

    CHECK_FALSE(solver.verify(promises_wa).ok);
    CHECK(solver.runs() == "secret/2-longest:2 secret/3:2");
}

TEST_CASE("--quick tries a too-slow solver on the samples, then on the longest input") {
    ScriptedSolver solver(four_tests);
    solver.script = {{"secret/1", "1.2"}, {"secret/2-longest", "1.2"}};
    const ProblemReport report = solver.verify(promises_tle, quick);
    CHECK(solver.runs() == "sample/1:1 secret/2-longest:1");
    CHECK(report.solvers.at(1).verdict.status == Status::tle);
    CHECK(left_out_of(report) == "2 tests, which verdict comes first and its time margin");
    CHECK(std::ranges::count(report.findings, "time-margin", &Finding::code) == 0);

    const ProblemReport full = solver.verify(promises_tle);
    CHECK(solver.runs() == "secret/1:2 secret/2-longest:2 secret/3:2");
    CHECK(std::ranges::count(full.findings, "time-margin", &Finding::code) == 1);
}

TEST_CASE("--quick does not take its proof from an earlier run that ended just past the limit") {
    ScriptedSolver solver("secret/1");
    solver.script = {{"secret/1", "1.06"}};
    CHECK(solver.verify(promises_tle).ok);
    solver.script = {{"secret/1", "0.9"}};
    CHECK_FALSE(solver.verify(promises_tle, quick).ok);
}

TEST_CASE("last time's deciding test comes first, even after an edit") {
    ScriptedSolver solver(four_tests);
    solver.script = {{"secret/3", "WA"}};
    solver.verify(promises_wa, {.quick = GENERATE(false, true)});
    solver.files["submissions/other/s.fake"] = "edited";
    const ProblemReport report = solver.verify(promises_wa, quick);
    CHECK(solver.runs() == "secret/3:2");
    CHECK(left_out_of(report) == "3 tests and which verdict comes first");
    CHECK(report.solvers.at(1).verdict.groups.at(0).status == Status::skip);

    solver.script = {{"secret/1", "WA"}};
    CHECK(solver.verify(promises_wa, {.use_cache = false, .quick = true}).ok);
    CHECK(solver.runs() == "secret/3:2 sample/1:2 secret/1:2");
}

TEST_CASE("a test that broke the promise in a full run fails the next quick one") {
    ScriptedSolver solver(four_tests);
    solver.script = {{"secret/1", "WA"}, {"secret/3", "RTE"}};
    CHECK_FALSE(solver.verify(promises_wa).ok);
    CHECK_FALSE(solver.verify(promises_wa, quick).ok);
}

TEST_CASE("a solver that misses its promise gets the findings of a full run") {
    const auto messages = [](bool is_quick, const std::string& part) {
        ScriptedSolver solver(four_tests);
        solver.script = {{"secret/2-longest", part}};
        const ProblemReport report = solver.verify(promises_tle, {.quick = is_quick});
        CHECK_FALSE(report.ok);
        CHECK_FALSE(report.is_partial());
        Strings texts;
        for (const Finding& finding : report.findings) texts.push_back(finding.message);
        return texts;
    };
    const std::string part = GENERATE("0", "WA", "RTE");
    CHECK(messages(true, part) == messages(false, part));
}

TEST_CASE("a crash on a later test is no false alarm where the overall verdict is enough") {
    ScriptedSolver solver(four_tests);
    solver.files = solver.files | legacy_package("", "") |
                   Files{{"submissions/other/s.fake", absent},
                         {"submissions/time_limit_exceeded/s.fake", "scripted"}};
    solver.script = {{"secret/1", "60"}, {"secret/2-longest", "RTE"}};
    const ProblemReport report = solver.verify("{}", quick);
    CHECK(report.solvers.at(1).as_expected);
    CHECK(report.solvers.at(1).verdict.status == Status::tle);
}

TEST_CASE("--quick keeps a promised score exact, and gives none that it has not worked out") {
    ScriptedSolver solver("secret/a/1 secret/a/2 secret/b/1 secret/b/2");
    solver.files = solver.files | scored_groups({"a", "b"}, "sum");
    solver.script = {{"secret/a/1", "WA"}};
    const ProblemReport unscored = solver.verify(promises_wa, quick);
    CHECK_FALSE(unscored.solvers.at(1).verdict.score);
    CHECK(left_out_of(unscored) == "3 tests, which verdict comes first and its score");

    const ProblemReport scored = solver.verify("{score: 15}", quick);
    CHECK(scored.solvers.at(1).verdict.score == 15);
    CHECK_FALSE(scored.is_partial());
    CHECK_FALSE(solver.verify("{score: 10}", quick).ok);
}

TEST_CASE("--quick runs every test that a wrong solver promises to pass") {
    ScriptedSolver solver("secret/a/1 secret/a/2 secret/b/1 secret/b/2");
    solver.files = solver.files | scored_groups({"a", "b"}, "pass-fail");
    const std::string rule = "{secret/a: {required: [WA]}, secret/b: {permitted: [AC]}}";
    solver.script = {{"secret/a/1", "WA"}};
    CHECK(solver.verify(rule, quick).ok);
    CHECK(solver.runs() == "secret/a/1:1 secret/b/1:2 secret/b/2:2");
    solver.script["secret/b/2"] = "WA";
    CHECK_FALSE(solver.verify(rule, {.use_cache = false, .quick = true}).ok);
}

TEST_CASE("the number of workers does not change what --quick reports") {
    const auto statuses = [](std::size_t workers) {
        ScriptedSolver solver(four_tests, workers);
        solver.script = {{"secret/1", "WA"}, {"secret/2-longest", "RTE"}, {"secret/3", "WA"}};
        const ProblemReport report = solver.verify(promises_wa, quick);
        std::string text = left_out_of(report);
        for (const TestResult& test : report.solvers.at(1).verdict.tests)
            text.append(" ").append(name_of(test.status));
        return text;
    };
    CHECK(statuses(GENERATE(1U, 2U, 8U)) == "2 tests AC WA SKIP SKIP");
}

TEST_CASE("a verdict that --quick took out of order is no change from a baseline") {
    ScriptedSolver solver(four_tests);
    const std::string rule = "{required: [WA, RTE]}";
    solver.script = {{"secret/3", "WA"}};
    solver.verify(rule);
    solver.script["secret/1"] = "RTE";
    const ProblemReport partial = solver.verify(rule, {.use_cache = false, .quick = true});
    CHECK(partial.solvers.at(1).verdict.status == Status::wa);
    const ProblemReport full = solver.verify(rule, {.baseline = verify::Baseline{{partial}}});
    CHECK(full.solvers.at(1).verdict.status == Status::rte);
    CHECK(full.changes.empty());

    solver.script.clear();
    const ProblemReport passing = solver.verify(
        rule, {.use_cache = false, .quick = true, .baseline = verify::Baseline{{full}}});
    CHECK(std::ranges::count(passing.findings, "regression", &Finding::code) == 1);
}

}  // namespace
}  // namespace judge::fixtures
