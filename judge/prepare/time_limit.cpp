#include "prepare/time_limit.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "package/package.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/load.hpp"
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
                candidates.push_back({solver, std::move(source),
                                      language.code + compiler.installation_of(language).identity});
            } catch (const InputError& error) {
                left_out.push_back(solver.name +
                                   " does not count toward the time limit: " + error.what());
            }
        }
    }
    return candidates;
}

std::string cache_key(const Problem& problem, const std::vector<Candidate>& candidates) {
    Key key;
    key.add(sandbox::processor_model())
        .add(format_number(problem.time_rule->multiplier))
        .add(seconds_text(problem.time_rule->resolution));
    for (const Candidate& candidate : candidates) {
        key.add(candidate.toolchain).add(candidate.solver.name).add(candidate.source.entry_point);
        add_files(candidate.source.files, key);
        for (const std::size_t test : candidate.solver.timed_tests) key.add(std::to_string(test));
    }
    for (const auto& [language, files] : problem.included) add_files(files, key.add(language));
    if (problem.interactor) add_files(problem.interactor->files, key);
    for (const Source& checker : problem.checkers) add_files(checker.files, key);
    const Limits& limits = problem.time_rule->limits;
    key.add(size_text(limits.memory_bytes)).add(size_text(limits.output_bytes));
    key.add(problem.work_dir.input_file)
        .add(problem.work_dir.output_file)
        .add_numbers(problem.raw_tests);
    const std::vector<std::size_t> duplicates = grade::find_duplicates(problem.tests);
    for (std::size_t index = 0; index < duplicates.size(); ++index) {
        if (duplicates[index] != index) continue;
        const Test& test = problem.tests[index];
        key.add(read_file(test.input).view()).add(read_file(test.answer).view());
        key.add_all(test.arguments).add_all(test.checker_arguments);
        for (const auto& [name, path] : test.files) key.add(name).add(read_file(path).view());
    }
    return key.hex();
}

Duration limit_for(Duration slowest, const TimeRule& rule) {
    const double steps =
        std::ceil(to_seconds(slowest) * rule.multiplier / to_seconds(rule.resolution));
    return rule.resolution * std::max<std::int64_t>(std::llround(steps), 1);
}

struct Slowest {
    Duration time{};
    std::string solver;
    /// Why other solvers did not count.
    Strings warnings;
};

void time_solver(const Candidate& candidate, grade::ReadyProblem& problem, grade::Context& context,
                 const Timing& timing, Slowest& slowest) {
    // A wrong solver that never ends should not be waited for at length on every test.
    const bool patient = candidate.solver.accepted || slowest.solver.empty();
    problem.limits = problem.time_rule->limits;
    problem.limits.time =
        patient ? longest_accepted_time : 2 * limit_for(slowest.time, *problem.time_rule);
    const Verdict verdict =
        grade::grade(problem, candidate.source,
                     {.all_tests = !candidate.solver.accepted, .runner = timing.runner}, context,
                     context.workers_for(problem.tests.size()));
    const std::string& name = candidate.solver.name;
    if (verdict.status == Status::je) throw JudgeError("timing " + name + ": " + verdict.message);
    if (candidate.solver.accepted && verdict.status != Status::ac) {
        slowest.warnings.push_back(
            name + " should be accepted, but gets " + name_of(verdict.status) +
            ", so it does not count toward the time limit: " + escape_line(verdict.message));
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

Slowest measure(const std::vector<Candidate>& candidates, grade::ReadyProblem& problem,
                grade::Context& context, const Timing& timing) {
    if (!candidates.empty()) log::info(problem.id + " states no time limit; timing its solvers");
    Slowest slowest;
    const auto is_accepted = [](const Solver& solver) { return solver.accepted; };
    const bool has_accepted =
        std::any_of(problem.solvers.begin(), problem.solvers.end(), is_accepted);
    for (const Candidate& candidate : candidates) {
        // Wrong solvers alone say nothing of how long a right one needs.
        if (has_accepted && !candidate.solver.accepted && slowest.solver.empty()) break;
        try {
            time_solver(candidate, problem, context, timing, slowest);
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

void derive_time_limit(grade::ReadyProblem& problem, grade::Context& context,
                       const Timing& timing) {
    const Limits asked_for = problem.limits;
    Strings left_out;
    const std::vector<Candidate> candidates =
        find_candidates(problem, context.compiler(), left_out);
    for (const std::string& warning : left_out) assume(warning, problem);
    const auto fill = [&](int folder) {
        const Slowest slowest = measure(candidates, problem, context, timing);
        write_file_at(folder, "slowest",
                      std::to_string(slowest.time.count()) + " " + slowest.solver);
        write_file_at(folder, "warnings", join(slowest.warnings, "\n"));
        return true;
    };
    const cache::Cache& cache = context.cache();
    const std::string key = cache_key(problem, candidates);
    auto entry =
        timing.fresh ? cache.replace("timing", key, fill) : cache.find_or_make("timing", key, fill);
    std::string record;
    // Another process may replace it between our finding it and our reading it.
    while ((record = try_read_at(entry->hold->get(), "slowest").value_or("")).empty())
        entry = cache.replace("timing", key, fill);

    for (const std::string& warning :
         split(try_read_at(entry->hold->get(), "warnings").value_or(""), '\n'))
        assume(warning, problem);
    const Duration slowest(number_after(record, "").value());
    problem.limits = asked_for;
    problem.limits.time = limit_for(slowest, *problem.time_rule);
    problem.limits.time_is_derived = true;
    log::info("time limit " + seconds_text(problem.limits.time) + ", derived from " +
              format_number(problem.time_rule->multiplier) + " times the " + seconds_text(slowest) +
              " of " + record.substr(record.find(' ') + 1));
    problem.time_rule.reset();
}

}  // namespace judge::prepare
