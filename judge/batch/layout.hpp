// Works out whose submission, and to which problem, each file that was handed in is.
#pragma once

#include "batch/entry.hpp"
#include "batch/submission_files.hpp"
#include "package/catalogue.hpp"

namespace judge::batch {

/// With a catalogue, the layout is `AUTHOR/PROBLEM.EXT` or `AUTHOR/PROBLEM/…`. With none, every
/// program is a submission to the one problem.
std::unique_ptr<Entries> entries_by_layout(SubmissionFile root,
                                           const package::Catalogue* catalogue);

}  // namespace judge::batch
