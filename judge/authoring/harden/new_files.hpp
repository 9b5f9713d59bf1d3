// Writes new tests beside a problem's own, and takes them back unless they are kept.
#pragma once

#include "authoring/harden/harden.hpp"

namespace judge::authoring {

/// Throws an InputError unless tests can be added to it just by writing their files.
void require_extensible(const Problem& problem);

class NewTestFiles {
public:
    /// Into the problem's data, or below `out` if that is set.
    NewTestFiles(const Problem& problem, fs::path out) : problem_(problem), out_(std::move(out)) {}
    NewTestFiles(const NewTestFiles&) = delete;
    NewTestFiles& operator=(const NewTestFiles&) = delete;
    ~NewTestFiles();

    /// Under a name that no test or file has.
    AddedTest add(const verify::ProposedTest& test);
    void keep() { made_.clear(); }

private:
    void write(const fs::path& file, std::string_view contents);

    const Problem& problem_;
    fs::path out_;
    /// Files, and the folders that were made for them.
    std::vector<fs::path> made_;
};

}  // namespace judge::authoring
