// Lists the jury's submissions, with what their folders, `submissions.yaml` and tags say of them.
#pragma once

#include "package/icpc/metadata.hpp"

namespace judge::package {

/// The problem's tests must have been read.
void read_solvers(const IcpcLayout& layout, Reading reading, Problem& problem);

}  // namespace judge::package
