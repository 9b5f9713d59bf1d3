// Keeps noise from deciding a verdict near the time limit. A program may run a little past the
// limit. If it ends there with the right output, it is timed again, and its best time counts.
#pragma once

#include "grade/pass.hpp"

namespace judge::grade {

constexpr int most_attempts = 3;

/// When a program is stopped. With the delay in noticing, an endless loop costs under 15% more.
inline Duration with_overtime(Duration limit) {
    return limit + limit / 8;
}

/// Runs and judges one pass of a test, in that way. Whatever passes the job's limit is TLE.
Pass run_and_retime(const TestJob& job, const check::Case& data);

}  // namespace judge::grade
