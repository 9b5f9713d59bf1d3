#include "prepare/time_limit.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "package/package.hpp"
#include "prepare/draft.hpp"
#include "prepare/prepare.hpp"
#include "sandbox/host/cores.hpp"

namespace judge::prepare {
namespace {

constexpr Duration longest_accepted_time = std::chrono::seconds(60);

struct Candidate {
    const Solver& solver;
    Source source;
    std::string toolchain;
};

// Accepted solvers first. Those in a language that this host lacks are named in `left_out`.
std::vector<Candidate> find_candidates(const Problem& problem, toolchain::Compiler& compiler,
                                       Strings& left_out) {
    std::vector<Candidate> candidates;
    for (const bool accepted : {true, false}) {
        for (const Solver& solver : problem.solvers) {
            if (solver.timed_tests.empty() || solver.accepted != accepted) continue;
            try {
                Source source = package::read_solver(solver, problem);
                const toolchain::Language& language = grade::language_of(source, problem, compiler);
                candidates.push_back({solver, std::move(source), compiler.identity_of(language)});
            } catch (const InputError& error) {
                left_out.push_back(solver.name +
                                   " does not count toward the time limit: " + error.what());
            }
        }
    }
    return candidates;
}

grade::Prepared for_timing(const grade::PreparedProblem& problem, Duration time_limit) {
    Limits limits = problem.time_rule->limits;
    limits.time = time_limit;
    return with_limits(problem, limits);
}

std::string timing_key(const grade::PreparedProblem& problem,
                       const std::vector<Candidate>& candidates) {
    const TimeRule& rule = *problem.time_rule;
    Key key;
    key.add(for_timing(problem, longest_accepted_time)->fingerprint().whole());
    key.add(sandbox::processor_model()).add(problem.programs().identity());
    key.add_numbers(rule.multiplier, rule.resolution.count());
    for (const Candidate& candidate : candidates) {
        const Solver& solver = candidate.solver;
        key.add(candidate.toolchain)
            .add(solver.name)
            .add_numbers(solver.accepted, solver.timed_tests.size());
        grade::add_source(candidate.source, key);
        for (const std::size_t test : solver.timed_tests) key.add(std::to_string(test));
    }
    return key.hex();
}

struct Slowest {
    Duration time{};
    std::string solver;
    /// Why other solvers did not count.
    Strings warnings;
};

void time_solver(const Candidate& candidate, const grade::PreparedProblem& problem,
                 grade::Context& context, const Timing& timing, Slowest& slowest) {
    // A wrong solver that never ends should not be waited for at length on every test.
    const bool patient = candidate.solver.accepted || slowest.solver.empty();
    const grade::Prepared timed =
        for_timing(problem, patient ? longest_accepted_time
                                    : 2 * time_limit_for(slowest.time, *problem.time_rule));
    const Verdict verdict = grade::grade(*timed, candidate.source,
                                         {.all_tests = !candidate.solver.accepted,
                                          .runner = timing.runner,
                                          .excerpted = grade::Excerpted::none},
                                         context);
    const std::string& name = candidate.solver.name;
    if (verdict.status == Status::je) {
        // A solver's name can give its method away, and its failure a test.
        throw JudgeError(for_jury_or("timing " + name + ": " + verdict.message.jury,
                                     "the time limit could not be derived"));
    }
    if (candidate.solver.accepted && verdict.status != Status::ac) {
        slowest.warnings.push_back(
            name + " should be accepted, but gets " + name_of(verdict.status) +
            ", so it does not count toward the time limit: " + escape_line(verdict.message.jury));
        return;  // Its later tests, perhaps the slowest, were not run.
    }
    for (const std::size_t index : candidate.solver.timed_tests) {
        const TestResult& test = verdict.tests[index];
        const bool finished = test.status != Status::skip && test.status != Status::tle;
        if (!finished || test.time < slowest.time) continue;
        slowest.time = test.time;
        slowest.solver = name;
    }
}

Slowest measure(const std::vector<Candidate>& candidates, const grade::PreparedProblem& problem,
                grade::Context& context, const Timing& timing) {
    if (!candidates.empty()) log::info(problem.id + " states no time limit; timing its solvers");
    Slowest slowest;
    const auto is_accepted = [](const Solver& solver) { return solver.accepted; };
    const bool has_accepted =
        std::any_of(problem.solvers.begin(), problem.solvers.end(), is_accepted);
    Progress::Stage stage(context.progress(), "timing solvers",
                          candidates.size() * problem.tests.size());
    Timing counted = timing;
    counted.runner = [&](const grade::TestJob& job) {
        TestResult result = timing.runner(job);
        stage.step();
        return result;
    };
    for (const Candidate& candidate : candidates) {
        // Wrong solvers alone say nothing of how long a right one needs.
        if (has_accepted && !candidate.solver.accepted && slowest.solver.empty()) break;
        try {
            grade::require_host_for(candidate.source, problem, context);
            time_solver(candidate, problem, context, counted, slowest);
        } catch (const toolchain::LanguageError& error) {
            slowest.warnings.push_back(candidate.solver.name +
                                       " does not count toward the time limit: " + error.what());
        }
    }
    if (!slowest.solver.empty()) return slowest;
    for (const std::string& warning : slowest.warnings) log::warning(warning);
    throw InputError(problem.id,
                     "states no time limit, and has no accepted solver that passes here",
                     "Pass --time-limit SECONDS, or add limits.time_limit to problem.yaml");
}

}  // namespace

Duration time_limit_for(Duration slowest, const TimeRule& rule) {
    const double steps =
        std::ceil(to_seconds(slowest) * rule.multiplier / to_seconds(rule.resolution));
    return rule.resolution * std::max<std::int64_t>(std::llround(steps), 1);
}

grade::Prepared with_derived_time_limit(const grade::PreparedProblem& problem,
                                        grade::Context& context, const Timing& timing) {
    Draft draft(problem);
    Strings left_out;
    const std::vector<Candidate> candidates =
        find_candidates(problem, context.compiler(), left_out);
    for (const std::string& warning : left_out) assume(warning, draft.problem);
    const auto fill = [&](int folder) {
        const Slowest slowest = measure(candidates, problem, context, timing);
        write_file_at(folder, "slowest",
                      std::to_string(slowest.time.count()) + " " + slowest.solver);
        write_file_at(folder, "warnings", join(slowest.warnings, "\n"));
        return true;
    };
    const cache::Cache& cache = context.cache();
    const std::string key = timing_key(problem, candidates);
    auto entry =
        timing.fresh ? cache.replace("timing", key, fill) : cache.find_or_make("timing", key, fill);
    std::string record;
    // Another process may replace it between our finding it and our reading it.
    while ((record = try_read_at(entry->hold->get(), "slowest").value_or("")).empty())
        entry = cache.replace("timing", key, fill);

    for (const std::string& warning :
         split(try_read_at(entry->hold->get(), "warnings").value_or(""), '\n'))
        assume(warning, draft.problem);
    const Duration slowest(number_after(record, "").value());
    Limits& limits = draft.problem.limits;
    limits.time = time_limit_for(slowest, *problem.time_rule);
    limits.time_is_derived = true;
    log::info("time limit " + seconds_text(limits.time) + ", derived from " +
              format_number(problem.time_rule->multiplier) + " times the " + seconds_text(slowest) +
              " of " + record.substr(record.find(' ') + 1));
    draft.problem.time_rule.reset();
    return std::move(draft).finish();
}

}  // namespace judge::prepare
