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
    /// The name and arguments of the generator that it came from, if it came from one.
    Strings generator;
    /// It was shrunk by editing, so the generator gives a longer one.
    bool is_edited = false;
    /// Set if only the score fell short.
    std::optional<double> reference_score;
};

/// A generator, a validator, the checker or the reference solver has failed.
struct ProblemFault {
    std::string message;
    /// Set if that was on a valid input.
    std::optional<Bytes> input;
    /// How the cause starts, such as "the checker".
    std::string culprit;
};

struct StressResult {
    std::string problem;
    std::string submission;
    /// Set if another solver had to stand in for the reference solver.
    fs::path solver;
    /// Up to and including the first failure.
    std::uint64_t runs = 0;
    /// The problem has scores, and they were not looked at.
    bool scores_ignored = false;
    /// At most one of these is set.
    std::optional<Failure> failure;
    std::optional<ProblemFault> fault;
};

/// The problem must have been read whole. Unless time runs out, the result is the same for any
/// number of workers.
StressResult stress(Problem problem, const Source& source, const StressOptions& options,
                    grade::Context& context);

}  // namespace judge::authoring
