// `generators/judge.lock`, in which `judge generate` pins the tests of `judge.yaml`.
#pragma once

#include "package/icpc/recipes.hpp"

namespace judge::package {

/// A test's hashes. Each is empty if it is not pinned.
struct Pins {
    std::string input_sha256;
    std::string answer_sha256;
    std::string answer_tokens_sha256;

    bool operator==(const Pins&) const = default;
};

/// By test name.
using Lock = std::map<std::string, Pins>;

/// Where it is, or is to be. The package must have a `judge.yaml`.
fs::path lock_file_of(const IcpcLayout& layout);
/// Empty if there is no such file.
Lock read_lock_file(const fs::path& file);
std::string lock_file_text(const Lock& lock);

/// The lock file wins over hashes in `judge.yaml`, which the judge never edits.
void pin_from_lock_file(const IcpcLayout& layout, Recipes& recipes, Problem& problem);

/// In lower case. Empty if the value is.
std::string read_hash(const Yaml& value);

}  // namespace judge::package
