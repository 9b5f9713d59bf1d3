// What `judge generate` and `judge stress` print, for people and as JSON.
#pragma once

#include "authoring/generate/generate.hpp"
#include "authoring/stress/stress.hpp"

namespace judge::authoring {

/// Both are empty unless an input was saved.
struct Reproduction {
    std::string input_path;
    std::string command;
};

std::string as_text(const Generated& generated);
std::string as_json(const Generated& generated);

std::string as_text(const StressResult& result, const Reproduction& reproduction, bool colour);
std::string as_json(const StressResult& result, const Reproduction& reproduction);

}  // namespace judge::authoring
