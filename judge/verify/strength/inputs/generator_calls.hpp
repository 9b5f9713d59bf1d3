// Has the problem's own generators make inputs that are none of its tests.
#pragma once

#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"
#include "verify/strength/inputs/random_edits.hpp"

namespace judge::verify {

/// Safe across threads.
class GeneratorCalls {
public:
    /// Generators are built in `context`, when they are first needed, and run by `runner`.
    GeneratorCalls(const Problem& problem, grade::Context& context, exec::Runner& runner);

    /// From a stress recipe, or from a test's recipe with its numbers changed. Nothing if there is
    /// neither, or the generator fails.
    std::optional<Bytes> draw(Scale scale, Random& random);
    /// The call that `draw` would make.
    std::optional<Recipe> choose(Scale scale, Random& random) const;

private:
    const Problem& problem_;
    grade::Context& context_;
    exec::Runner& runner_;
    std::vector<const Test*> generated_;
    std::mutex mutex_;
    std::map<std::size_t, std::optional<grade::Runnable>> built_;
};

}  // namespace judge::verify
