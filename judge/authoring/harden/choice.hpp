// Which of the proposed tests to add, and which of them to blame if the problem then fails to
// verify.
#pragma once

#include "authoring/harden/harden.hpp"

namespace judge::authoring {

/// The indices of few tests that serve every purpose of these, in each group: a greedy set cover
/// that prefers the smaller input.
std::vector<std::size_t> choose_cover(const std::vector<verify::ProposedTest>& tests);

/// How each reason of `blame_tests` starts.
constexpr const char* taken_back = "with such a test, verify reports ";

/// From the name of an added test to the harm that it does. Empty if the problem verifies as well
/// as it did. Where no one test is to blame, it is the last.
std::map<std::string, std::string> blame_tests(const ProblemReport& before,
                                               const ProblemReport& after, const Strings& added);

}  // namespace judge::authoring
