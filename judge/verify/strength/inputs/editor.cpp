#include "verify/strength/inputs/editor.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace judge::verify {
namespace {

// A document takes some fifty bytes of memory for each token.
constexpr Number most_tokens = 4.1e6;
constexpr Number most_characters = 4e7;

// Calls `make` for each new item, or repeats the old ones if there are any.
template <typename Items>
void resize_with(Items& items, std::size_t size, Editor::Growth growth, const auto& make) {
    const std::size_t old = items.size();
    items.resize(size);
    for (std::size_t index = old; index < size; ++index)
        items[index] = old > 0 && growth == Editor::Growth::repeated ? items[index % old] : make();
}

// Rows may differ greatly in size, and any of them may be repeated.
bool is_too_large(const Section& section, const Rows& rows, Number count, Number width,
                  Number characters) {
    Number tokens = 0;
    Number bytes = 0;
    for (const Row& row : rows) {
        tokens += row.size();
        for (const std::string& token : row) bytes += token.size();
    }
    const Number copies = rows.empty() ? 1 : std::ceil(count / rows.size());
    const Number new_tokens = section.width        ? count * width
                              : section.characters ? count
                                                   : copies * tokens;
    const Number each = section.characters ? characters : bytes / std::max<Number>(tokens, 1);
    return std::max({count, width, new_tokens}) > most_tokens ||
           std::max(characters, new_tokens * each) > most_characters;
}

}  // namespace

void Editor::resize_text(const Field& field, std::string& text, std::size_t length, Growth growth) {
    resize_with(text, length, growth, [&] { return random_.pick(field.alphabet); });
}

void Editor::write(const Field& field, std::string& token, Number value) {
    if (!field.is_text) {
        token = number_text(value, field.decimals);
    } else if (!format_.grammar.sections[field.section].characters) {
        const Number room = most_characters / std::max<Number>(1, sections_[field.section].size());
        resize_text(field, token, static_cast<std::size_t>(std::clamp<Number>(value, 0, room)),
                    Growth::repeated);
    }
}

void Editor::write_all(const Field& field, Number value) {
    const std::vector<std::string*> tokens = tokens_of(field, sections_);
    if (field.is_text && value * tokens.size() > most_characters) return;
    for (std::string* token : tokens) write(field, *token, value);
}

std::string Editor::random_token(const Field& field) {
    if (field.is_text)
        return field.words.empty() ? field.alphabet.substr(0, 1) : random_.pick(field.words);
    const Number span = std::max<Number>(0, field.greatest_in(sections_) - field.least);
    const Number above = field.decimals > 0 ? random_.fraction() * span
                                            : std::floor(random_.fraction() * (span + 1));
    return number_text(field.least + above, field.decimals);
}

Row Editor::random_row(std::size_t section, std::size_t width) {
    Row row(width, "0");
    for (const Field& field : format_.fields) {
        if (field.section != section) continue;
        const std::size_t end = field.is_list ? width : std::min(width, field.column + 1);
        for (std::size_t column = field.column; column < end; ++column)
            row[column] = random_token(field);
    }
    return row;
}

bool Editor::fit_to_counts(Growth growth) {
    for (std::size_t index = 0; index < sections_.size(); ++index) {
        const Section& section = format_.grammar.sections[index];
        Rows& rows = sections_[index];
        const auto length_or = [this](const std::optional<Length>& length, std::size_t otherwise) {
            return length ? length->in(sections_).value_or(-1)
                          : static_cast<std::int64_t>(otherwise);
        };
        const Row first = rows.empty() ? Row{"0"} : rows.front();
        const std::int64_t count = length_or(section.rows, rows.size());
        const std::int64_t width = length_or(section.width, first.size());
        const std::int64_t characters =
            length_or(section.characters, first.empty() ? 0 : first.front().size());
        if (std::min({count, width, characters}) < 0 ||
            is_too_large(section, rows, count, width, characters))
            return false;

        // Lines of free width have no fields to go by.
        resize_with(rows, count, section.width ? growth : Growth::repeated,
                    [&] { return random_row(index, width); });
        const auto field = std::ranges::find(format_.fields, index, &Field::section);
        if (field == format_.fields.end()) continue;
        for (Row& row : rows) {
            if (section.width)
                resize_with(row, width, growth, [&] { return random_token(*field); });
            if (section.counts_itself && !row.empty()) row.front() = std::to_string(row.size() - 1);
            if (section.characters && !row.empty())
                resize_text(*field, row.front(), characters, growth);
        }
    }
    return true;
}

