// The one way from a problem that has been read to one that can be graded.
#pragma once

#include "package/inline_tests.hpp"
#include "prepare/generate.hpp"
#include "prepare/load.hpp"
#include "prepare/selection.hpp"

namespace judge::prepare {

/// In the order in which they are done.
enum class Stage { build_programs, make_tests, derive_time_limit };

struct Options {
    /// The last stage to do.
    Stage until = Stage::derive_time_limit;
    /// Make the tests even if a program does not build, to find every fault at once.
    bool keep_going = false;
    Generation generation;
    /// What no submission may see, besides the problem.
    std::vector<fs::path> hidden;
};

/// A JudgeError on the way becomes one of the result's faults. Throws an InputError for what only
/// the user can put right, such as a time limit that cannot be derived.
grade::Prepared prepare_problem(Problem problem, grade::Context& context,
                                const Options& options = {});

/// With only the chosen tests. The others are made only if the time limit must be derived.
grade::Prepared prepare_chosen_tests(Problem problem, const TestChoice& choice,
                                     grade::Context& context);

/// Does the last stage, for a problem that was prepared without it.
grade::Prepared with_time_limit(const grade::Prepared& problem, grade::Context& context);

/// With the programs that judge built with their run-time checks, and given room for them.
grade::Prepared with_debug_programs(const grade::PreparedProblem& problem, grade::Context& context);

/// A problem on which every submission gets JE.
grade::Prepared with_fault(Problem problem, const Message& fault);

/// These give another problem, with a fingerprint of its own, and build and run nothing.
grade::Prepared with_limits(const grade::PreparedProblem& problem, const Limits& limits);
/// Throws an InputError if the default comparison cannot take them.
grade::Prepared with_checker_arguments(const grade::PreparedProblem& problem,
                                       const Strings& arguments);
/// The first of the tests to fail decides, and there are no groups.
grade::Prepared with_tests(const grade::PreparedProblem& problem, std::string id,
                           std::vector<Test> tests);

/// Throws an InputError if the choice fits no test.
grade::Prepared with_chosen_tests(const grade::PreparedProblem& problem, const TestChoice& choice);

/// For tests that came with a submission. `rules` is from `for_inline_tests`.
grade::Prepared with_inline_tests(const grade::PreparedProblem& rules, std::string id,
                                  const package::InlineTests& given);

/// Templates and build products are often left beside a legacy package's validators.
void drop_stray_checkers(Problem& problem, const toolchain::LanguageTable& table);

}  // namespace judge::prepare
