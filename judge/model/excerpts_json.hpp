// Excerpts, crashes and sources as parts of a verdict's JSON, in both directions.
#pragma once

#include "model/json.hpp"
#include "model/json_value.hpp"

namespace judge {

Json json_of(const Excerpts& excerpts);
Json json_of(const Crash& crash);
/// Adds nothing to the verdict's JSON if there are no sources.
void add_sources(const SourceTexts& sources, Json& verdict);

Excerpts read_excerpts(const JsonValue& json);
Crash read_crash(const JsonValue& json);
SourceTexts read_sources(const JsonValue& verdict);

}  // namespace judge