void Editor::erase(Variable variable, std::size_t first, std::size_t count) {
    const auto is_counted = [variable](const std::optional<Length>& length) {
        return length && length->variable == variable;
    };
    for (std::size_t index = 0; index < sections_.size(); ++index) {
        const Section& section = format_.grammar.sections[index];
        if (is_counted(section.rows)) erase_range(sections_[index], first, count);
        for (Row& row : sections_[index]) {
            if (is_counted(section.width)) erase_range(row, first, count);
            if (is_counted(section.characters) && !row.empty()) erase_range(row[0], first, count);
        }
    }
    for (const Field& field : format_.fields) {
        if (!is_counted(field.limit) || field.is_count) continue;
        for (std::string* token : tokens_of(field, sections_)) {
            const Number value = number_in(*token).value_or(0);
            const Number dropped = std::clamp<Number>(value - field.least - first, 0, count);
            if (dropped > 0) write(field, *token, value - dropped);
        }
    }
    std::string& token = sections_[variable.section].front()[variable.column];
    token = number_text(number_in(token).value_or(0) - count);
}

void Editor::restore_limits() {
    for (const Field& field : format_.fields) {
        if (!field.limit || field.is_count) continue;
        const Number greatest = field.greatest_in(sections_);
        for (std::string* token : tokens_of(field, sections_)) {
            const Number value = number_in(*token).value_or(0);
            if (value <= greatest) continue;
            const bool wraps = !field.is_scalar && greatest >= field.least;
            write(field, *token,
                  wraps ? field.least + std::fmod(value - field.least, greatest - field.least + 1)
                        : greatest);
        }
    }
}

void Editor::restore_order(const Field& field) {
    std::vector<Number> values = values_of(field, sections_);
    const std::vector<Number> before = values;
    if (field.is_distinct) {
        // Each repeat takes the next free value, going round at the greatest.
        std::set<Number> used;
        const std::set<Number> wanted(values.begin(), values.end());
        const Number greatest = field.greatest_in(sections_);
        Number spare = values.empty() ? 0 : values.front();
        bool has_wrapped = false;
        for (Number& value : values) {
            if (used.insert(value).second) continue;
            do {
                spare =
                    spare < greatest || std::exchange(has_wrapped, true) ? spare + 1 : field.least;
            } while (spare < 1e19L && (wanted.contains(spare) || used.contains(spare)));
            used.insert(value = spare);
        }
    }
    if (field.is_sorted) std::ranges::sort(values);
    const std::vector<std::string*> tokens = tokens_of(field, sections_);
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (field.points_back) values[index] = std::min(values[index], field.least + index);
        if (values[index] != before[index]) write(field, *tokens[index], values[index]);
    }
}

void Editor::restore_rules() {
    restore_limits();
    for (const Field& field : format_.fields) {
        if (field.is_distinct || field.is_sorted || field.points_back) restore_order(field);
    }
    for (const PairList& pairs : format_.pair_lists) {
        const PairList seen = pairs.observed_in(sections_);
        if ((pairs.has_no_loops && !seen.has_no_loops) ||
            (pairs.is_connected && !seen.is_connected) ||
            (pairs.has_no_repeats && !seen.has_no_repeats))
            link(pairs, static_cast<Shape>(random_.below(3)));
        for (Row& row : sections_[pairs.section]) {
            if (pairs.is_ordered && row.size() > 1 && number_in(row[0]) > number_in(row[1]))
                std::swap(row[0], row[1]);
        }
    }
}

void Editor::link(const PairList& pairs, Shape shape) {
    const Number range = pairs.limit.in(sections_).value_or(0) - pairs.least + 1;
    if (range < 2) return;
    const auto vertices = static_cast<std::size_t>(range);
    std::set<std::pair<std::size_t, std::size_t>> used;
    // Dense graphs would take random choices too long, so these go through all pairs in order.
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t vertex = 0;
    for (Row& row : sections_[pairs.section]) {
        if (row.size() < 2) continue;
        std::pair<std::size_t, std::size_t> edge;
        if (++vertex < vertices) {
            edge = {shape == Shape::path   ? vertex - 1
                    : shape == Shape::star ? 0
                                           : random_.below(vertex),
                    vertex};
        } else {
            edge.second = 1 + random_.below(vertices - 1);
            edge.first = random_.below(edge.second);
            while (used.contains(edge) && to < vertices) {
                if (++from >= to) from = 0, ++to;
                if (to < vertices) edge = {from, to};
            }
        }
        used.insert(edge);
        row[0] = number_text(pairs.least + edge.first);
        row[1] = number_text(pairs.least + edge.second);
    }
}

}  // namespace judge::verify
