// What `verify --deep` measured, in words.
#pragma once

#include "model/strength.hpp"

namespace judge::report {

/// A sentence for the bounds, one for the mutants, and one for each thing that was not reached.
Strings describe(const Strength& strength);

/// The changed line, the start of the input, and the command that repeats the failure.
std::string as_text(const Witness& witness, bool colour);

/// Each survivor that has no witness.
std::string unproven_text(const Strength& strength, bool colour);

/// An input's first lines, each marked as a program's own.
std::string start_of_input(std::string_view input, bool has_more = false);
/// Such as "12 bytes" or "1.5 MiB".
std::string length_text(std::uint64_t bytes);

}  // namespace judge::report
