// What was posted beside a source: more files and, for a run, an input and limits. It is stored
// as one JSON text, which the server hands to the worker.
#pragma once

#include "model/json_value.hpp"
#include "prepare/load.hpp"

namespace judge::service {

/// An empty text has no keys.
JsonValue parse_details(const std::string& text);
Source source_from(const std::string& text, const std::string& language, const JsonValue& details);
prepare::Overrides run_overrides_from(const JsonValue& details);

}  // namespace judge::service
