// Reads a Polygon package, standard or full.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

Problem read_polygon_package(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
