// Files with one command on each line, such as gen/GEN and gen/data.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::package {

struct ScriptLine {
    /// Without blanks at its ends.
    std::string text;
    /// The file and the line's number, for messages.
    std::string place;

    [[noreturn]] void fail(std::string_view cause, std::string_view remedy) const;
    /// Splits a part of it into words as a shell would, with quotes and backslashes.
    Strings words_of(std::string_view part) const;
};

/// Those that are not blank.
std::vector<ScriptLine> read_script(const fs::path& file);

}  // namespace judge::package
