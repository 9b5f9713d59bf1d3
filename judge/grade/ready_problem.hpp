// A problem with its programs built, its tests on disk and its time limit known.
#pragma once

#include "model/problem.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

/// A built program, with the files of its folder for those who need them in a working folder.
struct Runnable : toolchain::Build {
    Runnable() = default;
    explicit Runnable(toolchain::Build build);

    sandbox::Files files;
};

struct ReadyProblem : Problem {
    /// One for each of Problem::checkers.
    std::vector<Runnable> built_checkers;
    std::optional<Runnable> built_interactor;
    std::optional<Runnable> built_scorer;
    /// What is wrong with the problem, if anything is. Every submission then gets JE.
    std::string fault;
};

}  // namespace judge::grade
