#include "authoring/stress/plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "prepare/reference.hpp"

namespace judge::authoring {
namespace {

constexpr std::uint64_t default_most_size = 100;
// Every seed fits a 32-bit integer, and neighbouring values of --seed share none.
constexpr std::uint64_t largest_seed = 1'000'000'000;
constexpr std::uint64_t seed_stride = 2'000'003;

std::vector<StressRecipe> recipes_named_by(const RecipeChoice& choice, Problem& problem) {
    std::vector<StressRecipe> recipes = problem.stress_recipes;
    if (choice.generator.empty() && !choice.arguments) return recipes;
    if (choice.generator.empty() && recipes.empty() && problem.generators.size() != 1)
        throw InputError("--args", "there is no one generator to give them to", "Add --generator");

    const std::size_t generator = !choice.generator.empty()
                                      ? prepare::add_generator(choice.generator, problem)
                                  : recipes.empty() ? 0
                                                    : recipes.front().generator;
    std::erase_if(recipes, [=](const StressRecipe& own) { return own.generator != generator; });
    if (!choice.arguments && !recipes.empty()) return recipes;

    const StressRecipe recipe{generator,
                              choice.arguments.value_or(Strings{std::string(seed_placeholder)}),
                              std::min<std::uint64_t>(choice.most_size.value_or(1), 1),
                              std::max(choice.least_size.value_or(0), default_most_size)};
    if (recipe.uses(seed_placeholder) || recipe.uses(size_placeholder)) return {recipe};
    throw InputError("--args", "would give the same input each time", "Add {seed} or {size}");
}

std::uint64_t size_at(double reach, const StressRecipe& recipe) {
    if (reach >= 1) return recipe.most_size;
    // Shifted by one, as the least may be 0.
    const auto least = static_cast<double>(recipe.least_size + 1);
    const auto most = static_cast<double>(recipe.most_size + 1);
    const auto size =
        static_cast<std::uint64_t>(std::llround(least * std::pow(most / least, reach)));
    return std::clamp(size - 1, recipe.least_size, recipe.most_size);
}

}  // namespace

std::vector<StressRecipe> choose_recipes(const RecipeChoice& choice, Problem& problem) {
    std::vector<StressRecipe> recipes = recipes_named_by(choice, problem);
    const bool names_sizes = choice.least_size || choice.most_size;
    if (recipes.empty() && !problem.validators.empty() && !names_sizes) return {};
    if (recipes.empty()) {
        throw InputError(problem.id,
                         names_sizes
                             ? "has no stress recipe, and so no {size}"
                             : "has no stress recipe, nor an input validator for edited tests",
                         "Name a generator with --generator FILE --args '{size} {seed}', or add "
                         "'stress' to generators/judge.yaml");
    }
    // A package's own ranges are only narrowed, since its generators may refuse other sizes.
    for (StressRecipe& recipe : recipes) {
        if (!recipe.uses(size_placeholder)) continue;
        const std::uint64_t least = choice.least_size.value_or(recipe.least_size);
        const std::uint64_t most = choice.most_size.value_or(recipe.most_size);
        recipe.least_size = choice.arguments ? least : std::max(least, recipe.least_size);
        recipe.most_size = choice.arguments ? most : std::min(most, recipe.most_size);
    }
    std::erase_if(recipes, [](const auto& recipe) { return recipe.least_size > recipe.most_size; });
    if (!recipes.empty()) return recipes;
    throw InputError("--min-size and --max-size", "leave no size to try", "Widen the range");
}

std::optional<Draw> StressPlan::draw(const Ramp& ramp, std::uint64_t step) const {
    const std::uint64_t which = step % recipes_.size();
    const StressRecipe& recipe = recipes_[which];
    const std::uint64_t turn = step / recipes_.size();
    const std::uint64_t last_turn = (ramp.count - 1 - which) / recipes_.size();
    const auto reach_at = [&](std::uint64_t at) {
        return at == 0 ? 0 : ramp.reach * static_cast<double>(at) / static_cast<double>(last_turn);
    };
    const std::uint64_t size = size_at(reach_at(turn), recipe);
    if (turn > 0 && !recipe.uses(seed_placeholder) && size == size_at(reach_at(turn - 1), recipe))
        return std::nullopt;

    const std::uint64_t number = ramp.first_number + step;
    const std::uint64_t seed = (seed_ * seed_stride + number) % largest_seed + 1;
    return Draw{recipe.with(seed, size), number, reach_at(turn)};
}

bool StressPlan::is_random() const {
    return std::any_of(recipes_.begin(), recipes_.end(),
                       [](const StressRecipe& recipe) { return recipe.uses(seed_placeholder); });
}

}  // namespace judge::authoring
