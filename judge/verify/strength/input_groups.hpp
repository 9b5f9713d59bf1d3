// Sorts a problem's tests by the constraints that the validators hold them to.
#pragma once

#include "model/problem.hpp"

namespace judge::verify {

/// One or more of the problem's groups. Those that the validators cannot tell apart are taken
/// together, since nothing says what else a group's tests have to meet.
struct InputGroup {
    std::string name;
    std::vector<std::size_t> tests;
    /// The last of them, without its files. A new input gets its settings, and goes beside it.
    Test pattern;

    /// The two as one, with the later one's settings.
    InputGroup joined_by(InputGroup later) const;
    /// The input as a test of this group.
    Test test_with(const Bytes& input, const Bytes& answer = {}) const;
};

/// Ordered by their last tests, so the one with the widest limits tends to be last. Samples are no
/// group, unless there is nothing else.
std::vector<InputGroup> group_inputs(const Problem& problem);

}  // namespace judge::verify
