#include "verify/strength/proofs.hpp"

#include <algorithm>

#include "prepare/reference.hpp"

namespace judge::verify {
namespace {

std::string kill_purpose(const LineChange& change) {
    return "kills " + change.solver + " with " + change.mistake + " on line " +
           std::to_string(change.line) + ": " + change.after;
}

}  // namespace

Answered Proofs::answered(const ValidInput& input) const {
    return context_.trials.answer(context_.solvers.front().program,
                                  context_.inputs.groups()[input.group].test_with(input.text));
}

// Some answer files hold more than an output does, such as an interactor's secret.
std::string Proofs::obstacle() const {
    const grade::PreparedProblem& problem = context_.problem;
    const AcceptedSolver& reference = context_.solvers.front();
    const std::size_t quickest = std::ranges::min(
        context_.tests, {}, [&reference](std::size_t test) { return reference.times[test]; });
    Test test = problem.tests[quickest];
    test.given = {
        problem.files().reading([&](const auto& read) { return read(test.input).detached(); })};
    const Answered answer = context_.trials.answer(reference.program, test);
    if (answer.result.status == Status::ac &&
        context_.trials.grade(reference.program, answer.test, problem.limits.time).status ==
            Status::ac)
        return "";
    return "the output of " + reference.name + " does not serve as the answer of " + test.name;
}

Proofs::Dispute Proofs::dispute_on(const Answered& answer) const {
    if (is_wrong(answer.result)) return {{&context_.solvers.front()}, answer.result};
    Dispute dispute;
    if (answer.result.status != Status::ac) return dispute;
    for (const AcceptedSolver& solver : context_.solvers) {
        const TestResult result =
            context_.trials.grade(solver.program, answer.test, context_.problem.limits.time);
        if (!is_wrong(result)) continue;
        if (dispute.failing.empty()) dispute.result = result;
        dispute.failing.push_back(&solver);
    }
    return dispute;
}

bool Proofs::is_disputed(const AcceptedSolver& solver) {
    const std::lock_guard lock(mutex_);
    return disputed_.contains(&solver);
}

std::optional<Test> Proofs::agreed_test(const ValidInput& input) {
    const Answered answer = answered(input);
    const Dispute dispute = dispute_on(answer);
    if (!dispute.failing.empty()) record_dispute(input, dispute);
    if (answer.result.status != Status::ac || !dispute.failing.empty()) return std::nullopt;
    return answer.test;
}

ValidInput Proofs::shrunk(const ValidInput& input,
                          const std::function<bool(const ValidInput&)>& fails,
                          std::size_t most_tries) const {
    const Budget& budget = context_.budget;
    const Clock::time_point end = Clock::now() + std::min(budget.total() / 20, budget.left() / 4);
    return context_.inputs.shrink(input, fails, most_tries, [end] { return Clock::now() > end; });
}

void Proofs::record_dispute(const ValidInput& input, const Dispute& dispute) {
    const AcceptedSolver& solver = *dispute.failing.front();
    const AcceptedSolver& reference = context_.solvers.front();
    if (const std::lock_guard lock(mutex_); !disputed_.insert(&solver).second) return;
    const auto fails = [&](const ValidInput& smaller) {
        const Answered answer = answered(smaller);
        if (answer.result.status != Status::ac)
            return &solver == &reference && answer.result.status == dispute.result.status;
        return context_.trials.grade(solver.program, answer.test, context_.problem.limits.time)
                   .status == dispute.result.status;
    };
    const ValidInput small = shrunk(input, fails, 300);
    const bool repeats = fails(small) && fails(small);
    const Dispute last = dispute_on(answered(small));
    const std::lock_guard lock(mutex_);
    if (!repeats || last.failing.empty()) return static_cast<void>(disputed_.erase(&solver));
    disputed_.insert(last.failing.begin(), last.failing.end());

    const AcceptedSolver& shown = *last.failing.front();
    Strings others;
    for (const AcceptedSolver* other : last.failing) {
        if (other != &shown) others.push_back(other->name);
    }
    disputes_.push_back(
        {.severity = Severity::error,
         .code = "solvers-disagree",
         .subject = {shown.name, shown.source.path},
         .message = with_remedy(
             "on a valid input, it gets " + describe_result(last.result) +
                 (&shown == &reference ? "" : " against the answer of " + reference.name) +
                 (others.empty() ? "" : ". It also fails " + list_some(others)),
             "Mend the program that is wrong, or tighten a validator if the statement rules this "
             "input out"),
         .input = small.text,
         .source = shown.source,
         .options = options_for({})});
}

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
bool Proofs::confirm(Proof& proof, const ValidInput& input) {
    constexpr int fewest_runs = 3;
    constexpr int most_runs = 12;
    const Answered answer = answered(input);
    if (answer.result.status != Status::ac) return false;
    const Clock::time_point started = Clock::now();
    for (int run = 0;
         run < fewest_runs || (run < most_runs && since(started) < std::chrono::milliseconds(500));
         ++run) {
        const auto result = failure_on(proof, answer.test, true);
        if (!result) return false;
        proof.result = *result;
    }
    if (proof.result.status == Status::tle) proof.result.message = for_anyone("by a wide margin");
    proof.input = input;
    return agreed_test(input).has_value();
}

bool Proofs::prove(SolverMutants& mutants, std::size_t mutant, const ValidInput& input) {
    Proof proof{&mutants, mutant, mutants.build_alone(mutant)};
    if (!proof.program.result.ok) {
        mutants.set_fate(mutant, Fate::invalid);
        return true;
    }
    const auto quick_failure = [&](const ValidInput& tried) {
        const Answered answer = answered(tried);
        return answer.result.status == Status::ac ? failure_on(proof, answer.test, false)
                                                  : std::nullopt;
    };
    const auto first = quick_failure(input);
    if (!first) return false;
    if (!killing_.passes_every_test(mutants, proof.program)) {
        mutants.set_fate(mutant, Fate::killed);
        return true;
    }
    mutants.set_fate(mutant, Fate::survived);

    // One witness for many mutants keeps the tests few.
    std::unique_lock lock(mutex_);
    const std::vector<Proof> earlier = proofs_;
    lock.unlock();
    std::set<const char*> seen;
    const auto serves = [&](const Proof& other) {
        const std::string_view text = other.input.text.view();
        return text.size() <= input.text.view().size() + kib && seen.insert(text.data()).second &&
               quick_failure(other.input) && confirm(proof, other.input);
    };
    if (std::ranges::none_of(earlier, serves)) {
        const auto fails_alike = [&](const ValidInput& smaller) {
            const auto result = quick_failure(smaller);
            return result && result->status == first->status;
        };
        const ValidInput small =
            shrunk(input, fails_alike, first->status == Status::tle ? 20 : 300);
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
    const Bytes answer = answered(proof.input).test.given->answer;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const Test& pattern = groups[index].pattern;
        const bool is_own = index == proof.input.group;
        const bool may_share = context_.problem.scored &&
                               pattern.arguments == own.pattern.arguments &&
                               pattern.checker_arguments == own.pattern.checker_arguments;
        if (is_own || (may_share && context_.inputs.is_valid({index, proof.input.text})))
            propose(groups[index].test_with(proof.input.text, answer), {purpose});
    }
}

void Proofs::propose(const Test& test, const Strings& purposes) {
    const std::lock_guard lock(mutex_);
    const auto same = std::ranges::find_if(tests_, [&test](const ProposedTest& other) {
        return other.beside == test.name && other.input.view() == test.given->input.view();
    });
    append(same != tests_.end()
               ? same->purposes
               : tests_.emplace_back(ProposedTest{test.name, test.given->input, test.given->answer})
                     .purposes,
           purposes);
}

Strings Proofs::options_for(const Source& source) const {
    Strings options{"--solver", fs::absolute(context_.solvers.front().source.path)};
    if (context_.is_usual_reference) options.clear();
    if (!source.language.empty()) append(options, {"--language", source.language});
    if (!source.entry_point.empty()) append(options, {"--entry-point", source.entry_point});
    return options;
}

void Proofs::report(Measurement& measurement) {
    std::ranges::stable_sort(disputes_, {}, [](const Flaw& flaw) { return flaw.subject.name; });
    measurement.flaws.insert(measurement.flaws.end(), disputes_.begin(), disputes_.end());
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
             .options = options_for(source)});
    }
    measurement.tests = tests_;
}

}  // namespace judge::verify
