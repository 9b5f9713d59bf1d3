// What the authoring commands print, for people and as JSON.
#pragma once

#include "authoring/export/export.hpp"
#include "authoring/generate/generate.hpp"
#include "authoring/harden/harden.hpp"
#include "authoring/stress/stress.hpp"

namespace judge::authoring {

/// Both are empty unless an input was saved.
struct Reproduction {
    std::string input_path;
    std::string command;
};

std::string as_text(const Generated& generated);
std::string as_json(const Generated& generated);

std::string as_text(const Hardened& hardened);
std::string as_json(const Hardened& hardened);

std::string as_text(const StressResult& result, const Reproduction& reproduction, bool colour);
std::string as_json(const StressResult& result, const Reproduction& reproduction);

/// An error document, which also names the saved input.
std::string fault_json(const std::string& message, const std::string& input_path);

std::string as_json(const Exported& exported, const std::string& problem, Version version,
                    const std::string& file);
std::string starter_json(const std::string& problem, const Strings& folders);

}  // namespace judge::authoring
