#include "verify/solvers/stopping.hpp"

#include <algorithm>

namespace judge::verify {
namespace {

const Group* group_holding(std::size_t test, const Group* parent) {
    for (const Group& group : parent->subgroups) {
        if (test >= group.first_test && test < group.end_test) return group_holding(test, &group);
    }
    return parent;
}

bool lists(const std::vector<std::size_t>& tests, std::size_t test) {
    return std::ranges::find(tests, test) != tests.end();
}

}  // namespace

void StoppingRule::note_margin(std::size_t test) {
    const std::lock_guard lock(mutex_);
    with_margin_.insert(test);
}

bool StoppingRule::stops_at_limit(std::size_t test) const {
    if (solver_.accepted || lists(solver_.timed_tests, test)) return false;
    const std::lock_guard lock(mutex_);
    // Its score, or its verdict, is worth knowing for sure even if none is promised.
    if ((problem_.scored || problem_.scores_tests || solver_.expectations.empty()) &&
        margins_before(test).empty())
        return false;
    return std::ranges::all_of(solver_.expectations, [&](const Expectation& expectation) {
        return !lists(expectation.tests, test) || ignores_timing(expectation, test);
    });
}

// A later margin does not count, as this test could still be the failure that decides the verdict.
StoppingRule::Tests StoppingRule::margins_before(std::size_t test) const {
    return {with_margin_.begin(), with_margin_.lower_bound(test)};
}

bool StoppingRule::ignores_timing(const Expectation& expectation, std::size_t test) const {
    const Statuses& permitted = expectation.permitted;
    const bool permits_both =
        permitted.empty() || (permitted.contains(Status::ac) && permitted.contains(Status::tle));
    if (!permits_both || expectation.flawless || !expectation.message.empty()) return false;
    if (!expectation.required.empty() && !expectation.required.contains(Status::tle)) return false;

    // A group's first clear failure settles its verdict, and as a rule its score.
    const bool is_about_groups =
        expectation.score || (!expectation.overall.empty() && expectation.required.empty());
    if (is_about_groups) return has_margin_in_group_of(test);
    if (expectation.required.empty() && !expectation.too_slow && !expectation.partial) return true;
    return std::ranges::any_of(margins_before(test),
                               [&](std::size_t slow) { return lists(expectation.tests, slow); });
}

bool StoppingRule::has_margin_in_group_of(std::size_t test) const {
    const Group* group = group_holding(test, &problem_.root);
    return std::ranges::any_of(margins_before(test), [&](std::size_t slow) {
        return group_holding(slow, &problem_.root) == group;
    });
}

}  // namespace judge::verify
