// Reads `problem.yaml` and DOMjudge's files beside it.
//
// A key that belongs to another version of the format is honoured, with a warning: real packages
// mix them, and ignoring one would change verdicts.
#pragma once

#include "base/yaml.hpp"
#include "model/problem.hpp"
#include "package/icpc/layout.hpp"

namespace judge::package {

/// What the other readers need to know, besides what is already in the Problem.
struct Metadata {
    /// `legacy` or `legacy-icpc`.
    bool legacy = true;
    bool interactive = false;
    /// Whether `validation` asks for a custom validator. Absent if it does not say.
    std::optional<bool> custom_validator;
    Strings validator_flags;
    /// The old `grading` map, whose settings override those of every group.
    Yaml grading;
};

Metadata read_metadata(const IcpcLayout& layout, Problem& problem);

}  // namespace judge::package
