// Runs a generator as BAPCtools does.
#pragma once

#include "grade/prepared_problem.hpp"

namespace judge::prepare {

struct RuleFiles {
    std::optional<Bytes> input;
    std::optional<Bytes> answer;
    std::optional<Bytes> output;
};

/// The files that the recipe's rule gives or its generator makes. `generator` is null if it has
/// none. Throws a JudgeError that leaves out the test's name if that fails.
RuleFiles follow_rule(const Problem& problem, const Recipe& recipe,
                      const grade::Runnable* generator, exec::Runner& runner);

/// What a generator gives for arguments that need not be any test's, in the way of the problem's
/// format. Throws likewise.
Bytes generate_input(const Problem& problem, Recipe recipe, const grade::Runnable& generator,
                     exec::Runner& runner);

/// Adds all that the files depend on, but for the programs.
void add_rule(const TestRule& rule, const Strings& arguments, Key& key);

}  // namespace judge::prepare
