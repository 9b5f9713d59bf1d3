#include "verify/strength/search.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/log.hpp"

namespace judge::verify {
namespace {

constexpr std::uint64_t small_input_bytes = 4 * kib;

}  // namespace

WitnessSearch::WitnessSearch(StrengthContext& context, MutantTesting& testing, BoundsCheck& bounds,
                             Answers& answers, Proofs& proofs, std::uint64_t seed)
    : context_(context),
      bounds_(bounds),
      answers_(answers),
      proofs_(proofs),
      seed_(seed),
      quickest_(&*std::ranges::min_element(context.solvers, {},
                                           [](const AcceptedSolver& solver) {
                                               return std::reduce(solver.times.begin(),
                                                                  solver.times.end());
                                           })),
      is_widened_(context.inputs.groups().size()) {
    for (SolverMutants& mutants : testing.mutants()) targets_.push_back({&mutants});
}

void WitnessSearch::prepare(Preparations& work) {
    for (std::size_t group = is_widened_.size(); group-- > 0;) {
        if (is_widened_[group] != 0) continue;
        work.emplace_back([this, group] {
            context_.inputs.widen(group, [this] { return context_.budget.stage_is_over(); });
            is_widened_[group] = context_.budget.stage_is_over() ? 0 : 1;
        });
    }
}

WitnessSearch::Packs WitnessSearch::packs_of(Target& target) {
    std::unique_lock lock(mutex_);
    const std::size_t splits = target.mutants->splits();
    if (target.packs && target.splits == splits) return target.packs;
    const std::set<std::size_t> sought = target.sought;
    lock.unlock();
    Packs packs = std::make_shared<std::vector<Pack>>(
        target.mutants->packs_of({sought.begin(), sought.end()}));
    lock.lock();
    if (target.sought != sought) return packs;
    target.splits = splits;
    return target.packs = std::move(packs);
}

void WitnessSearch::prove(Target& target, std::size_t mutant, const NewInput& input) {
    constexpr int most_false_alarms = 3;
    std::unique_lock lock(mutex_);
    if (target.sought.erase(mutant) == 0) return;
    target.packs = nullptr;
    lock.unlock();
    const Clock::time_point started = Clock::now();
    const bool is_settled = proofs_.prove(*target.mutants, mutant, input);
    log::debug("tried to prove " + target.mutants->change_of(mutant).after + " wrong in " +
               seconds_text(since(started)) + (is_settled ? "" : ", in vain"));
    lock.lock();
    if (is_settled) {
        last_find_ = walks_[0] + walks_[1];
    } else if (++target.false_alarms[mutant] < most_false_alarms) {
        target.sought.insert(mutant);
        target.packs = nullptr;
    }
}

void WitnessSearch::try_on(Target& target, const NewInput& input, const Answered& answer,
                           const AcceptedSolver& answerer) {
    const Trials& trials = context_.trials;
    const AcceptedSolver& solver = target.mutants->solver();
    const Clock::time_point started = Clock::now();
    const TestResult original =
        &solver == &answerer && context_.problem.compares_by_default()
            ? answer.result
            : trials.grade(solver.program, answer.test, context_.problem.limits.time);
    std::vector<std::size_t> failing;
    const auto fails = [&](const grade::Runnable& program) {
        const TestResult result =
            trials.screen(program, answer.test, trials.short_limit(original.time));
        return shows_mistake(context_.problem, result, original);
    };
    if (original.status == Status::ac) {
        const Packs packs = packs_of(target);
        for (const Pack& pack : *packs) {
            if (context_.budget.stage_is_over()) break;
            std::ranges::copy(target.mutants->failing_members(pack, fails),
                              std::back_inserter(failing));
        }
    }
    {
        const std::lock_guard lock(mutex_);
        target.time += since(started);
    }
    // Where the solvers disagree, there is no telling what a mutant should have printed.
    if (is_wrong(original) && !answers_.is_disputed(solver) && !answers_.is_disputed(*quickest_))
        answers_.agreed(input);
    if (failing.empty() || !answers_.agreed(input)) return;
    for (const std::size_t mutant : failing) prove(target, mutant, input);
}

// A small input is proposed even if a larger one has its bounds, since that may prove too slow.
void WitnessSearch::reach_bounds(const NewInput& input, bool is_extreme) {
    const bool is_spare = is_extreme && input.text.view().size() <= small_input_bytes;
    if (is_spare ? bounds_.purposes_of(input).empty() : !bounds_.is_wanted(input)) return;
    if (const auto test = answers_.agreed(input)) proofs_.propose(input, *test);
}

// A slow solver sits out some inputs, so that it does not set the pace for the quick ones.
void WitnessSearch::explore(const NewInput& input, bool by_everyone) {
    const std::string key = input.key();
    std::unique_lock lock(mutex_);
    if (!explored_.insert(key).second) return;
    ever_explored_.insert(key);
    const Duration allowance = (times_[0] + times_[1]) / targets_.size() + std::chrono::seconds(1);
    std::vector<Target*> players;
    for (Target& target : targets_) {
        // With no mutants left, it can only disagree with the others.
        if (by_everyone || target.time * (target.sought.empty() ? 4 : 1) <= allowance)
            players.push_back(&target);
    }
    lock.unlock();
    if (!by_everyone) reach_bounds(input, false);
    const AcceptedSolver* answerer = quickest_;
    Answered answer = context_.trials.answer(
        quickest_->program, context_.inputs.groups()[input.group].test_with(input.text));
    if (is_wrong(answer.result) && !answers_.is_disputed(*quickest_)) answers_.agreed(input);
    // The quickest on the tests may pass a limit here.
    if (answer.result.status != Status::ac && !is_wrong(answer.result) &&
        answerer != &context_.solvers.front()) {
        answerer = &context_.solvers.front();
        answer = answers_.unchecked(input);
    }
    if (answer.result.status != Status::ac) return;
    for (Target* target : players) {
        if (!context_.budget.stage_is_over()) try_on(*target, input, answer, *answerer);
    }
}

bool WitnessSearch::has_stalled() const {
    const bool has_survivors =
        std::ranges::any_of(targets_, [](const Target& target) { return !target.sought.empty(); });
    // A longer budget buys a longer search, and not just room for slower programs.
    const double patience = std::clamp(8 * to_seconds(context_.budget.total()), 100.0, 20'000.0);
    const auto fruitless = static_cast<double>(walks_[0] + walks_[1] - last_find_);
    return extremes_.empty() && fruitless > (has_survivors ? patience : patience / 8);
}

// Small inputs go first, since their witnesses need little shrinking. Then large ones get a third
// of the time.
bool WitnessSearch::take_turn() {
    constexpr std::uint64_t head_start = 20;
    std::unique_lock lock(mutex_);
    if (has_stalled()) was_cut_short_ = false;
    if (has_stalled() || context_.budget.stage_is_over()) return false;
    const bool has_started = walks_[0] >= head_start || times_[0] > context_.budget.left() / 4;
    const bool is_large =
        has_started && 2 * times_[1] < times_[0] && (!extremes_.empty() || walks_[1] < walks_[0]);
    std::optional<NewInput> extreme;
    if (!extremes_.empty() &&
        (is_large || extremes_.front().text.view().size() <= small_input_bytes)) {
        extreme = extremes_.front();
        extremes_.pop_front();
    }
    const std::uint64_t number = extreme ? 0 : walks_.at(is_large ? 1 : 0)++;
    const std::string done = std::to_string(ever_explored_.size()) + " inputs";
    lock.unlock();

    context_.budget.show(done);
    const Clock::time_point started = Clock::now();
    if (extreme) {
        explore(*extreme, true);
    } else {
        context_.inputs.walk(seed_, number, is_large ? Scale::large : Scale::small,
                             [this](const NewInput& input) {
                                 explore(input, false);
                                 return !context_.budget.stage_is_over();
                             });
    }
    lock.lock();
    times_.at(is_large ? 1 : 0) += since(started);
    return true;
}

bool WitnessSearch::run(double share) {
    bool has_newcomers = false;
    for (Target& target : targets_) {
        for (const std::size_t mutant :
             target.mutants->with_fate({Fate::screened, Fate::survived})) {
            const auto [place, is_new] = target.false_alarms.try_emplace(mutant);
            if (is_new) target.sought.insert(mutant);
            has_newcomers |= is_new;
        }
        std::erase_if(target.sought, [&](std::size_t one) {
            return target.mutants->fate_of(one) > Fate::survived;
        });
        target.packs = nullptr;
    }
    const std::vector<NewInput> extremes = context_.inputs.extremes();
    if (has_newcomers) {
        explored_.clear();
        last_find_ = walks_[0] + walks_[1];
    }
    extremes_.assign(extremes.begin(), extremes.end());
    was_cut_short_ = true;

    // The largest first: one of them may reach many bounds at once.
    const exec::WorkerPool& pool = context_.grading.pool();
    context_.budget.run_stage("reaching bounds", share / 3, pool, is_widened_.size(),
                              [&](std::size_t group) {
                                  for (const NewInput& input : std::views::reverse(extremes)) {
                                      if (input.group == group) reach_bounds(input, true);
                                  }
                              });
    context_.budget.start_stage("searching for witnesses", share);
    pool.for_each(pool.workers_for(SIZE_MAX), [this](std::size_t) {
        while (take_turn()) {
        }
    });
    return !was_cut_short_;
}

void WitnessSearch::report(Measurement& measurement) const {
    Strength& strength = measurement.strength;
    strength.inputs = ever_explored_.size();
    if (was_cut_short_) {
        strength.not_reached.emplace_back("further inputs: the time ran out");
    } else if (strength.inputs == 0) {
        strength.not_reached.emplace_back("witnesses: no change to a test gave a valid input");
    }
}

}  // namespace judge::verify
