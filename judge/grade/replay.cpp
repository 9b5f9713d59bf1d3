#include "grade/replay.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"

namespace judge::grade {
namespace {

/// A cancellation that follows another, and comes by itself after a time.
class Deadline {
public:
    Deadline(const exec::Cancellation& followed, Duration time)
        : thread_([this, &followed, time] {
              try {
                  wait_readable(std::array{followed.fd(), cancellation_.fd()}, time);
              } catch (const Interrupted&) {
                  return;  // The thread that waits for the programs is interrupted too.
              } catch (const std::exception& error) {
                  log::debug(error.what());
              }
              cancellation_.request();
          }) {}
    Deadline(const Deadline&) = delete;
    Deadline& operator=(const Deadline&) = delete;
    ~Deadline() { cancellation_.request(); }

    const exec::Cancellation& cancellation() const { return cancellation_; }

private:
    exec::Cancellation cancellation_;
    std::jthread thread_;
};

// Such a dialogue may never end by itself, and waiting for the interactor's limit shows no more.
bool may_be_endless(Status status) {
    return status == Status::tle || status == Status::je;
}

TestResult run_recorded(const TestJob& first, const check::Case& data, Status status) {
    exec::RunLimits limits = first.limits;
    if (!may_be_endless(status)) {
        limits.cpu_time *= 2;
        limits.wall_time *= 4;
    }
    const auto turn = first.context.pool().run_lock().beside_others();
    const Deadline deadline(
        first.cancellation,
        limits.wall_time +
            (may_be_endless(status) ? Duration{} : first.problem.limits.checker_time));
    Transcript transcript;
    const TestJob job{first.problem,  first.test,    first.submission,
                      limits,         first.context, deadline.cancellation(),
                      Excerpted::all, &transcript};
    TestResult result = judge_execution(job, data, execute(job, data)).result;
    result.excerpts->dialogue = transcript.finish();
    return result;
}

bool ended_alike(const TestResult& first, const TestResult& again) {
    if (again.status == first.status) return again.score == first.score;
    // Only a recorded run is cut short, or has its output counted.
    return may_be_endless(first.status) &&
           (again.status == Status::skip || again.status == Status::ole);
}

// A program may choose at random, so the message must be of the run whose dialogue is shown.
void adopt(TestResult again, TestResult& result) {
    result.excerpts = std::move(again.excerpts);
    const bool is_long = std::ranges::any_of(*result.excerpts->dialogue, &Turn::skipped);
    if (is_long && again.status != result.status) {
        result.warnings.emplace_back(
            "the dialogue is of a second run, which was slower and was stopped early.");
    }
    if (may_be_endless(result.status)) return;
    result.crash = std::move(again.crash);
    result.exit_code = again.exit_code;
    result.signal = again.signal;
    result.message = std::move(again.message);
    result.team_message = std::move(again.team_message);
    result.image = std::move(again.image);
    result.team_image = std::move(again.team_image);
}

}  // namespace

void add_dialogue(const TestJob& job, const check::Case& data, TestResult& result) {
    constexpr int most_tries = 5;
    if (result.status == Status::skip || result.our_fault) return;
    const Clock::time_point started = Clock::now();
    std::string cause = "it ended differently each time that it was run again to record it";
    try {
        for (int tries = 0; tries < most_tries && since(started) < job.limits.wall_time; ++tries) {
            if (job.cancellation.is_requested()) return;
            log::debug(job.test.name + ": running it again to record the dialogue");
            TestResult again = run_recorded(job, data, result.status);
            if (ended_alike(result, again)) return adopt(std::move(again), result);
        }
    } catch (const std::exception& error) {
        cause = escape_line(error.what());
    }
    result.warnings.push_back("the dialogue is not shown: " + cause + ".");
}

}  // namespace judge::grade
