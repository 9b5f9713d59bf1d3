// A problem as grading needs it, whichever format it was read from.
#pragma once

#include <array>
#include <optional>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "model/format.hpp"
#include "model/group.hpp"
#include "model/limits.hpp"
#include "model/recipe.hpp"
#include "model/solver.hpp"
#include "model/source.hpp"
#include "model/task.hpp"

namespace judge {

/// One run of an input validator.
struct ValidatorCall {
    /// An index into Problem::validators.
    std::size_t validator = 0;
    Strings arguments;

    bool operator==(const ValidatorCall&) const = default;
};

/// What a test's input validators are called with.
struct ValidatorArguments {
    Strings for_all;
    /// By a validator's name, with or without its suffix.
    std::map<std::string, Strings> by_name;
    /// If set, just these are made, in place of one call to each validator.
    std::optional<std::vector<ValidatorCall>> calls;
    /// As `NAME=VALUE`.
    Strings environment;
};

struct InlineTest {
    Bytes input;
    Bytes answer;
};

struct Test {
    /// Such as `secret/03-full`.
    std::string name;
    /// Either may be empty until the recipe has been followed.
    fs::path input;
    fs::path answer;
    Strings checker_arguments;
    std::optional<Recipe> recipe;
    /// The submission's command line.
    Strings arguments;
    /// To be put in the submission's working folder: from a name there to a file of the package.
    std::map<std::string, fs::path> files;
    /// The name of the one checker to use. If empty, all must accept.
    std::string checker;
    /// What it is worth, where its group does not simply share out its score.
    std::optional<double> points;
    /// The package states that it is worth 0, so a checker that gives it 0 has passed it.
    bool is_worth_nothing = false;
    /// Contestants are shown it.
    bool sample = false;
    /// Contestants who fail it are shown it, with their output. If unset, that goes for samples.
    std::optional<bool> full_feedback;
    /// An output of the jury's for the checker: a sample's `.out`, or that of a self-test.
    fs::path output;
    /// Contestants are shown some other text as its answer.
    bool display_overridden = false;
    ValidatorArguments validator_arguments;
    /// In place of the files `input` and `answer`, for a test that came with a submission.
    std::optional<InlineTest> given;
    /// The package asks for it to be the same as another test, as a link would.
    bool is_repeat = false;
};

/// How a checker or an interactor is called, and how it answers.
enum class Protocol { icpc, testlib, cms, hustoj };
inline constexpr std::array protocol_names{"icpc", "testlib", "cms", "hustoj"};

struct InputValidator {
    /// An `icpc` program exits with 42 for a valid input, and the others with 0.
    enum class Kind { icpc, testlib, checktestdata, viva, task_maker };
    /// A `task_maker` program also finds the input under this name in its working folder.
    static constexpr const char* task_maker_input = "tm_validation_file";

    Source source;
    Kind kind = Kind::icpc;
};

/// Cases for the jury's own programs. No submission is run on them.
struct SelfTests {
    std::vector<Test> valid_inputs;
    std::vector<Test> invalid_inputs;
    std::vector<Test> valid_outputs;
    std::vector<Test> invalid_outputs;
};

/// How a time limit that the package does not state follows from its solvers.
struct TimeRule {
    double multiplier = 1;
    Duration resolution = std::chrono::seconds(1);
    /// The package's own, which the solvers are timed under whatever the user has overridden.
    Limits limits;
};

/// The submission's working folder.
struct WorkDir {
    bool writable = true;
    /// Checkers work among the submission's files, not their own.
    bool shown_to_checker = false;
};

/// How much of a package to read. Grading must not pay for, or fail on, the parts that only the
/// jury needs: input validators, self-tests and expectations. Generating needs the validators, and
/// lets answers be missing.
enum class Reading { for_grading, for_generating, whole };

/// A link that leaves its package for another place in the same contest.
struct ContestLink {
    fs::path link;
    /// Canonical.
    fs::path target;
};

/// Stands for the answer of a test that has none.
constexpr const char* no_answer = "/dev/null";

/// What the tests are worth together under `--score-tests`.
constexpr double shared_points = 100;

struct Problem {
    std::string id;
    Format format = Format::plain;
    /// The package's own folder, which for an archive is in the cache.
    fs::path folder;
    bool archived = false;
    /// The folders and files that hold it, which no submission may see.
    std::vector<fs::path> folders;
    /// Their targets are among `folders`.
    std::vector<ContestLink> contest_links;
    /// Keeps unpacked and generated files in the cache.
    std::vector<std::shared_ptr<const void>> held;
    Limits limits;
    /// Set for as long as `limits.time` has still to be derived.
    std::optional<TimeRule> time_rule;
    TaskType task;
    WorkDir work_dir;
    /// The codes of the languages that it allows, or empty for all.
    Strings languages;
    /// From the code of a language to that of the one that it is graded as.
    std::map<std::string, std::string> substitutes;
    /// Python submissions are forked from a running interpreter, where the sandbox allows it.
    bool warm_start = false;
    IncludedFiles included;
    /// Set if the included files hold a program that calls the submission.
    std::optional<Grader> grader;
    /// More flags for the compiler, for submissions and for the jury's other programs.
    CompilerFlags submission_flags;
    CompilerFlags jury_flags;

