// Infers a Grammar by a depth-first search over sections, each of which must fit every text at
// once.
#include <algorithm>
#include <functional>
#include <utility>

#include "verify/strength/inputs/grammar.hpp"

namespace judge::verify {
namespace {

constexpr std::size_t most_sections = 12;
constexpr std::size_t most_variables_on_a_line = 8;
constexpr int most_inference_steps = 2000;

struct Example {
    std::string_view text;
    Rows lines;
    std::size_t next = 0;
    /// Only single lines are kept, since only they hold variables.
    Sections read;
};

class Inference {
public:
    explicit Inference(const std::vector<std::string_view>& texts) {
        for (const std::string_view text : texts) examples_.push_back({text, rows_of(text)});
    }

    Grammar run() {
        // A count of cases that is 1 in every test shows nothing else of itself, and is a common
        // gap.
        const bool are_all_single = std::ranges::all_of(
            examples_, [](const Example& example) { return example.text.starts_with("1\n"); });
        // Lines of any width fit almost anything, so they come second.
        for (const bool allows_free_lines : {false, true}) {
            for (const bool has_cases : {are_all_single, !are_all_single}) {
                if (has_cases && !start_with_counts()) continue;
                restart(has_cases);
                if (extend(allows_free_lines)) return grammar_;
            }
        }
        restart(false);
        constexpr std::size_t most_guessed = 3;
        while (grammar_.sections.size() < most_guessed && take_first_that_fits()) {
        }
        grammar_.sections.emplace_back();
        return grammar_;
    }

private:
    bool start_with_counts() const {
        return std::ranges::all_of(examples_, [](const Example& example) {
            return example.lines.size() > 1 && example.lines.front().size() == 1;
        });
    }

    void restart(bool has_cases) {
        grammar_ = {.has_cases = has_cases};
        steps_ = 0;
        for (Example& example : examples_) {
            example.next = has_cases ? 1 : 0;
            example.read.clear();
        }
    }

    bool is_complete() const {
        return !grammar_.sections.empty() &&
               std::ranges::all_of(examples_, [this](const Example& example) {
                   if (!grammar_.has_cases || example.lines.front().front() == "1")
                       return example.next == example.lines.size();
                   return example.next < example.lines.size() && grammar_.parse(example.text);
               });
    }

    bool extend(bool allows_free_lines) {
        if (is_complete()) return true;
        if (grammar_.sections.size() == most_sections || ++steps_ > most_inference_steps)
            return false;
        std::vector<std::size_t> places;
        places.reserve(examples_.size());
        for (const Example& example : examples_) places.push_back(example.next);
        for (const Section& section : candidates(allows_free_lines)) {
            if (!take(section)) continue;
            if (extend(allows_free_lines)) return true;
            grammar_.sections.pop_back();
            for (std::size_t index = 0; index < examples_.size(); ++index) {
                examples_[index].next = places[index];
                examples_[index].read.pop_back();
            }
        }
        return false;
    }

    bool take_first_that_fits() {
        return std::ranges::any_of(candidates(false), std::bind_front(&Inference::take, this));
    }

    bool take(const Section& section) {
        std::vector<std::size_t> counts;
        for (const Example& example : examples_) {
            const auto count = match(section, example.read, example.lines, example.next);
            if (!count) return false;
            counts.push_back(*count);
        }
        for (std::size_t index = 0; index < examples_.size(); ++index) {
            Example& example = examples_[index];
            Rows& kept = example.read.emplace_back();
            if (has_variables(section)) kept.push_back(example.lines[example.next]);
            example.next += counts[index];
        }
        grammar_.sections.push_back(section);
        return true;
    }

    static bool has_variables(const Section& section) {
        return section.is_single_line() && section.width && !section.width->variable &&
               std::cmp_less_equal(section.width->offset, most_variables_on_a_line);
    }

    // The latest lines' variables come first, since a count tends to stand just before its list.
    std::vector<Length> lengths() const {
        std::vector<Length> found;
        for (const auto& [factor, offset] : {std::pair(1, 0), {1, -1}, {1, 1}, {2, 0}}) {
            for (std::size_t section = grammar_.sections.size(); section-- > 0;) {
                if (!has_variables(grammar_.sections[section])) continue;
                for (std::size_t column = 0;
                     std::cmp_less(column, grammar_.sections[section].width->offset); ++column) {
                    const Length length{Variable{section, column}, factor, offset};
                    const auto is_plural = [&](const Example& one) {
                        return length.in(one.read) > 1;
                    };
                    if (std::ranges::any_of(examples_, is_plural)) found.push_back(length);
                }
            }
        }
        return found;
    }

    // The width of the next line, in the first text that has `rows` of them.
    Length width_ahead(const Length& rows) const {
        for (const Example& example : examples_) {
            if (rows.in(example.read) > 0 && example.next < example.lines.size())
                return {.offset = std::ssize(example.lines[example.next])};
        }
        return {};
    }

    // From the most particular to the most general.
    std::vector<Section> candidates(bool allows_free_lines) const {
        const Length one{.offset = 1};
        const std::vector<Length> counts = lengths();
        std::vector<Section> found;
        const auto add_counted_lines = [&](const Length& rows) {
            for (const Length& count : counts) {
                found.push_back({.rows = rows, .width = count});
                found.push_back({.rows = rows, .characters = count});
            }
        };
        for (const Length& rows : counts) add_counted_lines(rows);
        add_counted_lines(one);
        for (const Length& rows : counts) found.push_back({rows, width_ahead(rows)});
        found.push_back({one, width_ahead(one)});
        for (const Length& rows : counts) found.push_back({.rows = rows, .counts_itself = true});
        found.push_back({.rows = one, .counts_itself = true});
        if (!allows_free_lines) return found;
        for (const Length& rows : counts) found.push_back({rows});
        found.push_back({one});
        return found;
    }

    std::vector<Example> examples_;
    Grammar grammar_;
    int steps_ = 0;
};

}  // namespace

Grammar infer_grammar(const std::vector<std::string_view>& texts) {
    return Inference(texts).run();
}

}  // namespace judge::verify
