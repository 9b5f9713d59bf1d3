#include "verify/strength/mutant_testing.hpp"

#include <algorithm>

namespace judge::verify {
namespace {

template <typename Item>
using JobList = std::vector<std::pair<SolverMutants*, Item>>;

// The solvers take turns, so that a short budget still covers some of each.
template <typename Item>
JobList<Item> in_turns(std::deque<SolverMutants>& all, const auto& list_for) {
    std::multimap<std::size_t, std::pair<SolverMutants*, Item>> by_turn;
    for (SolverMutants& mutants : all) {
        std::size_t turn = 0;
        for (const Item& item : list_for(mutants)) by_turn.insert({turn++, {&mutants, item}});
    }
    JobList<Item> jobs;
    for (const auto& [turn, job] : by_turn) jobs.push_back(job);
    return jobs;
}

std::vector<std::size_t> screening_order(SolverMutants& mutants) {
    std::vector<std::size_t> order = mutants.with_fate({Fate::untried});
    std::ranges::stable_partition(order, [&](std::size_t one) { return !mutants.is_costly(one); });
    return order;
}

}  // namespace

MutantTesting::MutantTesting(StrengthContext& context)
    : context_(context), record_(context.problem.tests.size()) {
    for (const AcceptedSolver& solver : context.solvers) mutants_.emplace_back(solver, context);
}

void MutantTesting::prepare(Preparations& work) {
    for (SolverMutants& mutants : mutants_) work.emplace_back([&mutants] { mutants.prepare(); });
}

std::size_t MutantTesting::take_likeliest(const AcceptedSolver& solver, Tests& tests) {
    const std::lock_guard lock(mutex_);
    return record_.take_likeliest(tests, solver.times);
}

bool MutantTesting::is_failure(const TestResult& result, const AcceptedSolver& solver,
                               std::size_t test) {
    if (result.status != Status::ac) return true;
    if (!result.score || !context_.problem.scored) return false;
    std::unique_lock lock(mutex_);
    if (!own_scores_.contains({&solver, test})) {
        lock.unlock();
        const TestResult own = context_.trials.grade(solver.program, context_.problem.tests[test],
                                                     context_.problem.limits.time);
        lock.lock();
        own_scores_[{&solver, test}] = own;
    }
    return scores_worse(context_.problem, result, own_scores_.at({&solver, test}));
}

TestResult MutantTesting::run_on(const grade::Runnable& program, const AcceptedSolver& solver,
                                 std::size_t test) {
    TestResult result = context_.trials.screen(program, context_.problem.tests[test],
                                               context_.trials.short_limit(solver.times[test]));
    if (result.status == Status::ac && is_failure(result, solver, test)) result.status = Status::wa;
    const std::lock_guard lock(mutex_);
    record_.add_run(test, result.status != Status::ac);
    return result;
}

// Most mutants die on their first few tests, so each meets those alone.
void MutantTesting::screen(SolverMutants& mutants, std::size_t mutant) {
    constexpr int most_tests = 4;
    constexpr Duration most_time = std::chrono::milliseconds(200);
    const grade::Runnable program = mutants.program_for({mutant});
    if (!program.result.ok) return mutants.set_fate(mutant, Fate::invalid);
    Tests tests(context_.tests.begin(), context_.tests.end());
    Duration time{};
    for (int run = 0; run < most_tests && time < most_time && !tests.empty(); ++run) {
        const TestResult result =
            run_on(program, mutants.solver(), take_likeliest(mutants.solver(), tests));
        time += result.time;
        if (result.status == Status::ac) continue;
        // A script was started with no check of its syntax.
        const bool may_be_invalid =
            result.status == Status::rte && program.language->compile_only_checks;
        const bool is_invalid = may_be_invalid && !mutants.build_alone(mutant).result.ok;
        return mutants.set_fate(mutant, is_invalid ? Fate::invalid : Fate::killed);
    }
    mutants.set_fate(mutant, tests.empty() ? Fate::survived : Fate::screened);
    const std::lock_guard lock(mutex_);
    tests_left_[{&mutants, mutant}] = std::move(tests);
}

void MutantTesting::finish(SolverMutants& mutants, const std::vector<std::size_t>& members) {
    Tests tests;
    for (const std::size_t mutant : members) {
        const Tests& own = tests_left_.at({&mutants, mutant});
        tests.insert(own.begin(), own.end());
    }
    std::vector<std::size_t> alive = members;
    std::vector<Pack> packs = mutants.packs_of(alive);
    while (!alive.empty() && !tests.empty()) {
        if (context_.budget.stage_is_over()) return;
        const std::size_t test = take_likeliest(mutants.solver(), tests);
        bool has_failed = false;
        const auto fails = [&](const grade::Runnable& program) {
            const bool is_killed = run_on(program, mutants.solver(), test).status != Status::ac;
            has_failed |= is_killed;
            return is_killed;
        };
        for (const Pack& pack : packs) {
            for (const std::size_t mutant : mutants.failing_members(pack, fails)) {
                mutants.set_fate(mutant, Fate::killed);
                std::erase(alive, mutant);
            }
        }
        if (has_failed) packs = mutants.packs_of(alive);
        for (const std::size_t mutant : alive) tests_left_.at({&mutants, mutant}).erase(test);
    }
    for (const std::size_t mutant : alive) mutants.set_fate(mutant, Fate::survived);
}

bool MutantTesting::run() {
    const exec::WorkerPool& pool = context_.grading.pool();
    const auto singles = in_turns<std::size_t>(mutants_, screening_order);
    context_.budget.run_stage("running mutants", 0.35, pool, singles.size(), [&](std::size_t job) {
        screen(*singles[job].first, singles[job].second);
    });
    const auto packs = in_turns<std::vector<std::size_t>>(mutants_, [](SolverMutants& mutants) {
        return mutants.partition(mutants.with_fate({Fate::screened}));
    });
    context_.budget.run_stage("running survivors", 0.35, pool, packs.size(), [&](std::size_t job) {
        finish(*packs[job].first, packs[job].second);
    });
    return std::ranges::all_of(mutants_, [](const SolverMutants& mutants) {
        return mutants.with_fate({Fate::untried, Fate::screened}).empty();
    });
}

bool MutantTesting::passes_every_test(const SolverMutants& mutants,
                                      const grade::Runnable& program) {
    for (Tests tests(context_.tests.begin(), context_.tests.end()); !tests.empty();) {
        const std::size_t test = take_likeliest(mutants.solver(), tests);
        const TestResult result = context_.trials.screen(program, context_.problem.tests[test],
                                                         context_.problem.limits.time);
        if (is_failure(result, mutants.solver(), test)) return false;
    }
    return true;
}

void MutantTesting::report(Measurement& measurement) const {
    Strength& strength = measurement.strength;
    Strings unsupported;
    for (const SolverMutants& mutants : mutants_) {
        if (!mutants.is_supported()) unsupported.push_back(mutants.solver().name);
        strength.killed += mutants.with_fate({Fate::killed}).size();
        strength.proven += mutants.with_fate({Fate::proven}).size();
        strength.untried += mutants.with_fate({Fate::untried, Fate::screened}).size();
        const auto first = std::ssize(strength.unproven);
        for (const std::size_t mutant : mutants.with_fate({Fate::survived}))
            strength.unproven.push_back(mutants.change_of(mutant));
        std::ranges::stable_sort(strength.unproven.begin() + first, strength.unproven.end(), {},
                                 &LineChange::line);
    }
    if (!unsupported.empty()) {
        strength.not_reached.push_back("mutants of " + list_some(unsupported) +
                                       ": only C, C++ and Python are changed");
    }
    if (strength.untried > 0)
        strength.not_reached.push_back(std::to_string(strength.untried) +
                                       " more mutants: the time ran out");
}

}  // namespace judge::verify
