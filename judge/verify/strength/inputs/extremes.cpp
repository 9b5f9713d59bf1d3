#include "verify/strength/inputs/extremes.hpp"

#include <algorithm>
#include <cmath>

#include "verify/strength/inputs/editor.hpp"

namespace judge::verify {
namespace {

enum class End { least, greatest };

// The last value that it accepts is the furthest. The first is tried first, since that is the
// likeliest to be valid, and if it is not, that settles the matter.
void bisect(const std::vector<Number>& values, const std::function<bool(Number)>& accepts) {
    for (std::size_t valid = 0, invalid = values.size(); valid < invalid;) {
        const std::size_t middle = valid == 0 ? 0 : (valid + invalid) / 2;
        if (accepts(values[middle])) {
            valid = middle + 1;
        } else {
            invalid = middle;
        }
    }
}

class ExtremesSearch {
public:
    ExtremesSearch(Corpus& corpus, const InputTest& is_valid,
                   const std::function<bool()>& must_stop)
        : corpus_(corpus), is_valid_(is_valid), must_stop_(must_stop) {
        // The smallest tests are often too degenerate to change.
        for (const std::size_t index : std::set{std::size_t{0}, corpus.small / 2, corpus.small - 1})
            starts_.push_back(&corpus.documents[index]);
    }

    std::vector<Bytes> run() {
        // Counts come last: they are the slowest, and their lists are filled from the other ranges.
        for (const bool counts : {false, true}) {
            for (Field& field : corpus_.format.fields) {
                if (field.is_count != counts) continue;
                widen(field, End::least);
                widen(field, End::greatest);
            }
        }
        combine(End::least);
        combine(End::greatest);
        if (corpus_.format.grammar.has_cases) repeat_cases();
        return std::move(inputs_);
    }

private:
    struct Made {
        Document document;
        Bytes input;
    };

    // With no `value`, the field goes to the end of its range in this very input.
    std::optional<Made> try_value(const Document& start, const Field& field, End end,
                                  std::optional<Number> value) {
        for (const bool is_whole_list : {true, false}) {
            if (must_stop_() || (field.is_scalar && !field.is_count && !is_whole_list)) break;
            Document document{{start.cases.front()}, start.ends_in_newline};
            Sections& sections = document.cases.front();
            Random random(0, 0);
            Editor editor(corpus_.format, sections, random);
            const Number wanted =
                value.value_or(end == End::least ? field.least : field.greatest_in(sections));
            const std::vector<std::string*> tokens = tokens_of(field, sections);
            if (tokens.empty()) break;
            if (is_whole_list) editor.write_all(field, wanted);
            editor.write(field, end == End::least ? *tokens.front() : *tokens.back(), wanted);
            // A value is tried beyond what the tests show of its limit, so only counts get rules.
            if (field.is_count) {
                if (is_whole_list) raise_limit_of(field, wanted, editor, sections);
                editor.restore_limits();
                if (!editor.fit_to_counts(is_whole_list ? Editor::Growth::random
                                                        : Editor::Growth::repeated))
                    break;
                editor.restore_rules();
            }
            Bytes input(corpus_.format.grammar.print(document));
            if (is_valid_(input)) return Made{std::move(document), std::move(input)};
        }
        return std::nullopt;
    }

    // Many edges need many vertices, and many vertices may need as many edges.
    void raise_limit_of(const Field& count, Number wanted, Editor& editor,
                        const Sections& sections) {
        for (const Field& other : corpus_.format.fields) {
            if (!other.is_count || &other == &count) continue;
            bool is_needed = count.limit && count.limit->variable == other.variable();
            for (const PairList& pairs : corpus_.format.pair_lists) {
                const auto& rows = corpus_.format.grammar.sections[pairs.section].rows;
                const auto joins = [&](const Field& edges, const Field& vertices) {
                    return rows && rows->variable == edges.variable() &&
                           pairs.limit.variable == vertices.variable();
                };
                is_needed |= (pairs.has_no_repeats && joins(count, other)) ||
                             (pairs.is_connected && joins(other, count));
            }
            if (is_needed && values_of(other, sections).front() < wanted)
                editor.write_all(other, std::min(wanted, count.limit ? wanted : other.greatest));
        }
    }

    std::optional<Made> try_from_any_start(const Field& field, End end,
                                           std::optional<Number> value) {
        for (const Document* start : starts_) {
            if (auto made = try_value(*start, field, end, value)) return made;
        }
        return std::nullopt;
    }

    void widen(Field& field, End end) {
        Number& known = end == End::least ? field.least : field.greatest;
        std::vector<Number> beyond;
        for (const Number number : corpus_.dictionary) {
            const bool has_form = field.decimals > 0 || number == std::floor(number);
            const bool is_length = field.is_text || field.is_count;
            if ((end == End::least ? number < known : number > known) && has_form &&
                (!is_length || (number >= 0 && number <= 1e7L)))
                beyond.push_back(number);
        }
        if (end == End::least) std::ranges::reverse(beyond);
        // A text of one length throughout, such as a time of day, has no length to vary.
        if (field.is_text && (field.least == field.greatest ||
                              corpus_.format.grammar.sections[field.section].characters))
            return;

        std::optional<Made> best;
        bisect(beyond, [&](Number value) {
            auto made = try_from_any_start(field, end, value);
            if (!made) return false;
            known = value;
            if (known > field.greatest_in(made->document.cases.front())) field.limit.reset();
            best = std::move(made);
            return true;
        });
        if (!best) best = try_from_any_start(field, end, std::nullopt);
        if (best) inputs_.push_back(best->input);
    }

    void repeat_cases() {
        constexpr Number most_cases = 1e6;
        const Document& start = *starts_.front();
        const Number each = corpus_.format.grammar.print({{start.cases.front()}}).size();
        std::vector<Number> counts;
        std::ranges::copy_if(corpus_.dictionary, std::back_inserter(counts), [&](Number count) {
            return count > 1 && count <= most_cases && count * each <= 8 * most_cases;
        });
        std::optional<Bytes> best;
        bisect(counts, [&](Number count) {
            const Document document{
                std::vector(static_cast<std::size_t>(count), start.cases.front()),
                start.ends_in_newline};
            const Bytes input(corpus_.format.grammar.print(document));
            if (must_stop_() || !is_valid_(input)) return false;
            best = input;
            return true;
        });
        if (best) inputs_.push_back(*best);
    }

    void combine(End end) {
        std::optional<Made> all;
        for (const Field& field : corpus_.format.fields) {
            auto more = try_value(all ? all->document : *starts_.back(), field, end, std::nullopt);
            if (more) all = std::move(more);
        }
        if (all) inputs_.push_back(all->input);
    }

    Corpus& corpus_;
    const InputTest& is_valid_;
    const std::function<bool()>& must_stop_;
    std::vector<const Document*> starts_;
    std::vector<Bytes> inputs_;
};

}  // namespace

std::vector<Bytes> find_extremes(Corpus& corpus, const InputTest& is_valid,
                                 const std::function<bool()>& must_stop) {
    return ExtremesSearch(corpus, is_valid, must_stop).run();
}

}  // namespace judge::verify
