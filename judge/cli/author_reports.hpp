// `judge report --per-author`: one report for each author, in a folder or a zip.
#pragma once

#include <functional>

#include "report/formats.hpp"

namespace judge::cli {

struct AuthorReports {
    /// A folder, or a zip for Moodle.
    fs::path place;
    const report::Format& format;
    bool is_public = false;
    /// Throws if this file must not be replaced.
    std::function<void(const fs::path&)> check_file;

    /// Gives each author's file, which for a zip is its name there.
    std::map<std::string, std::string> write(Results results,
                                             std::optional<Results> baseline) const;
};

}  // namespace judge::cli
