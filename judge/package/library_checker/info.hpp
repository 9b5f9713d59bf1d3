// What a Library Checker problem's info.toml says. toml++ parses; its headers stay in info.cpp.
#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/units.hpp"
#include "model/solver.hpp"

namespace judge::package::library_checker {

/// A file that info.toml names.
struct NamedFile {
    std::string name;
    /// The file, line and key that name it, for messages.
    std::string place;
};

/// A generator and how many tests it makes, or the stem of that many stored inputs.
struct TestEntry : NamedFile {
    std::size_t count = 0;
};

struct SolutionEntry : NamedFile {
    /// Every test gets one of `permitted`, and some test gets `expected`.
    Statuses permitted{Status::ac};
    std::optional<Status> expected;
    /// It has no `main`, and is built with the problem's grader.
    bool is_function = false;
};

struct Info {
    Duration time_limit{};
    NamedFile checker;
    NamedFile verifier;
    std::vector<TestEntry> tests;
    std::vector<SolutionEntry> solutions;
    /// The text of params.h.
    std::string params_header;
};

/// What only the statement needs.
struct Wording {
    std::string title;
    /// The values of `[params]`, by name.
    std::map<std::string, std::string> params;
};

Wording read_wording(const fs::path& file);

/// Adds a warning for each key that it does not know.
Info read_info(const fs::path& file, Strings& warnings);

}  // namespace judge::package::library_checker
