// What becomes of a program that ends near its time limit of 1 s.
#include <spdlog/fmt/fmt.h>

#include "support/fake_runner.hpp"
#include "verify/verify.hpp"

namespace judge::fixtures {
namespace {

using namespace std::chrono_literals;

struct Try {
    Duration needs;
    std::string output = "1\n";
    int exit_code = 0;
};

struct Timed {
    explicit Timed(std::vector<Try> tries) {
        host.runner.programs["timed"] = [tries = std::move(tries),
                                         next = std::make_shared<std::size_t>()](FakeRun& run) {
            const Try& now = tries.at((*next)++);
            const Duration allowed = run.command.limits.cpu_time;
            run.result.cpu_time = run.result.wall_time = std::min(now.needs, allowed + 1ms);
            if (now.needs > allowed) run.result.stop = exec::Stop::cpu_time;
            run.result.exit_code = now.exit_code;
            run.output = now.output;
        };
    }

    std::string summary(const TestResult& test) {
        CHECK(host.runner.runs_of("timed") == static_cast<std::size_t>(test.attempts));
        if (test.status == Status::tle)
            CHECK(test.message.jury == "the program passed the CPU time limit of 1 s");
        return fmt::format("{} {} ms x{}", name_of(test.status), test.time / 1ms, test.attempts);
    }

    FakeHost host;
};

std::string graded(std::vector<Try> tries) {
    Timed timed(std::move(tries));
    return timed.summary(timed.host.grade(timed.host.prepare(icpc_package()), "timed").tests.at(0));
}

std::string verified(std::vector<Try> tries) {
    Timed timed(std::move(tries));
    const Files package = icpc_package() | Files{{"submissions/accepted/a.fake", "timed"}};
    const ProblemReport report = verify::verify_problem(
        write_files(timed.host.folder, "p", package), {}, timed.host.context());
    return timed.summary(report.solvers.at(0).verdict.tests.at(0));
}

TEST_CASE("a right program that ends just past the limit is timed up to twice more") {
    const auto result_of = GENERATE(graded, verified);
    CHECK(result_of({{1000ms}}) == "AC 1000 ms x1");
    CHECK(result_of({{1100ms}, {900ms}}) == "AC 900 ms x2");
    CHECK(result_of({{1100ms}, {5s}, {990ms}}) == "AC 990 ms x3");
    CHECK(result_of({{1100ms}, {1020ms}, {1050ms}}) == "TLE 1020 ms x3");
    CHECK(result_of({{1100ms}, {5s}, {5s}}) == "TLE 1100 ms x3");
}

TEST_CASE("any other program that passes the limit is TLE at once") {
    const auto result_of = GENERATE(graded, verified);
    CHECK(result_of({{1050ms, "wrong\n"}}) == "TLE 1050 ms x1");
    CHECK(result_of({{1050ms, "1\n", 3}}) == "TLE 1050 ms x1");
    CHECK(graded({{1200ms}}) == "TLE 1126 ms x1");
    CHECK(verified({{1200ms}}) == "TLE 1200 ms x1");
}

TEST_CASE("a later attempt that fails within the limit stands") {
    CHECK(graded({{1100ms}, {900ms, "wrong\n"}}) == "WA 900 ms x2");
    CHECK(graded({{1100ms}, {900ms, "1\n", 3}}) == "RTE 900 ms x2");
}

}  // namespace
}  // namespace judge::fixtures
