#include "verify/strength/inputs/format.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace judge::verify {
namespace {

using Cases = std::vector<const Sections*>;

std::vector<Field> fields_of(const Section& section, std::size_t index) {
    constexpr std::int64_t widest_record = 8;
    constexpr std::int64_t columns_of_free_lines = 5;
    if (section.characters) return {{.section = index, .is_text = true}};
    if (section.counts_itself) return {{.section = index, .column = 1, .is_list = true}};
    if (section.width && (section.width->variable || section.width->offset > widest_record))
        return {{.section = index, .is_list = true}};
    std::vector<Field> fields;
    while (std::ssize(fields) < (section.width ? section.width->offset : columns_of_free_lines)) {
        fields.push_back({.section = index,
                          .column = fields.size(),
                          .is_scalar = section.is_single_line() && section.width});
    }
    if (!section.width) fields.back().is_list = true;
    return fields;
}

// False if no example has the field.
bool observe_range(const Cases& cases, Field& field) {
    constexpr std::size_t most_words = 16;
    std::vector<const std::string*> tokens;
    for (const Sections* sections : cases)
        std::ranges::copy(tokens_of(field, *sections), std::back_inserter(tokens));
    if (tokens.empty()) return false;
    field.is_text |= !std::ranges::all_of(
        tokens, [](const std::string* token) { return number_in(*token).has_value(); });
    field.least = std::numeric_limits<Number>::max();
    field.greatest = -field.least;
    std::set<char> alphabet;
    for (const std::string* token : tokens) {
        const Number value = field.is_text ? token->size() : *number_in(*token);
        field.least = std::min(field.least, value);
        field.greatest = std::max(field.greatest, value);
        if (field.is_text) {
            alphabet.insert(token->begin(), token->end());
            if (field.words.size() < most_words && token->size() <= 20 && !has(field.words, *token))
                field.words.push_back(*token);
        } else if (const std::size_t point = token->find('.'); point != std::string::npos) {
            field.decimals = std::max(field.decimals, static_cast<int>(token->size() - point - 1));
        }
    }
    field.alphabet.assign(alphabet.begin(), alphabet.end());
    return !field.is_text || !alphabet.empty();
}

void observe_order(const Cases& cases, Field& field) {
    constexpr std::size_t enough_to_tell = 5;
    std::size_t longest = 0;
    bool is_sorted = true;
    bool is_distinct = true;
    bool points_back = true;
    for (const Sections* sections : cases) {
        std::vector<Number> values = values_of(field, *sections);
        longest = std::max(longest, values.size());
        is_sorted = is_sorted && std::ranges::is_sorted(values);
        for (std::size_t index = 0; index < values.size(); ++index)
            points_back = points_back && values[index] <= field.least + index;
        if (!is_distinct) continue;
        std::ranges::sort(values);
        is_distinct = std::ranges::adjacent_find(values) == values.end();
    }
    if (longest < enough_to_tell || field.least == field.greatest) return;
    field.is_sorted = is_sorted;
    field.is_distinct = is_distinct;
    field.points_back = points_back;
}

// The earlier variable that is never passed and most often met.
void observe_limit(const Cases& cases, const std::vector<Field>& earlier, Field& field) {
    std::vector<std::pair<const Sections*, Number>> maxima;
    for (const Sections* sections : cases) {
        const std::vector<Number> values = values_of(field, *sections);
        if (!values.empty()) maxima.emplace_back(sections, std::ranges::max(values));
    }
    std::size_t most_met = cases.size() > 4 ? 1 : 0;
    for (const Field& other : earlier) {
        if (!other.is_scalar || other.is_text || other.decimals > 0) continue;
        for (const std::int64_t offset : {-1, 0}) {
            const Length limit{other.variable(), 1, offset};
            std::size_t met = 0;
            bool holds = true;
            for (const auto& [sections, maximum] : maxima) {
                const Number value = limit.in(*sections).value_or(-1);
                holds = holds && maximum <= value;
                met += maximum == value ? 1 : 0;
            }
            if (!holds || met <= most_met) continue;
            most_met = met;
            field.limit = limit;
        }
    }
}

void mark_counts(InputFormat& format) {
    std::vector<std::optional<Length>> lengths;
    for (const Section& section : format.grammar.sections)
        lengths.insert(lengths.end(), {section.rows, section.width, section.characters});
    for (const PairList& pairs : format.pair_lists) lengths.emplace_back(pairs.limit);
    for (Field& field : format.fields) {
        field.is_count = field.is_scalar && std::ranges::any_of(lengths, [&](const auto& length) {
                             return length && length->variable == field.variable();
                         });
    }
}

// Both ends get the wider of their ranges, which one of them may never have reached.
void observe_pairs(const Cases& cases, Field& first, Field& second, InputFormat& format) {
    if (first.column != 0 || second.column != 1 || second.is_list || second.is_scalar ||
        !first.limit || !second.limit || first.limit->variable != second.limit->variable)
        return;
    PairList pairs{first.section, std::min(first.least, second.least),
                   first.limit->offset > second.limit->offset ? *first.limit : *second.limit};
    first.limit = second.limit = pairs.limit;
    first.least = second.least = pairs.least;
    for (Field* end : {&first, &second})
        end->is_sorted = end->is_distinct = end->points_back = false;
    for (const Sections* sections : cases) {
        const PairList seen = pairs.observed_in(*sections);
        pairs.is_ordered &= seen.is_ordered;
        pairs.has_no_loops &= seen.has_no_loops;
        pairs.has_no_repeats &= seen.has_no_repeats;
        pairs.is_connected &= seen.is_connected;
    }
    format.pair_lists.push_back(pairs);
}

}  // namespace

