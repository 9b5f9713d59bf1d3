// Tells one program of several files from several programs that share a folder.
#pragma once

#include "batch/submission_files.hpp"

namespace judge::batch {

struct Program {
    /// A file, or a folder that is one program.
    const SubmissionFile* start = nullptr;
    /// The headers and modules beside a file that it names.
    std::vector<const SubmissionFile*> parts;
    /// Those of the parts that are programs are other authors' submissions.
    bool is_among_many_authors = false;

    bool holds(const SubmissionFile& file) const;
};

/// The folder itself, if just one of its files can start and others serve that one. Otherwise the
/// programs among its own files, leaving out those of its subfolders.
std::vector<Program> programs_in(const SubmissionFile& folder);
/// One for each source file directly in `folder`, even if another names it.
std::vector<Program> programs_of_many_authors(const SubmissionFile& folder);
/// Whether one file can start, and the rest show that they belong to it.
bool is_plainly_one_program(const SubmissionFile& folder);

/// Throws an InputError.
Source source_of(const Program& program);

}  // namespace judge::batch
