// Lays out files that were handed in, and describes the submissions that are found.
#pragma once

#include "batch/layout.hpp"
#include "support/zip.hpp"

namespace judge::fixtures {

class HandIn {
public:
    HandIn() {
        for (const char* name : {"problems/echo", "problems/other"})
            write_files(folder, name, icpc_package());
    }

    fs::path submit(const Files& files) { return write_files(folder, "in" + next(), files); }
    /// A line for each entry, sorted: `ID by AUTHOR #ID late for PROBLEM: FILES`.
    Strings by_problem(const fs::path& path) {
        const package::Catalogue catalogue(folder / "problems");
        return lay_out(path, &catalogue);
    }
    Strings for_one_problem(const Files& files) { return lay_out(submit(files), nullptr); }

    TestFolder folder;
    cache::Cache cache{folder / "cache", 64 * mib};
    toolchain::LanguageTable languages{std::nullopt};
    batch::SubmissionFileRules rules{cache, languages};
    batch::LayoutOptions options;
    /// Of the last layout.
    Strings summary;
    Strings skipped;
    std::map<std::string, std::string> errors;
    std::string warnings;

private:
    std::string next() { return std::to_string(++count_); }

    std::string program_of(const batch::Entry& entry) {
        if (!entry.error.empty()) {
            errors[entry.id] = entry.error;
            return "error";
        }
        const Source source = entry.read_source();
        warnings += join(source.warnings, "\n");
        return names_in(source.files) +
               (source.entry_point.empty() ? "" : " from " + source.entry_point);
    }

    Strings lay_out(const fs::path& path, const package::Catalogue* catalogue) {
        const auto entries = batch::entries_by_layout(batch::read_submission_files(path, rules),
                                                      catalogue, {}, options);
        Strings lines;
        warnings.clear();
        while (const auto entry = entries->next()) {
            lines.push_back(entry->id + " by " + entry->author +
                            (entry->tags.author_id.empty() ? "" : " #" + entry->tags.author_id) +
                            (entry->tags.late ? " late" : "") +
                            (entry->problem.empty() ? "" : " for " + entry->problem) + ": " +
                            program_of(*entry));
        }
        summary = entries->warnings();
        skipped = entries->skipped();
        std::ranges::sort(lines);
        return lines;
    }

    int count_ = 0;
};

}  // namespace judge::fixtures
