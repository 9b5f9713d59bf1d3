// Grades many submissions, one on each worker at a time, into a file of results.
#pragma once

#include "model/results.hpp"
#include "prepare/prepare.hpp"

namespace judge::batch {

struct Options {
    /// A folder, a zip or a manifest.
    fs::path submissions;
    fs::path out;
    /// Other files that the command writes, which are no submissions wherever they lie.
    std::vector<fs::path> own_files;
    /// The data set whose samples the manifest holds, if any.
    fs::path tasks;
    fs::path problems;
    std::string only_problem;
    /// For those that state none.
    std::string language;
    /// Of names in zips that are not UTF-8. May be empty.
    std::string zip_encoding;
    /// Globs for the files of a hand-in that count. If there are none, all do.
    Strings only;
    bool plain_names = false;
    bool all_tests = false;
    bool no_source = false;
    prepare::Overrides overrides;
    /// Called at the start and after each submission, by one thread at a time.
    std::function<void(const BatchProgress&)> on_progress;
};

/// Throws an InputError if the batch as a whole is unusable, and a JudgeError if its results
/// cannot be written.
BatchProgress run_batch(const Options& options, grade::Context& context);

}  // namespace judge::batch
