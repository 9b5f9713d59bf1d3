// Works out which files of a plain folder are inputs, and which answer belongs to each.
#pragma once

#include "base/text.hpp"

namespace judge::package {

struct FilePair {
    std::string name;
    std::string input;
    std::string answer;
    /// Files that could be its answer too, but whose names make that less likely.
    Strings other_answers;
};

struct Pairing {
    /// Both in natural order.
    std::vector<FilePair> pairs;
    std::vector<FilePair> unanswered;
    /// Answers with no input, and files that are neither.
    Strings orphans;
    Strings strays;
};

/// `paths` are relative, with `/` between folders.
Pairing pair_files(const Strings& paths);

}  // namespace judge::package
