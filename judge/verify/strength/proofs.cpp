#include "verify/strength/proofs.hpp"

#include <algorithm>

namespace judge::verify {
namespace {

std::string kill_purpose(const LineChange& change) {
    return "kills " + change.solver + " with " + change.mistake + " on line " +
           std::to_string(change.line) + ": " + change.after;
}

}  // namespace

// A final run is graded in full, and is too slow only if it is so with a margin.
std::optional<TestResult> Proofs::failure_on(const Proof& proof, const Test& test,
                                             bool is_final) const {
    const Trials& trials = context_.trials;
    const Duration limit = context_.problem.limits.time;
    const auto run = is_final ? &Trials::grade : &Trials::screen;
    const TestResult original = (trials.*run)(proof.mutants->solver().program, test, limit);
    if (original.status != Status::ac || 2 * original.time > limit) return std::nullopt;
    const TestResult result = (trials.*run)(
        proof.program, test, is_final ? limit * 3 / 2 : trials.short_limit(original.time));
    return shows_mistake(context_.problem, result, original) ? std::optional(result) : std::nullopt;
}

// Undefined behaviour can fail on some runs and not on others, so a quick failure is repeated
// often.
bool Proofs::confirm(Proof& proof, const NewInput& input) {
    constexpr int fewest_runs = 3;
    constexpr int most_runs = 12;
    const auto agreed = answers_.agreed(input);
    if (!agreed) return false;
    const Clock::time_point started = Clock::now();
    for (int run = 0;
         run < fewest_runs || (run < most_runs && since(started) < std::chrono::milliseconds(500));
         ++run) {
        const auto result = failure_on(proof, agreed->test, true);
        if (!result) return false;
        proof.result = *result;
    }
    if (proof.result.status == Status::tle) proof.result.message = for_anyone("by a wide margin");
    proof.input = input;
    proof.agreed = *agreed;
    // `judge run --input` may take another group's settings, and has to show the failure too.
    const auto other = context_.inputs.other_test_for(input);
    if (!other) return true;
    const Answered answer = context_.trials.answer(context_.solvers.front().program, *other);
    return answer.result.status == Status::ac && failure_on(proof, answer.test, true);
}

bool Proofs::prove(SolverMutants& mutants, std::size_t mutant, const NewInput& input) {
    Proof proof{&mutants, mutant, mutants.build_alone(mutant)};
    if (!proof.program.result.ok) {
        mutants.set_fate(mutant, Fate::invalid);
        return true;
    }
    const auto quick_failure = [&](const NewInput& tried) {
        const Answered answer = answers_.unchecked(tried);
        return answer.result.status == Status::ac ? failure_on(proof, answer.test, false)
                                                  : std::nullopt;
    };
    const auto first = quick_failure(input);
    if (!first) return false;
    if (!testing_.passes_every_test(mutants, proof.program)) {
        mutants.set_fate(mutant, Fate::killed);
        return true;
    }
    mutants.set_fate(mutant, Fate::survived);

    // An earlier witness will do if it could hardly be smaller, or if shrinking would take long.
    std::unique_lock lock(mutex_);
    const std::vector<Proof> earlier = proofs_;
    lock.unlock();
    std::set<const char*> seen;
    const auto serves = [&](const Proof& other) {
        const std::string_view text = other.input.text.view();
        const bool is_worth_sharing =
            text.size() <= 16 ||
            (text.size() > 16 * kib && text.size() <= input.text.view().size());
        return is_worth_sharing && seen.insert(text.data()).second && quick_failure(other.input) &&
               confirm(proof, other.input);
    };
    if (std::ranges::none_of(earlier, serves)) {
        const auto fails_alike = [&](const NewInput& smaller) {
            const auto result = quick_failure(smaller);
            return result && result->status == first->status;
        };
        const NewInput small =
            context_.shrunk(input, fails_alike, first->status == Status::tle ? 20 : 300);
        const bool is_smaller = small.text.view().size() < input.text.view().size();
        if (!confirm(proof, small) && !(is_smaller && confirm(proof, input))) return false;
    }
    propose_witness(proof);
    lock.lock();
    proofs_.push_back(proof);
    mutants.set_fate(mutant, Fate::proven);
    return true;
}

// Every subtask that accepts the witness gets it, or the mutant would keep that subtask's points.
void Proofs::propose_witness(const Proof& proof) {
    const std::vector<InputGroup>& groups = context_.inputs.groups();
    const InputGroup& own = groups[proof.input.group];
    const std::string purpose = kill_purpose(proof.mutants->change_of(proof.mutant));
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const NewInput input{group, proof.input.text};
        if (group == proof.input.group ||
            (context_.problem.scored && are_graded_alike(groups[group].pattern, own.pattern) &&
             context_.inputs.is_valid(input)))
            propose(input, proof.agreed, {purpose});
    }
}

