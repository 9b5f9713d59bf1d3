#include "verify/strength/strength.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/shell.hpp"
#include "grade/building.hpp"
#include "grade/test_run.hpp"
#include "package/package.hpp"
#include "prepare/reference.hpp"
#include "verify/strength/run_time_checks.hpp"
#include "verify/strength/search.hpp"

namespace judge::verify {
namespace {

constexpr const char* no_time = "the time ran out before any input was tried";

std::vector<AcceptedSolver> passing_solvers(const VerifyContext& context,
                                            const ProblemReport& report) {
    std::vector<AcceptedSolver> solvers;
    // One that earns only part of the points would make worse answers, and serves only if all do.
    const auto is_full = [](const SolverResult& result) {
        return result.verdict.status == Status::ac &&
               !falls_short(result.verdict.score, result.verdict.max_score);
    };
    const bool has_full = std::ranges::any_of(report.solvers, is_full);
    for (const Solver& solver : context.problem.solvers) {
        const auto result =
            std::ranges::find(report.solvers, escape_line(solver.name), &SolverResult::solver);
        const auto has_passed = [](const TestResult& test) { return test.status == Status::ac; };
        if (!solver.accepted || result == report.solvers.end() ||
            !std::ranges::all_of(result->verdict.tests, has_passed) ||
            (has_full && !is_full(*result)))
            continue;
        AcceptedSolver& passing = solvers.emplace_back();
        passing.name = result->solver;
        passing.source = package::read_solver(solver, context.problem);
        passing.program = grade::build_submission(context.problem, passing.source, context.grading);
        for (const TestResult& test : result->verdict.tests) passing.times.push_back(test.time);
    }
    return solvers;
}

// Puts first the solver whose answers `judge run --input` takes. False if that one is not among
// them.
bool put_reference_first(std::vector<AcceptedSolver>& solvers, const VerifyContext& context) {
    const auto usual = prepare::find_reference_solver(context.problem, "", context.grading);
    const auto found = std::ranges::find_if(solvers, [&usual](const AcceptedSolver& solver) {
        std::error_code ignored;
        return usual && fs::equivalent(solver.source.path, usual->path, ignored);
    });
    if (found != solvers.end()) std::rotate(solvers.begin(), found, found + 1);
    return found != solvers.end();
}

std::string strength_key(const VerifyContext& context, const std::vector<AcceptedSolver>& solvers,
                         const StrengthOptions& options) {
    const grade::PreparedProblem& problem = context.problem;
    Key key = checking_key(context, "strength");
    key.add(problem.fingerprint().whole())
        .add(fs::absolute(problem.folder).lexically_normal().native());
    key.add_numbers(options.time.count()).add(std::to_string(options.seed));
    key.add(prepare::Validators(problem, context.grading).identity());
    for (const InputValidator& validator : problem.validators)
        grade::add_source(validator.source, key);
    for (const AcceptedSolver& solver : solvers)
        key.add(solver.name).add(solver.program.identity());
    for (const Source& generator : problem.generators) grade::add_source(generator, key);
    for (const StressRecipe& recipe : problem.stress_recipes)
        key.add_all(recipe.arguments)
            .add_numbers(recipe.generator, recipe.least_size, recipe.most_size);
    for (const Test& test : problem.tests) prepare::add_validation_settings(test, key);
    // Users read and paste the paths of witnesses, which start with it.
    return key.hex().substr(0, 20);
}

std::vector<std::size_t> distinct_tests(const grade::PreparedProblem& problem) {
    const std::vector<std::size_t> first_alike = grade::find_duplicates(problem);
    const std::set<std::size_t> distinct(first_alike.begin(), first_alike.end());
    return {distinct.begin(), distinct.end()};
}

class Stages {
public:
    Stages(StrengthContext& context, std::uint64_t seed)
        : context_(context),
          bounds_(context),
          checks_(context),
          testing_(context),
          answers_(context, checks_),
          proofs_(context, testing_, answers_, bounds_) {
        if (context.solvers.empty()) {
            obstacle_ = "no accepted solver passes every test";
        } else if (traits_of(context.problem.task).takes_answers) {
            obstacle_ = "an output-only task has no inputs but its tests";
        } else {
            obstacle_ = context.inputs.obstacle();
        }
        if (obstacle_.empty()) search_.emplace(context, testing_, bounds_, answers_, proofs_, seed);
    }

