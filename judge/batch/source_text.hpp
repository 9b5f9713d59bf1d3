// Tells a source's code from its comments and its strings, in any of the usual languages.
#pragma once

#include <set>

#include "model/source.hpp"

namespace judge::batch {

struct SourceText {
    std::string without_comments;
    /// The same, with every string emptied.
    std::string code;
    /// Those short enough to be a path, without their quotes.
    std::set<std::string> strings;
};

/// Accepts any bytes. The file's suffix says how comments are written.
SourceText split_source(const SourceFile& file);

}  // namespace judge::batch
