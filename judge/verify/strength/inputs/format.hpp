// What the tests show of the values in an input: their ranges, and the rules that they seem to
// keep. Any of it may be a coincidence, or the very gap in the tests. Only a validator can tell.
#pragma once

#include "verify/strength/inputs/grammar.hpp"

namespace judge::verify {

/// The tokens of a section that play one part, such as every edge's weight.
struct Field {
    std::size_t section = 0;
    std::size_t column = 0;
    /// It also has all the columns after that one.
    bool is_list = false;
    /// A case has just one of it.
    bool is_scalar = false;
    /// Some length depends on it, or some field's `limit`.
    bool is_count = false;

    bool is_text = false;
    int decimals = 0;
    /// Of its numbers, or of the lengths of its texts.
    Number least = 0;
    Number greatest = 0;
    /// No value passes it, as with the number of a vertex.
    std::optional<Length> limit;
    bool is_distinct = false;
    bool is_sorted = false;
    /// Its `i`th value is at most `least + i`, as in a list of parents.
    bool points_back = false;
    std::string alphabet;
    /// Some of its short texts.
    Strings words;

    Variable variable() const { return {section, column}; }
    Number greatest_in(const Sections& sections) const;
};

/// A section whose first two columns have one limit: a list of edges or of ranges.
struct PairList {
    std::size_t section = 0;
    Number least = 0;
    Length limit;
    bool is_ordered = true;
    bool has_no_loops = true;
    bool has_no_repeats = true;
    bool is_connected = true;

    /// Which of the four hold in these rows.
    PairList observed_in(const Sections& sections) const;
};

struct InputFormat {
    Grammar grammar;
    std::vector<Field> fields;
    std::vector<PairList> pair_lists;
};

InputFormat infer_format(Grammar grammar, const std::vector<Document>& examples);

/// The field's tokens in one case, in order. `sections` may be constant.
auto tokens_of(const Field& field, auto& sections) {
    std::vector<decltype(&sections[0][0][0])> tokens;
    for (auto& row : sections[field.section]) {
        const std::size_t end = field.is_list ? row.size() : std::min(row.size(), field.column + 1);
        for (std::size_t column = field.column; column < end; ++column)
            tokens.push_back(&row[column]);
    }
    return tokens;
}

/// A token that is no number counts as 0.
std::vector<Number> values_of(const Field& field, const Sections& sections);

}  // namespace judge::verify
