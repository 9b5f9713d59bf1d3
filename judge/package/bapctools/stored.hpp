// Finds the tests of `generators.yaml` among those that a package stores.
#pragma once

#include "package/bapctools/outline.hpp"
#include "package/icpc/data.hpp"

namespace judge::package {

/// From a listed name to the stored one. They differ if an older BAPCtools did the numbering.
struct StoredNames {
    /// Has every folder, stored or not.
    std::map<std::string, std::string> folders;
    std::map<std::string, std::string> tests;
    /// The tests that are not stored, leaving out included ones and those that make no input.
    Strings missing;
    Strings missing_self_tests;
};

/// `stored` has the names of the tests that count as stored. Rules copy from `generators`.
StoredNames find_stored(const Outline& outline, const Strings& stored, const fs::path& generators);

}  // namespace judge::package
