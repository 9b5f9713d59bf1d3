// The 2025-09 format's constants: `{{name}}` and `{{name.variant}}` in the jury's files.
#pragma once

#include "base/yaml.hpp"
#include "model/source.hpp"

namespace judge::package {

/// From a whole sequence to its replacement.
using Constants = std::map<std::string, std::string>;

Constants read_constants(const Yaml& constants);

/// A sequence that names no constant stays as it is.
Bytes with_constants(const Bytes& text, const Constants& constants);
Source with_constants(Source source, const Constants& constants);
Yaml load_with_constants(const fs::path& file, const Constants& constants);

}  // namespace judge::package
