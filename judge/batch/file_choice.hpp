// `--only`: the files of each hand-in that count.
#pragma once

#include <set>

#include "batch/downloads.hpp"

namespace judge::batch {

class FileChoice {
public:
    /// Every file counts.
    FileChoice() = default;
    /// Each entry of `top` is one hand-in. A glob that starts with an author and a slash is for
    /// that author alone, and replaces the other globs. Throws an InputError for a glob that
    /// matches no file.
    FileChoice(const Strings& globs, const SubmissionFile& top, const Download& download);

    /// A folder counts if any file in it does.
    bool counts(const SubmissionFile& file) const { return !left_out_.contains(&file); }
    /// Whether a glob for its own author has chosen it, or passed it over.
    bool is_settled(const SubmissionFile& file) const { return settled_.contains(&file); }

private:
    bool choose(const SubmissionFile& file, const std::set<const SubmissionFile*>& matches,
                bool are_own);

    std::set<const SubmissionFile*> left_out_;
    std::set<const SubmissionFile*> settled_;
};

}  // namespace judge::batch
