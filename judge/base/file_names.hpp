// A program's files are built and run under other paths and names than its author gave them. This
// finds them in what a compiler or a runtime prints, so that messages can use the author's names.
#pragma once

#include <memory>

#include "base/text.hpp"

namespace judge {

/// A line of one of the author's files.
struct SourceLine {
    std::string file;
    std::size_t line = 0;
};

/// Cheap to copy.
class FileNames {
public:
    struct Name {
        /// As the compiler got it.
        std::string staged;
        /// As its author knows it.
        std::string written;
    };

    FileNames() = default;
    /// The files lie in folders a few levels below `roots`, which end in a slash.
    FileNames(std::vector<Name> names, Strings roots);

    /// The text with the author's name for each mention of a file in its last 256 KiB.
    std::string restore(std::string_view text) const;
    /// The first of the author's files that this line of a stack trace gives a line number for.
    std::optional<SourceLine> place_in(std::string_view line) const;
    /// Differs if the names that `restore` gives do.
    std::string identity() const;

private:
    struct Known {
        std::vector<Name> names;
        Strings roots;
    };
    /// A file's name or path, and how long it is.
    struct Mention {
        const Name* name = nullptr;
        std::size_t bytes = 0;
    };

    Mention name_at(std::string_view text) const;
    Mention mention_at(std::string_view text, std::size_t offset) const;

    std::shared_ptr<const Known> known_;
};

}  // namespace judge
