// Writes a problem, in whichever format it was read, as one self-contained ICPC package.
#pragma once

#include "authoring/export/contents.hpp"
#include "grade/context.hpp"
#include "model/problem.hpp"

namespace judge::authoring {

struct Exported {
    std::size_t tests = 0;
    std::size_t solvers = 0;
    /// What was left out, or what other tools will see differently.
    Strings notes;
};

/// The problem must have been read whole. What the version cannot express is an InputError, and a
/// checker or generator that fails is a JudgeError. Either way `zip` stays as it was.
Exported export_problem(Problem problem, Version version, const fs::path& zip,
                        grade::Context& context);

}  // namespace judge::authoring
