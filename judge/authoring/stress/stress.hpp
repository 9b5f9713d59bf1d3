// `judge stress`: looks for a small input on which a source fails.
#pragma once

#include "authoring/stress/plan.hpp"
#include "grade/context.hpp"

namespace judge::authoring {

struct StressOptions {
    RecipeChoice recipes;
    /// A reference solver in place of the problem's.
    std::string solver;
    std::uint64_t seed = 0;
    /// With only `time`, there is no limit on the runs.
    std::optional<std::uint64_t> runs;
    std::optional<Duration> time;
    /// An accepted output fails too if it scores worse than the reference solver's.
    bool full_score = false;
};

struct Failure {
    Verdict verdict;
    /// Absent if the source does not compile.
    std::optional<Bytes> input;
    /// The generator's name and arguments.
    Strings generator;
    /// Set if only the score fell short.
    std::optional<double> reference_score;
};

struct StressResult {
    std::string problem;
    std::string submission;
    /// Up to and including the first failure.
    std::uint64_t runs = 0;
    /// The problem has scores, and they were not looked at.
    bool scores_ignored = false;
    std::optional<Failure> failure;
};

/// The problem must have been read whole. Unless time runs out, the result is the same for any
/// number of workers. A fault of the problem is a JudgeError that names the generator's arguments.
StressResult stress(Problem problem, const Source& source, const StressOptions& options,
                    grade::Context& context);

}  // namespace judge::authoring
