// What contestants are given of a problem: its title, statements and samples.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

struct Statement {
    /// A code such as `en`, or empty if the package does not say.
    std::string language;
    /// `markdown`, `latex`, `html`, `text` or `pdf`.
    std::string format;
    /// Its path in the package.
    std::string file;
    /// With the package's constants filled in. For a PDF, its bytes.
    Bytes source;
};

struct Sample {
    std::string name;
    /// What is absent is not shown, or has not been generated yet.
    std::optional<Bytes> input;
    std::optional<Bytes> answer;
    /// The text of its `.interaction` file.
    std::optional<Bytes> interaction;
};

struct Presentation {
    /// In English, or else in the first language. The problem's id if it has none.
    std::string title;
    /// The one to show by default comes first.
    std::vector<Statement> statements;
    std::vector<Sample> samples;
    /// Some sample is whole only once the problem has been prepared.
    bool awaits_generation = false;
    /// What was left out, and why.
    Strings warnings;
};

/// Never holds a secret test, or the settings that an interactor is given. A part that cannot be
/// read is a warning.
Presentation read_presentation(const Problem& problem);

}  // namespace judge::package
