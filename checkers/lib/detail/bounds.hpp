// Notes which bounds a validator's values reach, for `judge verify --deep`. Not part of the
// library's API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text.hpp"

namespace checker_lib {

class BoundsLog {
public:
    [[gnu::noinline]] void add(std::string_view name, std::int64_t value, std::int64_t min,
                               std::int64_t max) {
        add_to(integers_, name, value, min, max);
    }
    void add(std::string_view name, double value, double min, double max) {
        add_to(reals_, name, value, min, max);
    }

    /// A line for each name, with the fields of BAPCtools' constraints file between tabs.
    std::string text() const { return text_of(integers_) + text_of(reals_); }

private:
    /// `min` and `max` are those that held for the least and the greatest value.
    template <typename Number>
    struct Range {
        std::string name;
        Number least, greatest, min, max;
        bool reaches_min = false;
        bool reaches_max = false;
    };

    /// A name such as "the weight of edge 17" or "a[17]" stands for its whole list.
    static std::string without_indices(std::string_view name) {
        std::string general;
        for (std::size_t next = 0; next < name.size();) {
            const bool may_start_index =
                !general.empty() && (general.back() == ' ' || general.back() == '[');
            const std::size_t end =
                may_start_index ? name.find_first_not_of("0123456789", next) : next;
            const char byte = end != next ? 'i' : name[next];
            general += byte == '\t' || byte == '\n' ? ' ' : byte;
            next = end != next ? end : next + 1;
        }
        return general;
    }

    template <typename Number>
    static Range<Number>* find(std::vector<Range<Number>>& ranges, std::string_view name) {
        for (Range<Number>& range : ranges) {
            if (range.name == name) return &range;
        }
        return nullptr;
    }

    template <typename Number>
    static void add_to(std::vector<Range<Number>>& ranges, std::string_view name, Number value,
                       Number min, Number max) {
        constexpr std::size_t most_names = 200;
        Range<Number>* range = find(ranges, name);
        if (range == nullptr) {
            const std::string general = without_indices(name);
            range = find(ranges, general);
            if (range == nullptr && ranges.size() == most_names) return;
            if (range == nullptr)
                range = &ranges.emplace_back(Range<Number>{general, value, value, min, max});
        }
        if (value < range->least) range->least = value, range->min = min;
        if (value > range->greatest) range->greatest = value, range->max = max;
        range->reaches_min |= value == min;
        range->reaches_max |= value == max;
    }

    template <typename Number>
    static std::string text_of(const std::vector<Range<Number>>& ranges) {
        std::string text;
        for (const Range<Number>& range : ranges) {
            text += concat("-\t", range.name, range.reaches_min ? "\t1" : "\t0",
                           range.reaches_max ? "\t1\t" : "\t0\t", range.least, '\t', range.greatest,
                           '\t', range.min, '\t', range.max, '\n');
        }
        return text;
    }

    std::vector<Range<std::int64_t>> integers_;
    std::vector<Range<double>> reals_;
};

}  // namespace checker_lib
