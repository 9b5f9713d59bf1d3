// A verification as text for people, and as GitHub Actions' annotations.
#pragma once

#include "model/verification.hpp"

namespace judge::report {

std::string as_text(const ProblemReport& report, bool colour, bool verbose = false);
/// The last line, after every problem's text.
std::string summary_of(const Verification& verification, bool colour);
/// A line for each finding.
std::string as_annotations(const ProblemReport& report);

/// A table's cell, such as `AC 30 0.12s`.
std::string result_text(const Verdict& verdict, bool colour);
std::string result_text(const GroupResult& group, bool colour);
/// The groups that have no subgroups, as indices into each verdict's groups.
std::vector<std::size_t> leaf_groups(const Verdict& verdict);
/// A sentence on the time limits that separate the solvers. Empty if there is nothing to say.
std::string describe(const TimeRange& range);
/// Likewise on the limit to choose, and the margins that it leaves.
std::string describe_recommendation(const TimeRange& range);

}  // namespace judge::report
