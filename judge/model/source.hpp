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
    /// It is one of the problem's own solvers, which may be a program where others may not.
    bool is_solver = false;
    /// The user gave `entry_point`, and so is told if the language takes none.
    bool is_entry_point_stated = false;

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

/// The jury's code that is built with a submission and calls it. Names are without a suffix.
struct Grader {
    /// The included file that the program starts in.
    std::string entry;
    /// What a submission of one file is renamed to, which is how the grader knows it.
    std::string submission;
};

/// By language code. A variant, such as `cpp17`, has those of its language unless it has its own.
using CompilerFlags = std::map<std::string, Strings>;

}  // namespace judge
