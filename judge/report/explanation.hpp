// What shows why a test got its verdict, as blocks of plain text. The terminal, Markdown and JUnit
// each frame them in their own way.
#pragma once

#include "base/text.hpp"
#include "model/verdict.hpp"

namespace judge::report {

struct TextBlock {
    /// Starts with a word of ours, and may go on with a user's.
    std::string title;
    Strings lines;
};

/// At most `most_lines` of the text, and then a line of dots.
TextBlock text_block(std::string title, std::string_view text, std::size_t most_lines);

/// The input, the outputs or the dialogue, and standard error. Each file gets about `most_lines`.
std::vector<TextBlock> explain(const TestResult& test, std::size_t most_lines);

/// The place, the code there and the reason. It has no title if there is no crash.
TextBlock explain_crash(const TestResult& test);

/// Each line is marked, so that none can pass for one of ours or for a CI command.
std::string quoted(const TextBlock& block);

}  // namespace judge::report
