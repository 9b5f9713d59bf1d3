// Reads a file line by line, in no more memory than its longest line.
#pragma once

#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge {

class LineReader {
public:
    static constexpr std::uint64_t longest_line_bytes = 256 * mib;

    struct Line {
        /// Without its line feed. Empty if the line is too long.
        std::string text;
        std::size_t number = 0;
        std::uint64_t offset = 0;
        /// With its line feed.
        std::uint64_t bytes = 0;
        /// False if the file ends before the line feed.
        bool ended = false;

        bool is_too_long() const { return bytes - (ended ? 1 : 0) > longest_line_bytes; }
    };

    /// `file` must be a regular file, and outlive this. Its position is left alone.
    explicit LineReader(int file) : file_(file) {}

    /// A byte-order mark at a line's start, as joining files leaves it, is dropped.
    std::optional<Line> next();

private:
    int file_;
    std::uint64_t offset_ = 0;
    std::size_t number_ = 0;
    std::string block_;
    std::size_t used_ = 0;
};

/// A text file that the user named, or `-`, as a regular file in UTF-8. A gzipped file is
/// unpacked. Failure is an InputError.
Fd open_text(const std::string& path);

}  // namespace judge
