// Which inputs `judge stress` tries, and in what order. Nothing here depends on what a run gave.
#pragma once

#include "model/problem.hpp"

namespace judge::authoring {

/// What the user asked for in place of the problem's stress recipes.
struct RecipeChoice {
    std::string generator;
    std::optional<Strings> arguments;
    std::optional<std::uint64_t> least_size;
    std::optional<std::uint64_t> most_size;
};

/// May add a generator to the problem. Gives none if the tests can be edited instead, and
/// otherwise throws an InputError unless some recipe results.
std::vector<StressRecipe> choose_recipes(const RecipeChoice& choice, Problem& problem);

/// One call of a generator.
struct Draw {
    Recipe recipe;
    /// Its place in the sequence of seeds.
    std::uint64_t number = 0;
    /// How far its size is from the least, at 0, to the most, at 1.
    double reach = 0;
};

/// A stretch of draws in which the recipes take turns, and sizes grow by a constant factor.
struct Ramp {
    std::uint64_t first_number = 0;
    std::uint64_t count = 0;
    double reach = 1;
};

class StressPlan {
public:
    StressPlan(std::vector<StressRecipe> recipes, std::uint64_t seed)
        : recipes_(std::move(recipes)), seed_(seed) {}

    /// Nothing if it would only repeat its recipe's draw before.
    std::optional<Draw> draw(const Ramp& ramp, std::uint64_t step) const;
    /// Whether another ramp would give other inputs.
    bool is_random() const;

private:
    std::vector<StressRecipe> recipes_;
    std::uint64_t seed_;
};

}  // namespace judge::authoring
