// The parts of an interaction that need no sandbox.

#include "exec/pipe.hpp"
#include "grade/tasks/interaction_clock.hpp"
#include "support/catch.hpp"

namespace judge::grade {
namespace {

using namespace std::chrono_literals;
using exec::Activity;

InteractionClock after_11_seconds_of(const InteractionSample& sample) {
    InteractionClock clock(10s);
    for (int second = 0; second < 11; ++second) clock.add(sample, 1s);
    return clock;
}

TEST_CASE("every way of blocking counts while the interactor is idle", "[interaction]") {
    const Activity activity =
        GENERATE(Activity::uninterruptible, Activity::asleep, Activity::stopped);
    CHECK(after_11_seconds_of({activity, true}).blocked_too_long());
}

TEST_CASE("a busy interactor excuses waiting, but not stopping or flooding", "[interaction]") {
    CHECK_FALSE(after_11_seconds_of({Activity::asleep}).expired());
    CHECK_FALSE(after_11_seconds_of({Activity::runnable}).expired());
    CHECK(after_11_seconds_of({Activity::stopped}).blocked_too_long());
    CHECK(
        after_11_seconds_of({.submission = Activity::asleep, .flooded = true}).blocked_too_long());
}

TEST_CASE("waiting for a core counts only until the interactor next works", "[interaction]") {
    InteractionClock clock = after_11_seconds_of({Activity::runnable, true});
    CHECK(clock.runnable_too_long());
    CHECK_FALSE(clock.blocked_too_long());
    clock.add({Activity::asleep, false}, 1s);
    CHECK_FALSE(clock.expired());
}

TEST_CASE("input that has only just come is not being ignored", "[interaction]") {
    CHECK_FALSE(after_11_seconds_of({Activity::asleep, true}).input_ignored());
    InteractionClock clock = after_11_seconds_of({Activity::asleep, true, false, 5});
    CHECK(clock.input_ignored());
    clock.add({Activity::asleep, true, false, 6}, 1s);
    CHECK_FALSE(clock.input_ignored());
}

TEST_CASE("a counted pipe counts what was read, and passes the end on", "[interaction]") {
    exec::ProgramPipe pipe(exec::ProgramPipe::Kind::counted);
    write_all(pipe.write_end(), "question");
    CHECK(pipe.read_bytes() == 0);
    pipe.close_write_end();
    CHECK(read_all(pipe.read_end()) == "question");
    CHECK(pipe.read_bytes() == 8);
    CHECK(pipe.is_closed());
}

TEST_CASE("discarding never waits", "[interaction]") {
    exec::ProgramPipe pipe;
    CHECK(pipe.discard() == 0);
    write_all(pipe.write_end(), "late");
    CHECK(pipe.unread_bytes() == 4);
    CHECK(pipe.discard() == 4);
    CHECK_FALSE(pipe.is_closed());
}

}  // namespace
}  // namespace judge::grade
