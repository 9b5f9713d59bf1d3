// A mutant schema: one C or C++ source that holds many mutants, each behind a switch that is read
// as the program starts. It saves a compilation for each of them.
#pragma once

#include "verify/strength/mutation/mutants.hpp"

namespace judge::verify {

/// Holds the mutants with these indices, which all have a `role`. Every line keeps its number.
std::string schema_of(std::string_view source, const std::vector<Mutant>& mutants,
                      const std::vector<std::size_t>& held);

/// The `NAME=VALUE` of the environment that turns these on, out of `count` mutants.
std::string schema_setting(const std::vector<std::size_t>& enabled, std::size_t count);

}  // namespace judge::verify
