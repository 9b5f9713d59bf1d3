// One author's files in a batch of several problems, where a file's name says which it is for.
#pragma once

#include "batch/file_choice.hpp"
#include "batch/layout.hpp"
#include "batch/placed.hpp"

namespace judge::batch {

struct ProblemNames {
    const package::Catalogue* catalogue = nullptr;
    TakesAnswers takes_answers;

    /// The problem that a file or folder is named after, even if a second upload renamed it.
    const package::Catalogue::Item* problem_of(const SubmissionFile& work) const;
    /// Whether it holds a program, or answers to an output-only problem.
    bool is_work(const SubmissionFile& work) const;
    /// How many of a folder's entries are work for a known problem.
    std::ptrdiff_t count_in(const SubmissionFile& folder) const;
};

/// `folder` is the hand-in itself, or a folder in it that wraps all the work. `whose` has the
/// hand-in's id and its author.
void place_works(const SubmissionFile& hand_in, const SubmissionFile& folder, const Placed& whose,
                 const ProblemNames& names, const FileChoice& choice, PlacedEntries& entries);

}  // namespace judge::batch
