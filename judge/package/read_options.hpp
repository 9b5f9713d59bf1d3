// What the user has said about how to read a problem.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

struct ReadOptions {
    Reading reading = Reading::for_grading;
    /// Grade the tests that are there, although another tool's settings lie beside them.
    bool plain = false;
    /// The user names a checker, which may need no answers.
    bool has_checker = false;
    /// A folder of problems, within which links are followed.
    fs::path contest;
    /// The generators that another tool's file names are needed, even if their tests are stored.
    bool wants_generators = false;
};

/// A problem's folder, and the places outside it that its links may lead to.
struct ProblemFolder {
    fs::path path;
    std::vector<fs::path> linked;

    std::vector<fs::path> bounds() const {
        std::vector<fs::path> all = linked;
        all.push_back(path);
        return all;
    }
};

}  // namespace judge::package
