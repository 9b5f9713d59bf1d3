// Seeded choices that come out the same with every standard library.
#pragma once

#include <random>
#include <vector>

namespace judge::verify {

class Random {
public:
    /// Each `series` of a seed is unrelated to the others.
    Random(std::uint64_t seed, std::uint64_t series) {
        std::seed_seq words{seed, seed >> 32U, series, series >> 32U};
        engine_.seed(words);
    }

    /// From 0 to `count` - 1. It is 0 if `count` is.
    std::size_t below(std::size_t count) { return count == 0 ? 0 : engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    /// From 0 to just under 1.
    long double fraction() { return static_cast<long double>(engine_() >> 1U) / 0x1p63L; }

    /// The items must not be empty.
    auto& pick(auto& items) { return items[below(items.size())]; }
    void shuffle(auto& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace judge::verify