void Proofs::propose(const NewInput& input, const AgreedTest& agreed, Strings purposes) {
    const InputGroup& group = context_.inputs.groups()[input.group];
    const Strings bounds = bounds_.purposes_of(input);
    bounds_.accept(bounds);
    const std::lock_guard lock(mutex_);
    const auto same = std::ranges::find_if(tests_, [&](const ProposedTest& other) {
        return other.beside == group.pattern.name && other.input.view() == input.text.view();
    });
    if (same != tests_.end()) return append(same->purposes, purposes);
    append(purposes, bounds);
    graded_.push_back(group.test_with(input.text, agreed.test.given->answer));
    const bool is_guess = context_.problem.scored && group.is_merged;
    tests_.push_back({group.pattern.name, input.text, agreed.test.given->answer, purposes,
                      agreed.objection, is_guess ? group.name : ""});
}

void Proofs::cross_check() {
    std::vector<std::pair<std::size_t, std::size_t>> jobs;
    for (std::size_t test = 0; test < tests_.size(); ++test) {
        for (std::size_t proof = 0; proof < proofs_.size(); ++proof) {
            if (proofs_[proof].result.status != Status::tle &&
                !cross_checked_.contains({test, proof}))
                jobs.emplace_back(test, proof);
        }
    }
    std::ranges::stable_sort(
        jobs, {}, [this](const auto& job) { return tests_[job.first].input.view().size(); });
    context_.budget.run_stage(
        "choosing tests", 0.5, context_.grading.pool(), jobs.size(), [&](std::size_t job) {
            const auto [test, index] = jobs[job];
            const Proof& proof = proofs_[index];
            const auto kills = [&] {
                const auto result = failure_on(proof, graded_[test], false);
                return result && result->status != Status::tle;
            };
            const bool is_killer = holds_each_time(3, kills);
            const std::string purpose = kill_purpose(proof.mutants->change_of(proof.mutant));
            const std::lock_guard lock(mutex_);
            cross_checked_.insert(jobs[job]);
            if (is_killer && !has(tests_[test].purposes, purpose))
                tests_[test].purposes.push_back(purpose);
        });
}

void Proofs::report(Measurement& measurement) {
    std::ranges::sort(proofs_, {}, [](const Proof& proof) {
        return std::tuple(proof.mutants->solver().name, proof.mutants->change_of(proof.mutant).line,
                          proof.mutant);
    });
    for (const Proof& proof : proofs_) {
        const AcceptedSolver& solver = proof.mutants->solver();
        const LineChange change = proof.mutants->change_of(proof.mutant);
        Source source = solver.source;
        // The package may have chosen a language that this host lacks.
        if (!source.language.empty()) source.language = solver.program.language->code;
        measurement.flaws.push_back(
            {.code = "weak-tests",
             .subject = {solver.name, solver.source.path},
             .message =
                 with_remedy("with " + change.mistake + " on line " + std::to_string(change.line) +
                                 ", it still passes every test. On a valid input it gets " +
                                 describe_result(proof.result),
                             "Add that input, as 'judge harden' does"),
             .input = proof.input.text,
             .source = proof.mutants->source_of({proof.mutant}),
             .change = change,
             .options = context_.run_options_for(source)});
    }
    measurement.tests = tests_;
}

}  // namespace judge::verify
