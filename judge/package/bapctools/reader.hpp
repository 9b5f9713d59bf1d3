// Reads BAPCtools' `generators/generators.yaml`, which describes the `data` folder of an ICPC
// package.
//
// If `data` holds every test, those are graded and no generator is looked at, since any version of
// BAPCtools may have made them. Otherwise the file decides, as it does for `bt generate`.
#pragma once

#include "package/icpc/data.hpp"
#include "package/read_options.hpp"

namespace judge::package {

/// Adds to `data` what the file lists, and to the problem its generators and stress recipes.
void follow_generators_yaml(const IcpcLayout& layout, const ReadOptions& options, DataNode& data,
                            Problem& problem);

/// For rules that need a solution but name none. The problem's solvers must have been read.
void choose_default_solution(Problem& problem);

}  // namespace judge::package
