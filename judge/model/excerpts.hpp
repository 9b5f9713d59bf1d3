// The bounded parts of a run that show why it got its verdict. All text here is valid UTF-8 with
// control characters escaped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace judge {

/// A run of characters in a text. An empty one stands where the text ended too soon.
struct Mark {
    std::size_t start = 0;
    std::size_t length = 0;
};

/// A file or part of one, and the line that it starts on.
struct Excerpt {
    std::string text;
    std::size_t line = 1;
    /// The size of the file, unless `text` is all of it.
    std::optional<std::uint64_t> file_bytes;
    /// Where the output and the answer first differ.
    std::optional<Mark> mark;
};

enum class Speaker { interactor, submission };

inline const char* name_of(Speaker speaker) {
    return speaker == Speaker::interactor ? "interactor" : "submission";
}

/// All that one side wrote before the other did.
struct Turn {
    Speaker from = Speaker::interactor;
    std::string text;
    /// How many turns are left out just before this one.
    std::size_t skipped = 0;
};

using Dialogue = std::vector<Turn>;

struct Excerpts {
    /// Absent from a result of the first release, and where only the dialogue may be shown.
    std::optional<Excerpt> input;
    Excerpt output;
    Excerpt answer;
    std::string errors;
    std::optional<Dialogue> dialogue;
    /// Which pass of a multi-pass test they are of.
    std::size_t pass = 1;
};

/// Where in its author's files a program crashed, by its runtime's account.
struct Crash {
    std::string file;
    std::size_t line = 0;
    std::string reason;
    /// The text of that line.
    std::string code;

    std::string place() const { return file + ":" + std::to_string(line); }
};

/// A submission's files, as far as they are worth keeping with its verdict.
struct SourceTexts {
    struct File {
        std::string name;
        std::string text;
    };
    std::vector<File> files;
    std::uint64_t bytes_left_out = 0;

    bool empty() const { return files.empty() && bytes_left_out == 0; }
};

}  // namespace judge
