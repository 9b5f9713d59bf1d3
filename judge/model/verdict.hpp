// What grading found. All text here is valid UTF-8 with control characters escaped.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "model/excerpts.hpp"
#include "model/limits.hpp"

namespace judge {

enum class Status { ac, wa, tle, mle, ole, rte, ce, je, skip };

/// "AC", "WA" and so on.
const char* name_of(Status status);
/// Those that a whole submission can have.
inline constexpr std::array submission_statuses{Status::ac,  Status::wa,  Status::tle, Status::mle,
                                                Status::ole, Status::rte, Status::ce,  Status::je};

/// Whether both are known, and the score is below the full one by more than rounding.
inline bool falls_short(std::optional<double> score, std::optional<double> max_score) {
    return score && max_score && *score < *max_score - 1e-6;
}

/// A checker's opinion of one output.
struct CheckResult {
    Status status = Status::skip;
    Message message;
    /// As the checker stated it, until the test's group has made it the test's score.
    std::optional<double> score;
    /// A JSON object, or empty.
    std::string metrics;
    /// The checker's score is a share of the test's points, from 0 to 1.
    bool score_is_share = false;
    /// Why the checker's score is unusable, which matters only where scores count.
    Message score_fault;
    /// The checker's picture for the jury as a `data:` URL, or empty.
    std::string image;
    /// What the checker wrote and drew for the contestant.
    std::string team_message;
    std::string team_image;
    /// What was ignored or decoded on this test. The verdict gathers them from all its tests.
    Strings warnings;

    /// The message of a failure, which checkers may leave out.
    Message reason() const;
};

struct TestResult : CheckResult {
    std::string name;
    /// Contestants are shown this test.
    bool sample = false;
    /// Contestants who fail it are shown its details.
    bool full_feedback = false;
    /// Contestants who fail it are shown its dialogue, but not its files.
    bool public_dialogue = false;
    /// What a full score is, if it has a score and that is known.
    std::optional<double> max_score;
    Duration time{};
    Duration wall_time{};
    std::uint64_t memory_bytes = 0;
    /// At most one is set.
    std::optional<int> exit_code;
    std::optional<int> signal;
    /// For a failed test, and on request for any that ran.
    std::optional<Excerpts> excerpts;
    std::optional<Crash> crash;
    /// A JE that is the judge's or the host's doing, and not the problem's.
    bool our_fault = false;
    /// A driver saw the source compile, so neither its syntax nor its runtime is in doubt.
    bool source_compiled = false;
    /// It was forked from a running interpreter, whose start is not in its time or memory.
    bool warm_start = false;
    /// How often it was timed. Its figures are those of the attempt that counts.
    int attempts = 1;
    /// Whether an earlier command ran it. Absent unless results are kept between commands.
    std::optional<bool> cached;

    bool has_failed() const { return status != Status::ac && status != Status::skip; }
    bool lost_points() const { return falls_short(score, max_score); }
    /// Whether the contestant may see its outputs, and the messages that quote it.
    bool is_disclosed() const { return full_feedback && (sample || has_failed()); }
    /// The version of `message` that the contestant may see.
    const std::string& public_message() const {
        return is_disclosed() ? message.with_test : message.anyone;
    }
};

struct GroupResult {
    std::string name;
    Status status = Status::skip;
    std::optional<double> score;
    std::optional<double> max_score;
    /// Of its slowest test. Only `verify` gives it.
    std::optional<Duration> time;
    /// Its `longest_wait`. Only `verify` gives it.
    std::optional<Duration> wall_time;
};

struct CompileResult {
    bool ok = false;
    bool cached = false;
    Duration time{};
    std::string output;
};

struct IsolationReport {
    std::string sandbox;
    std::string resources;
};

/// The problem of a submission that came with its tests, and gave them no label.
constexpr const char* inline_problem = "inline";

struct Verdict {
    std::string problem;
    std::string submission;
    std::string language;
    Status status = Status::je;
    Message message;
    /// The index of the test that `message` is about, if it is about one.
    std::optional<std::size_t> deciding_test;
    std::optional<double> score;
    std::optional<double> max_score;
    bool lower_is_better = false;
    Limits limits;
    IsolationReport isolation;
    CompileResult compile;
    std::vector<GroupResult> groups;
    std::vector<TestResult> tests;
    /// A JE outside any test that is the judge's or the host's doing.
    bool our_fault = false;
    /// What was ignored, decoded or guessed.
    Strings warnings;
    /// The file that was started, if there were several.
    std::string entry_point;
    /// It was built with run-time checks, and `limits` were widened for them.
    bool debug = false;
    /// Warm starts were asked for. Each test says whether it had one.
    bool warm_start = false;
    /// Set if only chosen tests were run.
    std::optional<std::size_t> tests_left_out;
    /// For reports. Of the JSON documents, only a batch's line holds them.
    SourceTexts sources;
    /// It was given another author's file, which anything that it printed may quote.
    bool borrows_code = false;
    /// For a verdict that was read from a summary, and so has no tests to work these out from.
    struct {
        Duration slowest_time{};
        std::uint64_t largest_memory_bytes = 0;
    } totals;

    /// The test that best shows why it failed, or null.
    const TestResult* telling_test() const;
    Duration slowest_time() const;
    /// The longest wall time of a TLE among these tests, unless one of them ran out of CPU time.
    std::optional<Duration> longest_wait(std::size_t first_test, std::size_t end_test) const;
    std::uint64_t largest_memory_bytes() const;
};

}  // namespace judge
