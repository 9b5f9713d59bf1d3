// pass@k: the chance that at least one of k samples for a task passes, as a mean over the tasks.
#pragma once

#include <map>
#include <unordered_map>

#include "model/results.hpp"

namespace judge::report {

inline constexpr const char* pass_at_k_format = "pass-at-k";

/// The unbiased estimate for one task, 1 - C(samples - passed, k) / C(samples, k), for each k from
/// 1 to `most`. That must not be above `samples`.
std::vector<double> estimate_pass_at_k(std::size_t samples, std::size_t passed, std::size_t most);

/// Counts results as they are read, and keeps none of them.
class SampleCounts {
public:
    struct Task {
        std::size_t passed = 0;
        std::size_t failed = 0;
        std::size_t judge_errors = 0;
        std::size_t unusable = 0;
    };
    /// By a task's id. The empty one is for results that name none.
    using Tasks = std::map<std::string, Task>;

    /// A result replaces an earlier one of the same `key`, unless that is empty.
    void add(const Submission& submission, const std::string& key);
    /// Keys are those of one file.
    void end_file() { counted_in_.clear(); }

    const std::map<std::string, Tasks>& by_author() const { return by_author_; }

private:
    std::map<std::string, Tasks> by_author_;
    std::unordered_map<std::string, std::size_t*> counted_in_;
};

/// Both throw an InputError if no task has a graded sample.
std::string pass_at_k_text(const SampleCounts& counts);
std::string pass_at_k_json(const SampleCounts& counts);

}  // namespace judge::report
