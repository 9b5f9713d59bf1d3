// The text of a program: a submission, or one of the jury's.
#pragma once

#include <map>
#include <vector>

#include "base/bytes.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

struct SourceFile {
    /// A relative path that stays inside the program's folder.
    std::string name;
    Bytes contents;
};

struct Source {
    /// The name of the file or folder.
    std::string name;
    /// Where it was read from.
    fs::path path;
    std::vector<SourceFile> files;
    /// A language code. If empty, the files' suffixes decide.
    std::string language;
    /// The file or class that it starts in. If empty, the language's habits decide.
    std::string entry_point;
    /// The language to take in place of `language` on a host that lacks it.
    std::string fallback_language;
    /// What was decoded or guessed in reading it.
    Strings warnings;
    /// The names of those of its files that are also another author's submission.
    Strings borrowed;

    /// Whether any of its files holds any of these texts.
    bool mentions(const Strings& texts) const {
        for (const SourceFile& file : files) {
            for (const std::string& text : texts) {
                if (file.contents.view().find(text) != std::string_view::npos) return true;
            }
        }
        return false;
    }

    /// Settings name a program with or without its suffix.
    bool is_named(const std::string& text) const {
        return name == text || fs::path(name).stem() == text;
    }
};

/// What a line of C or C++ includes, with its quotes or angle brackets. Empty for any other line.
std::string_view included_by(std::string_view line);

/// Files laid over every submission, by language code. Those of `default` serve the rest.
using IncludedFiles = std::map<std::string, std::vector<SourceFile>>;

}  // namespace judge
