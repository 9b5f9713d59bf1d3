// Reads one row of a language table.
#pragma once

#include "base/yaml.hpp"
#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// Sets the fields that `row` has keys for, and leaves the others.
void parse_language(const Yaml& row, Language& language);

/// Throws an InputError for a mistake in a user's `row`, which has been read into `language`.
void check_language(const Yaml& row, const Language& language);

/// Throws an InputError for a key of `map` that is not among `known`.
void check_keys(const Yaml& map, const Strings& known);

}  // namespace judge::toolchain
