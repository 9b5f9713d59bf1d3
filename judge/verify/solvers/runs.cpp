#include "verify/solvers/runs.hpp"

#include <algorithm>

#include "exec/describe.hpp"
#include "grade/replay.hpp"
#include "grade/run_outcome.hpp"
#include "grade/test_files.hpp"
#include "verify/solvers/margins.hpp"
#include "verify/solvers/stopping.hpp"

namespace judge::verify {
namespace {

// Within this factor of a limit, noise could turn the verdict.
constexpr double doubtful_factor = 1.5;

Duration scaled(Duration time, double factor) {
    return from_seconds(to_seconds(time) * factor);
}

bool is_near_a_limit(const TestResult& result, const exec::RunLimits& limits) {
    const auto is_near = [](double share) {
        return share >= 1 / doubtful_factor && share <= doubtful_factor;
    };
    const double cpu = to_seconds(result.time) / to_seconds(limits.cpu_time);
    const double wall = to_seconds(result.wall_time) / to_seconds(limits.wall_time);
    // A busy host stretches the wall time, so a long one does not settle a doubtful CPU time.
    return is_near(cpu) || is_near(std::max(cpu, wall));
}

void pass_cpu_limit(const grade::TestJob& job, TestResult& result) {
    exec::RunResult stopped;
    stopped.stop = exec::Stop::cpu_time;
    static_cast<CheckResult&>(result) = {
        Status::tle, for_anyone("the program " + exec::describe(stopped, job.limits))};
    result.crash.reset();
    if (result.excerpts) {
        result.excerpts->output.mark = result.excerpts->answer.mark = std::nullopt;
        return;
    }
    const check::Case data = job.problem.files().reading([&job](const grade::ReadFile& read) {
        return grade::read_case(job.problem, job.test, read);
    });
    result.excerpts = {.input = check::excerpt_of(data.input.view()),
                       .answer = check::excerpt_of(data.answer.view())};
    if (traits_of(job.problem.task).has_dialogue) grade::add_dialogue(job, data, result);
}

std::string record_name(const grade::TestJob& job) {
    return job.problem.fingerprint().of_test(job.test) + job.test.name;
}

std::size_t test_index(const grade::TestJob& job) {
    return static_cast<std::size_t>(&job.test - job.problem.tests.data());
}

}  // namespace

SolverRuns::SolverRuns(VerifyContext& context)
    : context_(context), key_(checking_key(context, "solver")) {
    const Problem& problem = context.problem;
    key_.add(problem.time_rule ? "derived" : std::to_string(problem.limits.time.count()));
}

cache::RecordCache& SolverRuns::records_named(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (const auto known = record_caches_.find(name); known != record_caches_.end())
        return known->second;
    return record_caches_
        .try_emplace(name, context_.grading.cache(), Key(key_).add(name).hex(), context_.use_cache)
        .first->second;
}

cache::RecordCache& SolverRuns::records_for(const grade::TestJob& job) {
    return records_named(job.submission.identity() + " " + std::to_string(job.limits.memory_bytes) +
                         " " + std::to_string(job.limits.output_bytes));
}

exec::RunLimits SolverRuns::allowance(const exec::RunLimits& limits, Timing timing) const {
    if (timing == Timing::settled) return limits;
    const double reach = std::max(2.0, context_.problem.margins.too_slow);
    exec::RunLimits allowed = limits;
    allowed.cpu_time = scaled(limits.cpu_time, reach);
    // Waiting shows no margin, so this need only clear the doubtful factor.
    allowed.wall_time = scaled(limits.wall_time, reach * 0.8);
    return allowed;
}

std::optional<SolverRun> SolverRuns::recall(const grade::TestJob& job,
                                            const exec::RunLimits& allowed, Timing timing) {
    const auto record = records_for(job).find(record_name(job));
    if (!record) return std::nullopt;
    SolverRun run = run_from_fields(record->fields);
    run.result.cached = record->inherited;
    const bool was_stopped = run.result.status == Status::tle;
    if (was_stopped && (run.allowed_cpu < allowed.cpu_time || run.allowed_wall < allowed.wall_time))
        return std::nullopt;
    const bool earns_points = !was_stopped && (job.problem.scored || job.problem.scores_tests);
    const bool ended_late = run.result.exit_code && run.result.time > job.limits.cpu_time;
    const bool is_in_doubt = (timing == Timing::matters || earns_points || ended_late) &&
                             record->inherited && is_near_a_limit(run.result, job.limits);
    return is_in_doubt ? std::nullopt : std::optional(std::move(run));
}

bool SolverRuns::recalls_margin(const grade::TestJob& job) {
    auto run = recall(job, allowance(job.limits, Timing::matters), Timing::matters);
    if (!run) return false;
    TestResult& result = run->result;
    if (result.status == Status::ac && result.time > job.limits.cpu_time)
        result.status = Status::tle;
    return is_clearly_too_slow(result, job.problem);
}

SolverRun SolverRuns::recall_or_run(const grade::TestJob& job, const exec::RunLimits& allowed,
                                    Timing timing) {
    if (auto recalled = recall(job, allowed, timing)) return std::move(*recalled);

    grade::TestJob longer = job;
    longer.limits = allowed;
    longer.real_time_limit = job.limits.cpu_time;
    longer.excerpted = grade::Excerpted::failed;  // Whoever recalls it may want them.
    SolverRun run{grade::run_test(longer), allowed.cpu_time, allowed.wall_time};
    run.result.cached = false;
    if (run.result.status != Status::je && run.result.status != Status::skip &&
        !job.cancellation.is_requested())
        records_for(job).write(record_name(job), run_as_fields(run));
    return run;
}

TestResult SolverRuns::run_past_the_limit(const grade::TestJob& job, Timing timing) {
    const exec::RunLimits& limits = job.limits;
    SolverRun run = recall_or_run(job, allowance(limits, timing), timing);
    TestResult& result = run.result;
    if (result.status == Status::skip || result.our_fault) return result;

    const bool computed_too_long = result.time > limits.cpu_time;
    // An interactor may have rejected it in time, and a long wait may have been the host's fault.
    const bool is_unclear = result.status != Status::tle &&
                            (computed_too_long ? !traits_of(job.problem.task).has_model_outputs &&
                                                     result.status != Status::ac
                                               : result.wall_time > limits.wall_time);
    if (is_unclear) {
        result = grade::run_test(job);
        result.cached = false;
    } else if (computed_too_long) {
        pass_cpu_limit(job, result);
    } else if (result.status == Status::tle) {
        result.message = result.message.map([&](const std::string& text) {
            return replace_all(text, "limit of " + seconds_text(run.allowed_wall),
                               "limit of " + seconds_text(limits.wall_time));
        });
    }
    return result;
}

grade::TestRunner SolverRuns::runner() {
    return [this](const grade::TestJob& job) { return run_past_the_limit(job, Timing::matters); };
}

grade::TestRunner SolverRuns::runner_for(const BuiltSolver& built,
                                         const grade::PreparedProblem& problem) {
    if (built.solver->accepted || !built.runnable.result.ok) return runner();
    const auto rule = std::make_shared<StoppingRule>(*built.solver, problem);
    // Otherwise a worker could ask for a later test first, and run again what is in the cache.
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        if (recalls_margin({problem, problem.tests[test], built.runnable,
                            grade::submission_limits(problem.limits), context_.grading}))
            rule->note_margin(test);
    }
    return [this, rule](const grade::TestJob& job) {
        const std::size_t test = test_index(job);
        if (rule->stops_at_limit(test)) return run_past_the_limit(job, Timing::settled);
        TestResult result = run_past_the_limit(job, Timing::matters);
        if (is_clearly_too_slow(result, job.problem) && !job.cancellation.is_requested())
            rule->note_margin(test);
        return result;
    };
}

grade::TestRunner SolverRuns::quick_runner_for(const Solver& solver) {
    return [this, &timed = solver.timed_tests](const grade::TestJob& job) {
        const bool is_timed = std::ranges::find(timed, test_index(job)) != timed.end();
        return run_past_the_limit(job, is_timed ? Timing::matters : Timing::settled);
    };
}

grade::TestRunner SolverRuns::timer() {
    return [this](const grade::TestJob& job) {
        return recall_or_run(job, job.limits, Timing::matters).result;
    };
}

grade::Scorer SolverRuns::remembering(grade::Scorer scorer) {
    return [this, scorer = std::move(scorer)](const Strings& flags, const std::string& input) {
        cache::RecordCache& records =
            records_named("scorer " + context_.problem.programs().scorer->identity());
        const std::string key = Key().add_all(flags).add(input).hex();
        if (const auto record = records.find(key)) return record->fields.at(0);
        std::string grade = scorer(flags, input);
        records.write(key, {grade});
        return grade;
    };
}

void SolverRuns::save() {
    const std::lock_guard lock(mutex_);
    for (auto& [name, records] : record_caches_) records.save();
}

}  // namespace judge::verify
