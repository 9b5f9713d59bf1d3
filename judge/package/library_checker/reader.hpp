// Reads a problem of Library Checker: info.toml, hash.json, gen/, sol/, a checker and a verifier.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

Problem read_library_checker_problem(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