    /// In the order in which they count.
    std::vector<Test> tests;
    /// Set if the user chose among the tests. Each then has a group to itself, with the rules of
    /// the group that it was in.
    std::optional<std::size_t> tests_left_out;
    /// Those others, which a submission's answer files may still be for.
    std::vector<Test> other_tests;
    /// Tests are given byte for byte, whatever an editor has left in them.
    bool raw_tests = false;
    /// Has no name, and covers every test.
    Group root;
    Aggregation aggregation = Aggregation::first_failure;
    bool scored = false;
    /// It is pass-fail, but a verdict also has a share of `shared_points` for each secret test that
    /// passes. Never set with `scored`.
    bool scores_tests = false;
    bool lower_is_better = false;
    std::optional<Source> scorer;

    /// If neither these nor the task has a program, outputs are compared with the answers token by
    /// token.
    std::vector<Source> checkers;
    Protocol protocol = Protocol::icpc;
    /// A testlib checker's points are a percentage of the test's.
    bool points_are_percent = false;
    /// A CMS checker's number is a measure for its group's threshold, and so may be above 1.
    bool outcomes_are_measures = false;
    /// No test has points, but the checker's source shows that it may give some.
    bool checker_may_score = false;
    /// How often a submission may be run on one test.
    int most_passes = 1;
    /// The checker's arguments where no test is in question.
    Strings checker_arguments;
    /// The default comparison heeds letter case unless its arguments say otherwise.
    bool case_sensitive = false;
    /// Headers for the jury's programs.
    std::vector<SourceFile> library;
    /// The user's folders, for headers that neither a program nor the library has.
    std::vector<fs::path> include_folders;

    std::vector<Source> generators;
    /// Makes the answers of generated tests.
    std::optional<Source> answer_maker;
    /// The file that holds the recipes' hashes, and what to do if a test misses its own.
    std::string pins_file = "generators/judge.yaml";
    std::string pins_remedy = "Restore the program, or pin the new hash with 'judge generate'";
    /// Set if tests are made by the rules of this file of BAPCtools.
    fs::path generators_yaml;
    std::vector<StressRecipe> stress_recipes;
    std::vector<Solver> solvers;
    TimeMargins margins;
    std::vector<InputValidator> validators;
    SelfTests self_tests;
    /// From a sequence such as `{{max_n}}` to the text that replaces it in the jury's programs.
    std::map<std::string, std::string> constants;

    /// What is odd about the package, and was ignored.
    Strings warnings;
    /// How it was read, where that took a guess or an option. Verdicts give these as warnings too,
    /// but `verify` does not hold them against the package.
    Strings assumptions;

    bool is_icpc() const { return format == Format::icpc || format == Format::icpc_legacy; }
    bool is_olympiad() const { return format == Format::cms || format == Format::tps; }
    bool compares_by_default() const { return checkers.empty() && programs_of(task).empty(); }
    /// The programs that judge a submission, in the order in which they are asked.
    std::vector<const Source*> judging_programs() const {
        std::vector<const Source*> programs;
        for (const Source& program : programs_of(task)) programs.push_back(&program);
        for (const Source& checker : checkers) programs.push_back(&checker);
        return programs;
    }

    /// The contents of a test's file as programs are given them.
    Bytes as_given(Bytes saved) const { return raw_tests ? saved : clean_text(std::move(saved)); }

    /// The test whose input is this very file, or null.
    const Test* test_with_input(const fs::path& input) const {
        std::error_code ignored;
        for (const Test& test : tests) {
            if (fs::equivalent(test.input, input, ignored)) return &test;
        }
        return nullptr;
    }
};

}  // namespace judge
