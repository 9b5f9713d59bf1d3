// Gathers what was ignored, decoded or guessed on the way to a verdict.
#pragma once

#include "model/problem.hpp"

namespace judge::grade {

/// The problem's, the source's, and those of the verdict and its tests, with the tests that share
/// one named together. Each is one line, and there are at most a few dozen.
Strings gather_warnings(const Problem& problem, const Source& source, const Verdict& verdict);

}  // namespace judge::grade
