// Texts as BAPCtools' Python reads them, where that decides a generator's arguments or its seed.
#pragma once

#include "package/icpc/constants.hpp"

namespace judge::package {

/// Whether YAML takes it for something other than a text, for want of quotes.
bool is_number_or_flag(const Yaml& value);

/// The `constants` of problem.yaml, with numbers spelt as Python prints them: `1e3` is `1000.0`.
Constants read_python_constants(const Yaml& constants);

/// The command must have its constants and `{count}` filled in.
std::uint32_t seed_for(const std::string& salt, std::int64_t count, std::string_view command);

}  // namespace judge::package
