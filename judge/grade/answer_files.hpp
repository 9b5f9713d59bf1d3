// A submission to an output-only task: which of its files answers which test.
#pragma once

#include "grade/prepared_problem.hpp"

namespace judge::grade {

/// Stands in for the language of such a submission.
const toolchain::Language& answers_language();

/// Only the jury's own solvers may be programs on such a task.
bool is_answer_files(const Source& source, const Problem& problem);

/// Its `files` are named by their tests. It has a `failure`, rather than a guess, if a file could
/// answer several tests or a test has several files.
Runnable match_answer_files(const Source& source, const Problem& problem);

/// What the file for this test is best called.
std::string answer_file_name(const Test& test, const Problem& problem);

}  // namespace judge::grade
