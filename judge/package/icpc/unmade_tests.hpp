// Notices tests that BAPCtools' `generators.yaml` lists, but that the package does not hold.
#pragma once

#include "package/icpc/layout.hpp"

namespace judge::package {

/// Throws an InputError that names them, or if `allowed`, says in the problem that they are left
/// out. The problem's tests must have been read.
void refuse_unmade_tests(const IcpcLayout& layout, bool allowed, Problem& problem);

}  // namespace judge::package
