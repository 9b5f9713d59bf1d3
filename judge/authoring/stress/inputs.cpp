#include "authoring/stress/inputs.hpp"

#include "base/log.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/test_rule.hpp"
#include "verify/strength/input_maker.hpp"

namespace judge::authoring {
namespace {

class GeneratedInputs final : public StressInputs {
public:
    GeneratedInputs(Problem problem, const std::vector<StressRecipe>& recipes, std::uint64_t seed,
                    grade::Context& context)
        : problem_(std::move(problem)), plan_(recipes, seed), context_(context) {
        for (const StressRecipe& recipe : recipes) {
            if (generators_.contains(recipe.generator)) continue;
            generators_[recipe.generator] = prepare::build_generator(
                problem_.generators.at(recipe.generator), problem_, context);
        }
    }

    std::optional<Draw> draw(const Ramp& ramp, std::uint64_t step) const override {
        return plan_.draw(ramp, step);
    }
    bool is_random() const override { return plan_.is_random(); }

    Strings command_of(const Draw& draw) const override {
        Strings words{problem_.generators.at(*draw.recipe.generator).name};
        append(words, draw.recipe.arguments);
        return words;
    }

    std::optional<Bytes> make(const Draw& draw) override {
        const auto turn = context_.pool().run_lock().beside_others();
        return prepare::generate_input(problem_, draw.recipe,
                                       generators_.at(*draw.recipe.generator), context_.runner());
    }

private:
    Problem problem_;
    StressPlan plan_;
    grade::Context& context_;
    std::map<std::size_t, grade::Runnable> generators_;
};

grade::Prepared with_tests_made(Problem problem, grade::Context& context) {
    grade::Prepared prepared = prepare::prepare_problem(std::move(problem), context,
                                                        {.until = prepare::Stage::make_tests});
    prepared->require_sound();
    return prepared;
}

class EditedInputs final : public StressInputs {
public:
    EditedInputs(Problem problem, const Source& source, std::uint64_t seed, Duration patience,
                 grade::Context& context)
        : problem_(with_tests_made(std::move(problem), context)),
          maker_(*problem_, {source}, context),
          seed_(seed) {
        if (const std::string obstacle = maker_.obstacle(); !obstacle.empty()) {
            throw InputError(problem_->id, "has no stress recipe, and " + obstacle,
                             "Name a generator with --generator FILE --args '{size} {seed}'");
        }
        log::info("there is no stress recipe, so the inputs are made by editing the tests");
        maker_.widen(maker_.groups().size() - 1,
                     [started = Clock::now(), patience] { return since(started) > patience; });
        extremes_ = maker_.extremes();
    }

    std::optional<Draw> draw(const Ramp& ramp, std::uint64_t step) const override {
        return Draw{.number = ramp.first_number + step};
    }
    bool is_random() const override { return true; }
    Strings command_of(const Draw& /*draw*/) const override { return {}; }

    // Of every ten inputs, one is at the bounds for as long as those last, and one in twenty is
    // large.
    std::optional<Bytes> make(const Draw& draw) override {
        constexpr std::uint64_t period = 10;
        constexpr std::uint64_t most_edits = 7;
        const bool is_tenth = draw.number % period == period - 1;
        if (is_tenth && draw.number / period < extremes_.size())
            return extremes_[draw.number / period].text;
        const bool is_large = draw.number % (2 * period) == period - 1;
        std::optional<Bytes> input;
        std::uint64_t edits_left = draw.number % most_edits;
        maker_.walk(seed_, draw.number, is_large ? verify::Scale::large : verify::Scale::small,
                    [&](const verify::NewInput& valid) {
                        input = valid.text;
                        return edits_left-- > 0;
                    });
        return input;
    }

private:
    grade::Prepared problem_;
    verify::InputMaker maker_;
    std::uint64_t seed_;
    std::vector<verify::NewInput> extremes_;
};

}  // namespace

std::unique_ptr<StressInputs> make_stress_inputs(const Problem& problem,
                                                 const std::vector<StressRecipe>& recipes,
                                                 const Source& source, const StressOptions& options,
                                                 grade::Context& context) {
    const Duration patience = options.time.value_or(std::chrono::seconds(60)) / 2;
    if (recipes.empty())
        return std::make_unique<EditedInputs>(problem, source, options.seed, patience, context);
    return std::make_unique<GeneratedInputs>(problem, recipes, options.seed, context);
}

}  // namespace judge::authoring
