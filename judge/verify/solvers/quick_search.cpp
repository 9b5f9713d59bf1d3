#include "verify/solvers/quick_search.hpp"

#include <algorithm>
#include <numeric>

#include "verify/solvers/expectation.hpp"

namespace judge::verify {
namespace {

// A too-slow solver is likeliest to show it on a long input. The samples still come first, as they
// cost little and catch one that is simply wrong. Other faults hide anywhere.
std::vector<std::size_t> likely_order(const Solver& solver, VerifyContext& context) {
    const std::vector<Test>& tests = context.problem.tests;
    std::vector<std::size_t> order(tests.size());
    std::iota(order.begin(), order.end(), 0);
    if (std::ranges::none_of(solver.expectations, &Expectation::too_slow)) return order;
    std::vector<std::uint64_t> bytes;
    bytes.reserve(tests.size());
    for (const Test& test : tests)
        bytes.push_back(test.sample ? UINT64_MAX : context.digests.of(test.input).bytes);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t test) { return bytes[test]; });
    return order;
}

bool is_about(const Expectation& expectation, std::size_t test) {
    return std::ranges::find(expectation.tests, test) != expectation.tests.end();
}

}  // namespace

bool is_shown_by_tests(const Solver& solver, const Problem& problem) {
    const auto needs_adding_up = [&problem](const Expectation& expectation) {
        const bool rests_on_overall = !expectation.overall.empty() && expectation.required.empty();
        const bool one_test_decides =
            !problem.scored && expectation.scope.empty() && !promised_failures(expectation).empty();
        return expectation.score || expectation.partial || expectation.flawless ||
               !expectation.message.empty() || (rests_on_overall && !one_test_decides);
    };
    const auto promises_a_failure = [](const Expectation& expectation) {
        return !promised_failures(expectation).empty();
    };
    return std::ranges::none_of(solver.expectations, needs_adding_up) &&
           std::ranges::any_of(solver.expectations, promises_a_failure);
}

QuickSearch::QuickSearch(const Solver& solver, VerifyContext& context, DecidingTests& last_time)
    : solver_(solver), order_(last_time.of(solver)), taken_(context.problem.tests.size()) {
    needed_.insert(order_.begin(), order_.end());
    std::ranges::copy(likely_order(solver, context), std::back_inserter(order_));
    for (const Expectation& expectation : solver.expectations) {
        if (!promised_failures(expectation).empty()) open_.push_back(&expectation);
        if (expectation.permitted == Statuses{Status::ac})
            needed_.insert(expectation.tests.begin(), expectation.tests.end());
    }
}

bool QuickSearch::wants(std::size_t test) const {
    if (taken_[test]) return false;
    return needed_.contains(test) || std::ranges::any_of(open_, [test](const Expectation* open) {
               return is_about(*open, test);
           });
}

bool QuickSearch::has_next() {
    if (is_broken_) return false;
    while (position_ < order_.size() && !wants(order_[position_])) ++position_;
    return position_ < order_.size();
}

std::optional<std::size_t> QuickSearch::next() {
    if (!has_next()) return std::nullopt;
    taken_[order_[position_]] = true;
    return order_[position_];
}

bool QuickSearch::note(std::size_t test, Status status) {
    taken_[test] = true;
    needed_.erase(test);
    std::erase_if(open_, [&](const Expectation* open) {
        return is_among(status, promised_failures(*open)) && is_about(*open, test);
    });
    is_broken_ |= status == Status::je ||
                  std::ranges::any_of(solver_.expectations, [&](const Expectation& expectation) {
                      return forbids(expectation, status) && is_about(expectation, test);
                  });
    return is_broken_ || (open_.empty() && needed_.empty());
}

}  // namespace judge::verify
