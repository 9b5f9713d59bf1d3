// Where `judge stress` keeps the input that it found.
#pragma once

#include "model/problem.hpp"

namespace judge::authoring {

class FailingInputFile {
public:
    /// `wanted` is a file, a folder, or empty for the working folder. Throws an InputError at once
    /// if it cannot be used, so that no search is wasted.
    FailingInputFile(const fs::path& wanted, const Problem& problem);

    /// Gives the path, which has a number added if another file has the wanted one.
    fs::path save(const Bytes& input) const;

private:
    fs::path folder_;
    /// If empty, the input's hash names it.
    fs::path name_;
};

}  // namespace judge::authoring
