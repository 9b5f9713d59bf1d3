// Sorts a problem's tests by the constraints that the validators hold them to.
#pragma once

#include "model/problem.hpp"

namespace judge::verify {

/// One or more of the problem's groups. Those that the validators cannot tell apart are taken
/// together, since nothing says what else a group's tests have to meet.
struct InputGroup {
    std::string name;
    std::vector<std::size_t> tests;
    /// One of them with the usual settings of its group. A new input gets those, and goes beside
    /// it.
    Test pattern;
    std::uint64_t largest_bytes = 0;
    bool is_merged = false;

    /// The two as one. Its pattern is of the one with the largest test, which is likely the wider.
    InputGroup joined_by(InputGroup later) const;
    /// The input as a test of this group.
    Test test_with(const Bytes& input, const Bytes& answer = {}) const;
};

/// It is 0 for a test with no input file.
std::uint64_t input_bytes_of(const Test& test);

/// Whether a submission and a checker are called in the same way for both.
bool are_graded_alike(const Test& left, const Test& right);

/// In their order, so the one with the widest limits tends to be last. Samples are no
/// group, unless there is nothing else.
std::vector<InputGroup> group_inputs(const Problem& problem);

}  // namespace judge::verify
