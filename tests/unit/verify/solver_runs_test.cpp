// How long verify lets a slow solver run, and which of its results it keeps.
#include <csignal>

#include "support/fake_runner.hpp"
#include "verify/verify.hpp"

namespace judge::fixtures {
namespace {

// A solver that would need a minute on each of three tests, under a limit of 1 s.
struct SlowSolver {
    FakeHost host;
    Strings allowed;

    SlowSolver() {
        host.runner.programs["slow"] = [this](FakeRun& run) {
            allowed.push_back(seconds_text(run.command.limits.cpu_time));
            run.result.stop = exec::Stop::cpu_time;
            run.result.signal = SIGKILL;
            run.result.cpu_time = run.result.wall_time = run.command.limits.cpu_time;
        };
    }

    /// The limits of the runs that it took.
    std::string verify(const std::string& rule) {
        const Files package = icpc_package() | icpc_tests("secret/2", "2\n") |
                              icpc_tests("secret/3", "3\n") |
                              Files{{"submissions/accepted/a.fake", "echo"},
                                    {"submissions/other/slow.fake", "slow"},
                                    {"submissions/submissions.yaml", "other/slow.fake: " + rule}};
        allowed.clear();
        const ProblemReport report =
            verify::verify_problem(write_files(host.folder, "p", package), {}, host.context());
        CHECK(report.solvers.at(1).verdict.status == Status::tle);
        CHECK(report.ok);
        return join(allowed, ", ");
    }
};

TEST_CASE("a solver that may get AC or TLE is stopped at the limit, and not run again") {
    SlowSolver solver;
    CHECK(solver.verify("{permitted: [AC, TLE]}") == "1.125 s, 1.125 s, 1.125 s");
    CHECK(solver.verify("{permitted: [AC, TLE]}").empty());
}

TEST_CASE("a solver that must get TLE runs past the limit only until it has shown its margin") {
    SlowSolver solver;
    CHECK(solver.verify("{permitted: [AC, TLE], required: [TLE]}") == "2 s, 1.125 s, 1.125 s");
    CHECK(solver.verify("{permitted: [AC, TLE], required: [TLE]}").empty());
}

TEST_CASE("a run that was stopped at the limit is not reused once the margin matters") {
    SlowSolver solver;
    solver.verify("{permitted: [AC, TLE]}");
    CHECK(solver.verify("{permitted: [AC, TLE], required: [TLE]}") == "2 s");
}

}  // namespace
}  // namespace judge::fixtures
