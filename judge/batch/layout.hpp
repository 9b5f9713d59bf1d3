// Works out whose submission, and to which problem, each file that was handed in is.
#pragma once

#include "batch/entry.hpp"
#include "batch/submission_files.hpp"
#include "package/catalogue.hpp"

namespace judge::batch {

/// Whether a problem is output-only, so that a folder with no program can be a submission to it. It
/// is given null for the one problem.
using TakesAnswers = std::function<bool(const package::Catalogue::Item*)>;

struct LayoutOptions {
    /// The globs of `--only`.
    Strings only;
    /// Names are not read as a learning system's.
    bool plain_names = false;
    /// What the one problem is called, which may be the assignment in a clone's name.
    std::string problem;
};

/// With a catalogue, the layout is `AUTHOR/PROBLEM.EXT` or `AUTHOR/PROBLEM/…`. With none, every
/// program is a submission to the one problem.
std::unique_ptr<Entries> entries_by_layout(SubmissionFile root, const package::Catalogue* catalogue,
                                           TakesAnswers takes_answers = {},
                                           const LayoutOptions& options = {});

}  // namespace judge::batch
