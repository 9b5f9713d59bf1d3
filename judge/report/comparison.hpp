// Which verdicts and scores differ from those of earlier results, and for whom.
#pragma once

#include "model/results.hpp"

namespace judge::report {

/// Submissions are matched by id, author and problem, and solvers and lone verdicts by problem and
/// name.
Comparison compare_results(const Results& baseline, const Results& results);

/// Such as "WA 40", or "absent".
std::string side_text(const VerdictChange::Side& side);
/// Such as "2 of 9 results changed, for 1 author; 1 not in the baseline."
std::string summary_of(const Comparison& comparison);
std::string as_text(const Comparison& comparison);
/// Adds `changes`, `added` and `removed`.
void add_changes(const Comparison& comparison, Json& document);

}  // namespace judge::report
