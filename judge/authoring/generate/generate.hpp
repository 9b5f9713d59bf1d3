// `judge generate`: follows a package's recipes, and records in it what they gave.
#pragma once

#include "grade/context.hpp"
#include "model/problem.hpp"

namespace judge::authoring {

struct GeneratedTest {
    /// What became of its pins. A stored input has none: it only lacked its answer, or has changed
    /// since that was made. Nor has a test of generators.yaml, which is only `made`.
    enum class State { unchanged, pinned, changed, answered, renewed, made };

    std::string name;
    State state = State::unchanged;
    std::string input_sha256;
    std::string answer_sha256;
    std::uint64_t input_bytes = 0;
    std::uint64_t answer_bytes = 0;
};

struct Generated {
    std::string problem;
    std::vector<GeneratedTest> tests;
    /// The files of the package that were made or changed.
    Strings written;
};

/// The problem must have been read for generating. Nothing is written unless every test can be
/// made and is valid. Saved copies are always brought up to date; `save` makes the missing ones.
Generated generate(Problem problem, bool save, grade::Context& context);

}  // namespace judge::authoring
