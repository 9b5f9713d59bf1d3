// Results as a file, in each of the formats. To add one, write it and list it in formats.cpp.
#pragma once

#include "base/files.hpp"
#include "model/results.hpp"
#include "report/roster/upload.hpp"

namespace judge::report {

std::string as_html(const Results& results);
std::string as_markdown(const Results& results);
/// A row for each submission, solver and finding; or with a baseline, for each change.
std::string as_csv(const Results& results);
/// A row for each author, and a column for each problem.
std::string as_gradebook(const Results& results);
std::string as_junit(const Results& results);

struct Format {
    std::string name;
    Strings suffixes;
    /// One of these two is set. A format with a roster is filled in, and not rendered.
    std::string (*write)(const Results&) = nullptr;
    RosterReader read_roster = nullptr;
};

Strings format_names();

/// Both throw an InputError that lists the choices.
const Format& format_named(const std::string& name);
const Format& format_of(const fs::path& file);

/// Puts the submissions in order, which a batch's workers did not.
std::string render(Results results, const Format& format, bool is_public);

/// What `judge report --json` prints.
struct Written {
    /// Null if only the changes were asked for.
    const Format* format = nullptr;
    /// The report itself, unless it was saved to `out`.
    std::string report;
    std::string out;
    /// From each author to their file, if `out` is a folder or a zip of those.
    std::map<std::string, std::string> files;
    std::optional<Comparison> comparison;
    std::optional<Upload> upload;
};

std::string to_json(const Written& written);

}  // namespace judge::report
