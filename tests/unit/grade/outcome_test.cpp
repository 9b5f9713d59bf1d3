// From a run to a result.

#include <csignal>

#include "grade/run_outcome.hpp"
#include "support/catch.hpp"

namespace judge::grade {
namespace {

using namespace std::string_literals;
using exec::RunResult;
using exec::Stop;

exec::Outcome outcome_of(RunResult run, std::string_view errors = "") {
    if (run.stack_limit_bytes == 0) run.stack_limit_bytes = Limits().memory_bytes;
    return {run, make_sealed_file(""), make_sealed_file(errors)};
}

TestResult interpreted(const exec::Outcome& outcome) {
    const toolchain::Language language{.out_of_memory = {"bad_alloc"}};
    return interpret_run({outcome, submission_limits({}), {.language = &language}});
}

std::string told(const RunResult& run, std::string_view errors = "") {
    const TestResult result = interpreted(outcome_of(run, errors));
    return name_of(result.status) + " "s + result.message.jury;
}

TEST_CASE("a clean run keeps its measurements", "[outcome]") {
    const TestResult result = interpreted(
        outcome_of({.cpu_time = Duration(1), .wall_time = Duration(2), .memory_bytes = 3}, "log"));
    CHECK(result.status == Status::ac);
    CHECK(result.time == Duration(1));
    CHECK(result.wall_time == Duration(2));
    CHECK(result.memory_bytes == 3);
    CHECK(result.exit_code == 0);
    CHECK_FALSE(result.signal);
}

TEST_CASE("the limit that stopped a run decides, however it then ended", "[outcome]") {
    const int signal = GENERATE(0, SIGKILL);
    const auto stopped = [signal](Stop stop) {
        return told({.stop = stop, .signal = signal}, "bad_alloc");
    };
    CHECK(stopped(Stop::cpu_time) == "TLE the program passed the CPU time limit of 2 s");
    CHECK_THAT(stopped(Stop::wall_time), contains("TLE the program passed the wall time limit"));
    CHECK(stopped(Stop::memory) == "MLE the program passed the memory limit of 256 MiB");
    CHECK(stopped(Stop::output) == "OLE the program passed the output limit of 64 MiB");
    CHECK_THAT(stopped(Stop::files), contains("OLE the program passed the limit on files"));
    CHECK(stopped(Stop::tasks) == "RTE the program passed the limit of 256 processes and threads");
    CHECK(stopped(Stop::cancelled) == "SKIP the program was cancelled");
}

TEST_CASE("exit code 137 and SIGKILL are crashes, not MLE", "[outcome]") {
    CHECK(told({.exit_code = 137}) == "RTE the program ended with exit code 137");
    CHECK(told({.signal = SIGKILL}) == "RTE the program was killed by SIGKILL (killed)");
    const TestResult killed = interpreted(outcome_of({.signal = SIGKILL}));
    CHECK(killed.signal == SIGKILL);
    CHECK_FALSE(killed.exit_code);
}

TEST_CASE("output and files share one limit, which may be reached", "[outcome]") {
    CHECK(told({.output_bytes = 60 * mib, .file_bytes = 4 * mib}) == "AC ");
    CHECK_THAT(told({.output_bytes = 60 * mib, .file_bytes = 4 * mib + 1}), contains("OLE"));
}

TEST_CASE("a runtime's last words turn only a crash into MLE", "[outcome]") {
    const std::string chatter(2 * mib, '.');
    CHECK_THAT(told({.signal = SIGABRT}, chatter + "bad_alloc"), contains("MLE"));
    CHECK_THAT(told({.signal = SIGABRT}, "bad_alloc" + chatter), contains("RTE"));
    CHECK(told({}, "bad_alloc") == "AC ");
}

TEST_CASE("a stack that the host keeps small is not the program's fault", "[outcome]") {
    const auto crashed = [](std::uint64_t used, std::uint64_t stack) {
        return told({.signal = SIGSEGV, .memory_bytes = used, .stack_limit_bytes = stack});
    };
    CHECK_THAT(crashed(8 * mib, 8 * mib), contains("JE") && contains("ulimit -Hs"));
    CHECK_THAT(crashed(2 * mib, 8 * mib), contains("RTE"));
    CHECK_THAT(crashed(8 * mib, 256 * mib), contains("RTE"));
}

TEST_CASE("a full disk excuses a crash or a wrong answer, but no limit", "[outcome]") {
    CHECK_THAT(told({.exit_code = 1, .disk_full = true}),
               contains("JE") && contains("disk is full"));
    CHECK_THAT(told({.stop = Stop::files, .disk_full = true}), contains("OLE"));
    CHECK_THAT(told({.stop = Stop::cpu_time, .disk_full = true}), contains("TLE"));

    const exec::Outcome outcome = outcome_of({.disk_full = true});
    const toolchain::Language language;
    const auto checked_as = [&](Status status) {
        TestResult result = interpreted(outcome);
        apply_check({.status = status}, {outcome, submission_limits({}), {.language = &language}},
                    result);
        return result.status;
    };
    CHECK(checked_as(Status::ac) == Status::ac);
    CHECK(checked_as(Status::wa) == Status::je);
}

TEST_CASE("a crash after a refused process says what was refused", "[outcome]") {
    CHECK_THAT(told({.exit_code = 1, .tasks_refused = true}), contains("limit of 256 processes"));
    CHECK_THAT(told({.exit_code = 1}), !contains("child process"));
    CHECK_THAT(told({.exit_code = 1, .child_refused = true}), contains("start a child process"));
}

TEST_CASE("a wall limit that a busy host tripped is a judge error", "[outcome]") {
    const auto held_up_for = [](int seconds) {
        return told({.stop = Stop::wall_time,
                     .wall_time = std::chrono::seconds(5),
                     .held_up = std::chrono::seconds(seconds)});
    };
    CHECK(held_up_for(3).starts_with("JE"));
    CHECK(held_up_for(2).starts_with("TLE"));
    CHECK(held_up_for(-1).starts_with("TLE"));
}

}  // namespace
}  // namespace judge::grade
