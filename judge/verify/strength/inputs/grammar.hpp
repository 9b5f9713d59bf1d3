// The shape that a problem's inputs share: which numbers count which lines, tokens and characters.
// It is inferred from the tests, so that an input can be edited with its counts kept consistent.
#pragma once

#include "base/text.hpp"

namespace judge::verify {

/// Holds any integer of 64 bits exactly.
using Number = long double;

/// For a token as validators want numbers: no `+`, no leading zero and no exponent.
std::optional<Number> number_in(std::string_view token);
std::string number_text(Number value, int decimals = 0);

using Row = Strings;
using Rows = std::vector<Row>;
/// The rows of each section of one test case.
using Sections = std::vector<Rows>;

/// An integer on a section that is a single line.
struct Variable {
    std::size_t section = 0;
    std::size_t column = 0;

    bool operator==(const Variable&) const = default;
};

/// `factor * variable + offset`, or a constant.
struct Length {
    std::optional<Variable> variable;
    std::int64_t factor = 1;
    std::int64_t offset = 0;

    /// Nothing if the variable is not there, or is no integer.
    std::optional<std::int64_t> in(const Sections& sections) const;
};

/// Lines that are alike.
struct Section {
    /// If absent, it takes all the lines that are left.
    std::optional<Length> rows;
    /// Tokens on each line. If absent, any number.
    std::optional<Length> width;
    /// Each line starts with how many more tokens it has.
    bool counts_itself = false;
    /// Each line is one word of this length.
    std::optional<Length> characters;

    bool is_single_line() const { return rows && !rows->variable; }
};

struct Document {
    std::vector<Sections> cases;
    bool ends_in_newline = true;
};

struct Grammar {
    std::vector<Section> sections;
    /// The first line says how often the sections are repeated.
    bool has_cases = false;

    std::optional<Document> parse(std::string_view text) const;
    std::string print(const Document& document) const;
};

/// Every one of the texts parses with it, and prints as it was. What has no clear shape ends up in
/// a last section of free lines.
Grammar infer_grammar(const std::vector<std::string_view>& texts);

/// The lines of a text, cut at each space.
Rows rows_of(std::string_view text);
/// How many lines from `first` on belong to the section, after these `earlier` ones. Nothing if the
/// lines do not fit it.
std::optional<std::size_t> match(const Section& section, const Sections& earlier, const Rows& lines,
                                 std::size_t first);

}  // namespace judge::verify
