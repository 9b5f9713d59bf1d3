// A program among the files that were handed in, and the programs of a folder of many authors.
#pragma once

#include "batch/submission_files.hpp"

namespace judge::batch {

struct Program {
    struct File {
        const SubmissionFile* node = nullptr;
        /// Its path within the program.
        std::string name;
    };

    /// The file or folder that it is named after.
    const SubmissionFile* start = nullptr;
    /// If there are none, it is all of `start`.
    std::vector<File> files;
    std::string entry_point;
    /// A `node_modules` folder, from which it gets the packages that it names.
    fs::path packages;
    /// Those of its modules that are programs are other authors' submissions.
    bool is_among_many_authors = false;
    /// Why it cannot be graded, if it cannot.
    std::string error;
    Strings warnings;
    /// Warnings that another file may be the one that counts, which every summary must show.
    Strings doubts;

    bool holds(const SubmissionFile& file) const;
};

/// One for each source file directly in `folder`, even if another names it.
std::vector<Program> programs_of_many_authors(const SubmissionFile& folder);
/// Whether one file can start, and the rest show that they belong to it.
bool is_plainly_one_program(const SubmissionFile& folder);

/// Throws an InputError.
Source source_of(const Program& program);

}  // namespace judge::batch