Number Field::greatest_in(const Sections& sections) const {
    const auto value = limit ? limit->in(sections) : std::nullopt;
    return value ? static_cast<Number>(*value) : greatest;
}

std::vector<Number> values_of(const Field& field, const Sections& sections) {
    std::vector<Number> values;
    for (const std::string* token : tokens_of(field, sections))
        values.push_back(number_in(*token).value_or(0));
    return values;
}

PairList PairList::observed_in(const Sections& sections) const {
    PairList seen{section, least, limit};
    const Rows& rows = sections[section];
    const Number vertices = limit.in(sections).value_or(0) - least + 1;
    seen.is_connected = vertices <= rows.size() + 1;
    std::vector<std::size_t> leaders(seen.is_connected && vertices > 0 ? std::size_t(vertices) : 0);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&leaders](Number vertex) {
        auto index = static_cast<std::size_t>(vertex);
        while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
        return index;
    };
    std::size_t parts = leaders.size();
    std::vector<std::pair<Number, Number>> edges;
    for (const Row& row : rows) {
        if (row.size() < 2) continue;
        const Number from = number_in(row[0]).value_or(least) - least;
        const Number to = number_in(row[1]).value_or(least) - least;
        seen.is_ordered &= from <= to;
        seen.has_no_loops &= from != to;
        const auto& [low, high] = edges.emplace_back(std::minmax(from, to));
        if (low < 0 || high >= leaders.size() || leader_of(low) == leader_of(high)) continue;
        leaders[leader_of(low)] = leader_of(high);
        --parts;
    }
    std::ranges::sort(edges);
    seen.has_no_repeats = std::ranges::adjacent_find(edges) == edges.end();
    seen.is_connected &= parts <= 1;
    return seen;
}

InputFormat infer_format(Grammar grammar, const std::vector<Document>& examples) {
    InputFormat format{std::move(grammar)};
    Cases cases;
    for (const Document& example : examples) {
        for (const Sections& sections : example.cases) cases.push_back(&sections);
    }
    for (std::size_t index = 0; index < format.grammar.sections.size(); ++index) {
        for (Field& field : fields_of(format.grammar.sections[index], index)) {
            if (!observe_range(cases, field)) continue;
            if (!field.is_text) observe_order(cases, field);
            if (!field.is_text && field.decimals == 0) observe_limit(cases, format.fields, field);
            if (!format.fields.empty() && format.fields.back().section == index)
                observe_pairs(cases, format.fields.back(), field, format);
            format.fields.push_back(std::move(field));
        }
    }
    mark_counts(format);
    return format;
}

}  // namespace judge::verify
