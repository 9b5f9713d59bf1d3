// Counts how often each test has killed a mutant, to tell which test to run next.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

#include "base/units.hpp"

namespace judge::verify {

class KillRecord {
public:
    explicit KillRecord(std::size_t tests) : counts_(tests) {}

    void add_run(std::size_t test, bool has_killed) {
        ++counts_[test].runs;
        counts_[test].kills += has_killed ? 1 : 0;
    }

    /// Takes out of `tests`, which must not be empty, the one with the most kills for its time.
    std::size_t take_likeliest(std::set<std::size_t>& tests,
                               const std::vector<Duration>& times) const {
        const auto promise = [&](std::size_t test) {
            // A test that has not run yet counts as killing one in four, and a start costs time.
            const Count& count = counts_[test];
            return (count.kills + 0.5) / (count.runs + 2) / (to_seconds(times[test]) + 0.005);
        };
        return tests.extract(std::ranges::max_element(tests, {}, promise)).value();
    }

private:
    struct Count {
        double runs = 0;
        double kills = 0;
    };
    std::vector<Count> counts_;
};

}  // namespace judge::verify
