// `--test`, `--samples` and `--solver`: chooses among a problem's tests or solvers.
#pragma once

#include "model/problem.hpp"

namespace judge::prepare {

/// Whether the pattern fits the name or a run of its parts, or is the path of the same file.
bool is_meant_by(const std::string& pattern, const std::string& name, const fs::path& file);

struct TestChoice {
    Strings patterns;
    bool samples = false;

    bool is_made() const { return samples || !patterns.empty(); }
};

/// In the problem's order. Throws an InputError if any part of the choice fits no test.
std::vector<std::size_t> chosen_tests(const Problem& problem, const TestChoice& choice);

/// Drops the other tests, and the solvers, which name tests by their places.
void keep_only(const std::vector<std::size_t>& tests, Problem& problem);

}  // namespace judge::prepare
