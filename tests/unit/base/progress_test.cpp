// Counting steps, and the time that the rest will take.
#include "base/progress.hpp"

#include "support/catch.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

TEST_CASE("the time left follows the latest steps") {
    Clock::time_point now;
    Pace pace(now);
    CHECK_FALSE(pace.time_for(10, now + 1s));
    for (int step = 0; step < 100; ++step) pace.note_step(now += 10ms);
    CHECK(pace.time_for(10, now) == 100ms);
    for (int step = 0; step < 32; ++step) pace.note_step(now += 2s);
    CHECK(pace.time_for(10, now) == 20s);
    CHECK(pace.time_for(10, now + 1s) == 19s);
    CHECK(pace.time_for(10, now + 60s) > 30s);
    CHECK(pace.time_for(0, now + 1s) == 0s);
}

TEST_CASE("progress is that of the stage that began last") {
    Progress progress;
    CHECK_FALSE(progress.read());
    Progress::Stage outer(progress, "outer", 10);
    outer.skip(4);
    {
        Progress::Stage inner(progress, "inner", 1);
        inner.step();
        inner.step();
        CHECK(progress.read().value().stage == "inner");
        CHECK(progress.read().value().done == 1);
    }
    CHECK(progress.read().value().done == 4);
    CHECK_FALSE(progress.read().value().left);
}

TEST_CASE("a stage has no time left after its deadline") {
    Progress progress;
    const Progress::Stage stage(progress, "late", 0, Clock::now() - 1s);
    CHECK(progress.read().value().left == 0s);
}

}  // namespace
}  // namespace judge
