// What DOMjudge's tags in a solver's source say to expect of it.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

/// Adds what `@EXPECTED_RESULTS@`, `@EXPECTED_SCORE@` and `@EXPECTED_GRADES@` in its source say.
void read_source_tags(const Source& source, const std::string& folder, Solver& solver,
                      Problem& problem);

}  // namespace judge::package
