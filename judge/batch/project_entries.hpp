// Makes a student's project into submissions, and accounts for each of its other files.
#pragma once

#include "batch/file_choice.hpp"
#include "batch/placed.hpp"

namespace judge::batch {

/// `whose` has the folder's id, its author, its problem and any warnings so far.
void place_project(const SubmissionFile& folder, const Placed& whose, const FileChoice& choice,
                   PlacedEntries& entries);
/// For a folder that is named after its problem, and so is handed in as one program.
void place_project_as_one(const SubmissionFile& folder, const Placed& whose,
                          const FileChoice& choice, PlacedEntries& entries);

}  // namespace judge::batch
