// Turns the `data` tree into a problem's tests and groups, each with the settings that it inherits.
#pragma once

#include "package/icpc/data.hpp"
#include "package/icpc/metadata.hpp"

namespace judge::package {

/// The problem's checkers and scorer must have been read.
void read_groups(const DataNode& data, const Metadata& metadata, Reading reading, Problem& problem);

}  // namespace judge::package
