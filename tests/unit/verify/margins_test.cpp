// The time limit that `verify` recommends.
#include "verify/solvers/margins.hpp"

#include "report/verification_text.hpp"
#include "support/catch.hpp"

namespace judge::verify {
namespace {

TimeRange range_between(double accepted, double too_slow, bool stopped = false,
                        const Problem& problem = {}) {
    TimeRange range{SolverTime{"fast", from_seconds(accepted)}};
    if (too_slow > 0) range.fastest_too_slow = {"slow", from_seconds(too_slow), stopped};
    range.recommended = recommend_limit(range, problem);
    return range;
}

TEST_CASE("the recommended limit is the roundest that keeps both margins", "[margins]") {
    const auto [accepted, too_slow, stopped, limit, words] =
        GENERATE(table<double, double, bool, double, std::string>(
            {{0.01, 0, false, 1, "at least 2 times the slowest run that must finish."},
             {0.7, 0, false, 2, "2 s"},
             {0.7, 3, false, 2, "at least 1.5 times as long"},
             {0.7, 2.5, false, 1.5, "at least 1.5 times as long"},
             {0.1, 0.4, false, 0.2, "at least 1.5 times as long"},
             {0.7, 2, false, 2, "No limit keeps both margins, as slow takes only 2 s"},
             {0.7, 2, true, 2, "see whether slow stays too slow"}}));
    const TimeRange range = range_between(accepted, too_slow, stopped);
    CHECK(range.recommended->time == from_seconds(limit));
    CHECK_THAT(report::describe_recommendation(range), contains(words));
}

TEST_CASE("a package's own rule for its limit is followed", "[margins]") {
    const Problem problem{.time_rule = TimeRule{5, from_seconds(0.25)}};
    CHECK(range_between(0.11, 0, false, problem).recommended->time == from_seconds(0.75));
}

TEST_CASE("no limit is recommended while an accepted solver's time is unknown", "[margins]") {
    CHECK_FALSE(recommend_limit({SolverTime{"fast", from_seconds(2), true}}, {}));
    CHECK_FALSE(recommend_limit({}, {}));
}

}  // namespace
}  // namespace judge::verify
