#include "authoring/stress/stress.hpp"

#include <atomic>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/shell.hpp"
#include "grade/scoring/score.hpp"
#include "prepare/ad_hoc_tests.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/reference.hpp"
#include "prepare/test_parts.hpp"
#include "prepare/test_rule.hpp"

namespace judge::authoring {
namespace {

constexpr std::uint64_t default_runs = 300;
constexpr std::uint64_t runs_to_shrink = 100;
constexpr int most_shrinkings = 10;

// Where a ramp stopped: at the source's failure or at the problem's fault.
struct Find {
    Draw draw;
    std::optional<Failure> failure;
    std::string fault;
};

class Search {
public:
    Search(const prepare::AdHocTests& ad_hoc, const Source& source,
           const std::vector<StressRecipe>& recipes, const StressOptions& options,
           grade::Context& context)
        : ad_hoc_(ad_hoc),
          source_(source),
          plan_(recipes, options.seed),
          options_(options),
          context_(context) {
        for (const StressRecipe& recipe : recipes) {
            if (generators_.contains(recipe.generator)) continue;
            generators_[recipe.generator] = prepare::build_generator(
                ad_hoc.problem().generators.at(recipe.generator), ad_hoc.problem(), context);
        }
    }

    /// Counts the inputs that it tried in `runs`.
    std::optional<Find> first_failure(std::uint64_t& runs) {
        start_clock();
        const bool until_time_is_up = options_.time && !options_.runs && plan_.is_random();
        Ramp ramp{.count = options_.runs.value_or(default_runs)};
        std::optional<Find> find;
        do {
            find = climb(ramp, UINT64_MAX, runs);
            ramp.first_number += ramp.count;
        } while (!find && until_time_is_up && !time_is_up());
        if (find && !find->failure) throw JudgeError(find->fault);
        return find;
    }

    /// Tries other seeds at sizes up to the failure's, for as long as that gives a shorter one.
    Failure shrink(Find best) {
        start_clock();
        for (int round = 0; round < most_shrinkings && best.failure->input; ++round) {
            const std::size_t bytes = best.failure->input->view().size();
            log::info("fails on an input of " + std::to_string(bytes) +
                      " bytes; looking for a smaller one");
            std::uint64_t runs = 0;
            auto find = climb({best.draw.number + 1, runs_to_shrink, best.draw.reach}, bytes, runs);
            if (find && !find->failure) log::warning(find->fault);
            if (!find || !find->failure) break;
            best = std::move(*find);
        }
        return *best.failure;
    }

private:
    void start_clock() { started_ = Clock::now(); }
    bool time_is_up() const { return options_.time && since(started_) > *options_.time; }

    // Steps start in order, and only those after a find are left out. So the earliest find is the
    // one that a lone worker would make.
    std::optional<Find> climb(const Ramp& ramp, std::uint64_t fewer_bytes_than,
                              std::uint64_t& runs) const {
        std::mutex mutex;
        std::optional<Find> earliest;
        std::atomic<std::uint64_t> next = 0;
        std::atomic<std::uint64_t> end = ramp.count;
        context_.pool().for_each(context_.pool().workers_for(ramp.count), [&](std::size_t) {
            while (next == 0 || !time_is_up()) {
                const std::uint64_t step = next++;
                if (step >= end) return;
                const auto draw = plan_.draw(ramp, step);
                auto find = draw ? attempt(*draw, fewer_bytes_than) : std::nullopt;
                if (!find) continue;
                const std::lock_guard lock(mutex);
                if (step >= end) return;
                end = step + 1;
                earliest = std::move(find);
            }
        });
        for (std::uint64_t step = 0; step < std::min(next.load(), end.load()); ++step)
            runs += plan_.draw(ramp, step) ? 1 : 0;
        return earliest;
    }

    std::optional<Find> attempt(const Draw& draw, std::uint64_t fewer_bytes_than) const {
        Strings generator{ad_hoc_.problem().generators.at(*draw.recipe.generator).name};
        append(generator, draw.recipe.arguments);
        try {
            const Bytes input = make_input(draw.recipe);
            if (input.view().size() >= fewer_bytes_than) return std::nullopt;
            std::optional<Failure> failure = try_input(shell_command(generator), input);
            if (!failure) return std::nullopt;
            failure->generator = generator;
            return Find{draw, std::move(failure)};
        } catch (const JudgeError& error) {
            return Find{
                .draw = draw,
                .fault = "on the input of " + shell_command(generator) + ": " + error.what()};
        }
    }

    Bytes make_input(Recipe recipe) const {
        const auto turn = context_.pool().run_lock().beside_others();
        const Problem& problem = ad_hoc_.problem();
        const grade::Runnable& generator = generators_.at(*recipe.generator);
        if (problem.generators_yaml.empty())
            return prepare::make_input(problem, recipe, generator, context_.runner());
        recipe.rule.emplace();
        return prepare::follow_rule(problem, recipe, &generator, context_.runner()).input.value();
    }

    std::optional<Failure> try_input(const std::string& name, const Bytes& input) const {
        prepare::NewTest made = ad_hoc_.admit(name, input);
        if (made.rejection) throw JudgeError("it is invalid: " + describe(*made.rejection));
        ad_hoc_.answer(made);
        Failure failure{ad_hoc_.grade(source_, made.test), input};
        const Verdict& verdict = failure.verdict;
        const TestResult& result = verdict.tests.front();
        if (verdict.status == Status::ce) return Failure{verdict};
        if (verdict.status == Status::je)
            throw JudgeError(result.status == Status::je ? result.message : verdict.message);
        if (verdict.status == Status::ac && !(options_.full_score && result.score))
            return std::nullopt;

        const TestResult reference = ad_hoc_.vouch_for(made.test);
        if (verdict.status != Status::ac) return failure;
        failure.reference_score = reference.score;
        // A checker may state no score for an output that earns all of the test's points.
        if (!reference.score && result.score_is_share) failure.reference_score = 1;
        if (!failure.reference_score) return std::nullopt;
        const bool worse = ad_hoc_.problem().lower_is_better
                               ? grade::exceeds(*result.score, *failure.reference_score)
                               : grade::exceeds(*failure.reference_score, *result.score);
        return worse ? std::optional(failure) : std::nullopt;
    }

    const prepare::AdHocTests& ad_hoc_;
    const Source& source_;
    StressPlan plan_;
    const StressOptions& options_;
    grade::Context& context_;
    std::map<std::size_t, grade::Runnable> generators_;
    Clock::time_point started_;
};

}  // namespace

StressResult stress(Problem problem, const Source& source, const StressOptions& options,
                    grade::Context& context) {
    const std::vector<StressRecipe> recipes = choose_recipes(options.recipes, problem);
    const auto reference = prepare::find_reference_solver(problem, options.solver, context);
    if (!reference) {
        throw InputError(problem.id, "has no accepted solver that runs here",
                         "Name a correct program, however slow, with --solver");
    }
    if (options.full_score && !problem.scored)
        throw InputError("--full-score", problem.id + " has no scores", "Leave the option out");
    prepare::warn_if_unvalidated(problem);
    StressResult result{.problem = problem.id,
                        .submission = source.name,
                        .scores_ignored = problem.scored && !options.full_score};

    const prepare::AdHocTests ad_hoc(std::move(problem), reference, context);
    Search search(ad_hoc, source, recipes, options, context);
    if (auto find = search.first_failure(result.runs))
        result.failure = search.shrink(std::move(*find));
    return result;
}

}  // namespace judge::authoring
