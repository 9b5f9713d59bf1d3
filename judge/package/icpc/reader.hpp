// Reads an ICPC problem package.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

Problem read_icpc_package(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
