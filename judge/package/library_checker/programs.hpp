// Gathers a Library Checker program with the files that it includes, and with no others, so that a
// change to one generator rebuilds only that one.
#pragma once

#include "package/tree.hpp"

namespace judge::package::library_checker {

/// The files lie all over the problem, and in the program side by side, with their `#include` lines
/// changed to suit. So each is there once, and a tool that allows no subfolders can build an
/// export.
class ProgramReader {
public:
    /// `common` holds the repository's headers.
    ProgramReader(fs::path folder, const Tree& tree, std::string params_header,
                  const std::vector<SourceFile>& common)
        : folder_(std::move(folder)),
          tree_(tree),
          params_header_(std::move(params_header)),
          common_(common) {}

    /// For a checker, verifier or generator, which finds `common` on its include path.
    Source read_tool(const fs::path& file) const;
    /// A solver is built as a submission is, so it carries what it needs of `common`. With a
    /// `grader`, it also finds the headers beside that.
    Source read_solver(const fs::path& file, const std::optional<fs::path>& grader) const;

private:
    class Gathering;

    fs::path folder_;
    const Tree& tree_;
    Bytes params_header_;
    const std::vector<SourceFile>& common_;
};

}  // namespace judge::package::library_checker