    // Each stage has a share of the time. If one needs more and others less, there is another
    // round.
    void run() {
        if (search_) obstacle_ = answers_.obstacle();
        if (!obstacle_.empty()) search_.reset();
        checks_.start_building();
        for (bool is_complete = false; !is_complete;) {
            Preparations work;
            testing_.prepare(work);
            bounds_.prepare(work);
            if (search_) search_->prepare(work);
            context_.budget.run_stage("preparing", 0.3, context_.grading.pool(), work.size(),
                                      [&work](std::size_t job) { work[job](); });
            is_complete = !context_.budget.stage_is_over();
            is_complete &= bounds_.measure();
            is_complete &= testing_.run();
            const bool are_checks_done = checks_.run();
            // A witness that is found at the very end still has to be confirmed and cross-checked.
            const bool has_stalled =
                !search_ || search_->run(is_complete && are_checks_done ? 0.9 : 0.6);
            proofs_.cross_check();
            if (is_complete && has_stalled) checks_.finish_building();
            is_complete &= are_checks_done;
            is_complete |= context_.budget.left() < context_.budget.total() / 50;
        }
    }

    Measurement result() {
        Measurement measurement{.obstacle = obstacle_};
        checks_.report(measurement);
        bounds_.report(measurement);
        testing_.report(measurement);
        answers_.report(measurement);
        proofs_.report(measurement);
        if (search_) search_->report(measurement);
        if (!obstacle_.empty())
            measurement.strength.not_reached.push_back("witnesses: nothing can be proven, as " +
                                                       obstacle_);
        if (search_ && !search_->has_started()) measurement.obstacle = no_time;
        return measurement;
    }

private:
    StrengthContext& context_;
    BoundsCheck bounds_;
    RunTimeChecks checks_;
    MutantTesting testing_;
    Answers answers_;
    Proofs proofs_;
    std::optional<WitnessSearch> search_;
    std::string obstacle_;
};

Measurement measure(const VerifyContext& outer, const std::vector<AcceptedSolver>& solvers,
                    bool is_usual_reference, const StrengthOptions& options) {
    Budget budget(options.time, options.show_progress);
    exec::RunnerProxy runner(outer.grading.runner(), {.deadline = budget.deadline()});
    grade::Context grading(outer.grading, runner);
    const Trials trials(outer.problem, grading);
    std::vector<Source> sources;
    std::ranges::transform(solvers, std::back_inserter(sources), &AcceptedSolver::source);
    std::optional<InputMaker> inputs;
    try {
        inputs.emplace(outer.problem, sources, grading);
    } catch (const exec::OutOfTime&) {
        return {.strength = {.not_reached = {"anything: the time ran out"}}, .obstacle = no_time};
    }
    StrengthContext context{outer.problem,
                            grading,
                            budget,
                            trials,
                            *inputs,
                            solvers,
                            is_usual_reference,
                            distinct_tests(outer.problem)};
    Stages stages(context, options.seed);
    try {
        stages.run();
    } catch (const exec::OutOfTime&) {
        budget.show("");  // Each stage knows what it has left undone.
    }
    return stages.result();
}

}  // namespace

StoredMeasurement measure_strength(VerifyContext& context, const StrengthOptions& options,
                                   ProblemReport& report) {
    std::vector<AcceptedSolver> solvers = passing_solvers(context, report);
    const bool is_usual_reference = put_reference_first(solvers, context);
    const cache::Cache& cache = context.grading.cache();
    const std::string key = strength_key(context, solvers, options);
    auto stored = context.use_cache ? find_measurement(cache, key) : std::nullopt;
    const bool is_cached = stored.has_value();
    if (!is_cached) {
        const cache::Entry held =
            store_measurement(measure(context, solvers, is_usual_reference, options), cache, key);
        stored = find_measurement(cache, key);
    }
    if (!stored)
        throw JudgeError("the measurement cannot be read back from " + cache.root().string());
    report.strength = stored->strength;
    report.strength->cached = is_cached;
    if (stored->obstacle == no_time)
        context.findings.warning("not-checked", {"the tests' strength"},
                                 with_remedy(no_time, "Raise --seconds"));
    for (auto [flaw, witness] : stored->items) {
        if (witness) {
            Strings words{"judge",
                          "run",
                          unlike_an_option(context.findings.problem_path()),
                          unlike_an_option(witness->source_file),
                          "--input",
                          unlike_an_option(witness->input_file)};
            append(words, flaw.options);
            append(words, options.run_options);
            witness->command = shell_command(words);
        }
        context.findings.add(flaw.severity, flaw.code, flaw.subject, flaw.message, witness);
    }
    return std::move(*stored);
}

}  // namespace judge::verify
