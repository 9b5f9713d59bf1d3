// A too-slow solver runs past the limit only until it has shown its margin.
#include "support/scripted_solver.hpp"

namespace judge::fixtures {
namespace {

constexpr const char* must_be_too_slow = "{permitted: [AC, TLE], required: [TLE]}";

struct SlowInTwoGroups : ScriptedSolver {
    explicit SlowInTwoGroups(const std::string& aggregation = "sum")
        : ScriptedSolver("secret/a/1 secret/a/2 secret/b/1 secret/b/2") {
        files = files | scored_groups({"a", "b"}, aggregation);
        for (const char* test : {"secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"})
            script[test] = "60";
    }
};

TEST_CASE("the margin is looked for until a test shows it, even if that is not the first TLE") {
    ScriptedSolver solver("secret/1 secret/2 secret/3 secret/4");
    solver.script = {
        {"secret/1", "1.2"}, {"secret/2", "60"}, {"secret/3", "60"}, {"secret/4", "60"}};
    const bool all_tests = GENERATE(false, true);
    const ProblemReport report = solver.verify(must_be_too_slow, {.all_tests = all_tests});
    CHECK(solver.runs() == "secret/1:2 secret/2:2 secret/3:1 secret/4:1");
    CHECK(report.time_range.fastest_too_slow.value().time >= std::chrono::seconds(2));
    CHECK(std::ranges::count(report.findings, "time-margin", &Finding::code) == 0);
}

TEST_CASE("the time that showed the margin is only a lower bound if a later run was stopped") {
    ScriptedSolver solver("secret/1 secret/2");
    const bool is_stopped = GENERATE(false, true);
    solver.script = {{"secret/1", "1.6"}, {"secret/2", is_stopped ? "60" : "0"}};
    const auto slow = solver.verify(must_be_too_slow).time_range.fastest_too_slow.value();
    CHECK(slow.time == std::chrono::milliseconds(1600));
    CHECK(slow.stopped == is_stopped);
}

TEST_CASE("a doubtful failure before the margin is timed again, since it decides the verdict") {
    ScriptedSolver solver("secret/1 secret/2 secret/3");
    solver.script = {{"secret/1", "1.2"}, {"secret/2", "60"}, {"secret/3", "60"}};
    solver.verify(must_be_too_slow);
    solver.verify(must_be_too_slow);
    CHECK(solver.runs() == "secret/1:2");
}

TEST_CASE("with several workers, only the runs that had started go past the limit") {
    std::string tests;
    for (int test = 10; test < 30; ++test) tests += " secret/" + std::to_string(test);
    ScriptedSolver solver(tests, 3);
    for (const std::string& test : split_words(tests)) solver.script[test] = "60";
    CHECK(solver.verify(must_be_too_slow, {.all_tests = true}).ok);
    const Strings runs = split_words(solver.runs());
    CHECK(runs.size() == 20);
    CHECK(std::ranges::count_if(runs, [](const auto& run) { return run.ends_with(":2"); }) <= 3);
    solver.verify(must_be_too_slow, {.all_tests = true});
    CHECK(solver.runs().empty());
}

TEST_CASE("in a scored problem one margin is enough too, unless a score is promised") {
    SlowInTwoGroups solver;
    CHECK(solver.verify(must_be_too_slow).ok);
    CHECK(solver.runs() == "secret/a/1:2 secret/a/2:1 secret/b/1:1 secret/b/2:1");
    SlowInTwoGroups promising;
    CHECK(promising.verify("{score: 0}").ok);
    CHECK(promising.runs() == "secret/a/1:2 secret/a/2:1 secret/b/1:2 secret/b/2:1");
    CHECK(promising.verify("{score: 0}").ok);
    CHECK(promising.runs().empty());
}

TEST_CASE("a margin that is promised for a group is measured in that group") {
    SlowInTwoGroups solver;
    CHECK(solver.verify("{secret/a: {required: [TLE]}, secret/b: {required: [TLE]}}").ok);
    CHECK(solver.runs() == "secret/a/1:2 secret/a/2:1 secret/b/1:2 secret/b/2:1");
}

TEST_CASE("a cached run that was stopped at the limit is timed again if it costs the score") {
    SlowInTwoGroups solver;
    solver.script = {{"secret/a/1", "60"}, {"secret/a/2", "1.2"}};
    CHECK_FALSE(solver.verify("{score: 15}").ok);
    solver.script["secret/a/2"] = "0.9";
    CHECK(solver.verify("{score: 15}").ok);
    CHECK(solver.runs() == "secret/a/2:2");
}

}  // namespace
}  // namespace judge::fixtures
