// Changes one case of an input, and keeps the rest of it consistent with the change.
#pragma once

#include "verify/strength/inputs/format.hpp"
#include "verify/strength/inputs/random.hpp"

namespace judge::verify {

class Editor {
public:
    /// Where the rows, tokens and characters come from that a larger count calls for.
    enum class Growth { repeated, random };
    enum class Shape { path, star, random };

    Editor(const InputFormat& format, Sections& sections, Random& random)
        : format_(format), sections_(sections), random_(random) {}

    /// Sets a number, or the length of a text.
    void write(const Field& field, std::string& token, Number value);
    void write_all(const Field& field, Number value);
    /// Any value of the field's range.
    std::string random_token(const Field& field);

    /// Makes every length agree with its count. False if that is impossible, or too large to try.
    bool fit_to_counts(Growth growth);
    /// Drops `count` items, from the `first` on, of every list that the variable counts.
    void erase(Variable variable, std::size_t first, std::size_t count);
    /// Brings indices back into their ranges.
    void restore_limits();
    /// The same, and restores every other rule that the tests seem to keep.
    void restore_rules();
    /// Rewrites the pairs as a tree of this shape, and then as further pairs that all differ.
    void link(const PairList& pairs, Shape shape);

private:
    void resize_text(const Field& field, std::string& text, std::size_t length, Growth growth);
    void restore_order(const Field& field);
    Row random_row(std::size_t section, std::size_t width);

    const InputFormat& format_;
    Sections& sections_;
    Random& random_;
};

/// Drops up to `count` items from the `first` on, as far as there are any.
void erase_range(auto& items, std::size_t first, std::size_t count) {
    const auto at = [&items](std::size_t index) {
        return items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
    };
    items.erase(at(first), at(first + count));
}

}  // namespace judge::verify
