// Works out whose submission, and to which problem, each file that was handed in is.
#pragma once

#include "batch/entry.hpp"
#include "batch/submission_files.hpp"
#include "package/catalogue.hpp"

namespace judge::batch {

/// Whether a problem is output-only, so that a folder with no program can be a submission to it. It
/// is given null for the one problem.
using TakesAnswers = std::function<bool(const package::Catalogue::Item*)>;

/// With a catalogue, the layout is `AUTHOR/PROBLEM.EXT` or `AUTHOR/PROBLEM/…`. With none, every
/// program is a submission to the one problem.
std::unique_ptr<Entries> entries_by_layout(SubmissionFile root, const package::Catalogue* catalogue,
                                           TakesAnswers takes_answers = {});

}  // namespace judge::batch
