#include "verify/strength/inputs/generator_calls.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/shell.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/test_rule.hpp"

namespace judge::verify {

GeneratorCalls::GeneratorCalls(const Problem& problem, grade::Context& context,
                               exec::Runner& runner)
    : problem_(problem), context_(context), runner_(runner) {
    for (const Test& test : problem.tests) {
        if (test.recipe && test.recipe->generator) generated_.push_back(&test);
    }
}

std::optional<Recipe> GeneratorCalls::choose(Scale scale, Random& random) const {
    constexpr std::size_t small_size = 10;
    const std::uint64_t seed = 1 + random.below(1'000'000);
    if (!problem_.stress_recipes.empty() && (generated_.empty() || random.one_in(2))) {
        const StressRecipe& stress = random.pick(problem_.stress_recipes);
        const std::uint64_t small = stress.least_size + random.below(small_size);
        return stress.with(
            seed, scale == Scale::large ? stress.most_size : std::min(stress.most_size, small));
    }
    if (generated_.empty()) return std::nullopt;
    const Test& test = *random.pick(generated_);
    Recipe recipe = *test.recipe;
    // A recipe whose only number is its seed gives inputs of one size.
    std::error_code ignored;
    if (scale == Scale::small && recipe.arguments.size() < 2 &&
        fs::file_size(test.input, ignored) > 16 * kib)
        return std::nullopt;
    const bool is_seeded = has_placeholder(recipe.arguments, seed_placeholder);
    recipe.arguments = StressRecipe{.arguments = recipe.arguments}.with(seed, 0).arguments;
    for (std::string& word : recipe.arguments) {
        const bool is_large_number = number_in(word) > small_size && word != std::to_string(seed);
        if (scale == Scale::small && is_large_number)
            word = std::to_string(1 + random.below(small_size));
    }
    if (is_seeded) return recipe;
    // The seed is the last argument, or with testlib a hash of them all.
    const bool ends_in_number = !recipe.arguments.empty() && number_in(recipe.arguments.back());
    if (ends_in_number && (recipe.arguments.size() == 1 || random.one_in(2)))
        recipe.arguments.pop_back();
    recipe.arguments.push_back(std::to_string(seed));
    return recipe;
}

std::optional<Bytes> GeneratorCalls::draw(Scale scale, Random& random) {
    const auto recipe = choose(scale, random);
    if (!recipe) return std::nullopt;
    const Source& source = problem_.generators.at(*recipe->generator);
    try {
        std::unique_lock lock(mutex_);
        const auto [place, is_new] = built_.try_emplace(*recipe->generator);
        if (is_new) place->second = prepare::build_generator(source, problem_, context_);
        lock.unlock();
        if (!place->second) return std::nullopt;
        return problem_.as_given(
            prepare::generate_input(problem_, *recipe, *place->second, runner_));
    } catch (const JudgeError& error) {
        // The arguments are our guess, so this is no fault of the problem.
        log::debug(source.name + " " + shell_command(recipe->arguments) + ": " + error.what());
        return std::nullopt;
    }
}

}  // namespace judge::verify
