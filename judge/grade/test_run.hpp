// Grades one submission on one test, in as many passes as it takes.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// A fault of ours or of the problem comes back as JE. The score is still the checker's own.
TestResult run_test(const TestJob& job);

/// For each test, the first that is bound to give the same result: itself, unless it is a link.
std::vector<std::size_t> find_duplicates(const PreparedProblem& problem);

}  // namespace judge::grade
