#include "verify/solvers/runs.hpp"

#include <algorithm>

#include "exec/describe.hpp"
#include "grade/replay.hpp"
#include "grade/test_files.hpp"
#include "verify/solvers/margins.hpp"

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

// Whether it will hold or fail alike, whichever of the remaining tests are too slow.
bool ignores_timing(const Expectation& expectation, const Verdict* so_far, const Problem& problem) {
    if (!expectation.permitted.contains(Status::ac) ||
        !expectation.permitted.contains(Status::tle) || !expectation.overall.empty() ||
        !expectation.message.empty())
        return false;
    if (expectation.required.empty() && !expectation.too_slow) return true;
    return so_far != nullptr && expectation.required.contains(Status::tle) &&
           std::ranges::any_of(expectation.tests, [&](std::size_t test) {
               return is_clearly_too_slow(so_far->tests[test], problem);
           });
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

SolverRun SolverRuns::recall_or_run(const grade::TestJob& job, const exec::RunLimits& allowed,
                                    Timing timing) {
    cache::RecordCache& records =
        records_named(job.submission.identity() + " " + std::to_string(job.limits.memory_bytes) +
                      " " + std::to_string(job.limits.output_bytes));
    const std::string key = job.problem.fingerprint().of_test(job.test) + job.test.name;
    if (const auto record = records.find(key)) {
        SolverRun run = run_from_fields(record->fields);
        run.result.cached = record->inherited;
        const bool is_cut_short =
            run.result.status == Status::tle &&
            (run.allowed_cpu < allowed.cpu_time || run.allowed_wall < allowed.wall_time);
        const bool is_in_doubt = timing == Timing::matters && record->inherited &&
                                 is_near_a_limit(run.result, job.limits);
        if (!is_cut_short && !is_in_doubt) return run;
    }

    grade::TestJob longer = job;
    longer.limits = allowed;
    longer.real_time_limit = job.limits.cpu_time;
    longer.excerpted = grade::Excerpted::failed;  // Whoever recalls it may want them.
    SolverRun run{grade::run_test(longer), allowed.cpu_time, allowed.wall_time};
    run.result.cached = false;
    if (run.result.status != Status::je && run.result.status != Status::skip &&
        !job.cancellation.is_requested())
        records.write(key, run_as_fields(run));
    return run;
}

TestResult SolverRuns::run_past_the_limit(const grade::TestJob& job, Timing timing) {
    const exec::RunLimits& limits = job.limits;
    const double reach = std::max(2.0, context_.problem.margins.too_slow);
    exec::RunLimits allowed = limits;
    if (timing == Timing::matters) {
        allowed.cpu_time = scaled(limits.cpu_time, reach);
        // Waiting shows no margin, so this need only clear the doubtful factor.
        allowed.wall_time = scaled(limits.wall_time, reach * 0.8);
    }
    SolverRun run = recall_or_run(job, allowed, timing);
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

grade::TestRunner SolverRuns::runner_for(const Solver& solver, const Verdict* so_far,
                                         const Problem& problem) {
    const auto is_unmoved = [&](const Expectation& expectation) {
        return ignores_timing(expectation, so_far, problem);
    };
    if (problem.scored || problem.scores_tests || !solver.timed_tests.empty() ||
        solver.expectations.empty() || !std::ranges::all_of(solver.expectations, is_unmoved))
        return runner();
    return [this](const grade::TestJob& job) { return run_past_the_limit(job, Timing::settled); };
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
