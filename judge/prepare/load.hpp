// From a problem's name to the problem, with the user's overrides applied.
#pragma once

#include "model/problem.hpp"

namespace judge::prepare {

/// What the user asked for in place of the package's own settings.
struct Overrides {
    std::optional<Duration> time;
    std::optional<std::uint64_t> memory_bytes;
    std::optional<std::uint64_t> output_bytes;
    std::optional<fs::path> checker;
    std::optional<Protocol> protocol;
    std::optional<Strings> checker_arguments;
    std::optional<std::string> input_file;
    std::optional<std::string> output_file;
    /// By the codes of languages.
    std::map<std::string, std::string> substitutes;
    std::vector<fs::path> include_folders;
    std::optional<fs::path> own_include_folder = find_user_setting("include");
    bool raw_tests = false;
    bool plain = false;
    bool score_tests = false;
    bool warm_start = false;
    /// The folder of problems, if one was named. Links are followed within it.
    fs::path contest;
    /// See `package::ReadOptions`.
    bool wants_generators = false;
};

/// Those that the user named, then the one among the user's settings.
std::vector<fs::path> include_folders_for(const Overrides& overrides);

/// Logs a guess or an omission, and keeps it for the problem's verdicts.
void assume(const std::string& warning, Problem& problem);

/// Reads the problem at `path`, with the overrides applied. Runs nothing.
Problem load_quietly(const fs::path& path, const Overrides& overrides, Reading reading);
/// Finds and reads the problem, and logs its warnings. Runs nothing.
Problem load(const std::string& name, const Overrides& overrides,
             Reading reading = Reading::for_grading);

/// A problem with a plain folder's rules and no tests, for those that come with a submission.
Problem for_inline_tests(const Overrides& overrides);

}  // namespace judge::prepare
