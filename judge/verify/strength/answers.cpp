#include "verify/strength/answers.hpp"

#include <algorithm>

namespace judge::verify {

Answered Answers::unchecked(const NewInput& input) const {
    return context_.trials.answer(context_.solvers.front().program,
                                  context_.inputs.groups()[input.group].test_with(input.text));
}

// Some answer files hold more than an output does, such as an interactor's secret.
std::string Answers::obstacle() const {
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

Answers::Dispute Answers::dispute_on(const Answered& answer) const {
    if (is_wrong(answer.result)) return {{&context_.solvers.front()}, answer.result};
    Dispute dispute;
    if (answer.result.status != Status::ac) return dispute;
    for (const AcceptedSolver& solver : context_.solvers) {
        const TestResult result =
            context_.trials.grade(solver.program, answer.test, context_.problem.limits.time);
        if (result.status != Status::ac)
            dispute.objection = solver.name + " gets " + name_of(result.status) + " on such a test";
        if (!is_wrong(result)) continue;
        if (dispute.failing.empty()) dispute.result = result;
        dispute.failing.push_back(&solver);
    }
    return dispute;
}

bool Answers::is_disputed(const AcceptedSolver& solver) {
    const std::lock_guard lock(mutex_);
    return disputed_.contains(&solver);
}

std::optional<AgreedTest> Answers::agreed(const NewInput& input) {
    const Answered answer = unchecked(input);
    const Dispute dispute = dispute_on(answer);
    if (!dispute.failing.empty()) record_dispute(input, dispute);
    if (answer.result.status != Status::ac || !dispute.failing.empty() ||
        !is_well_defined(input, answer.test))
        return std::nullopt;
    return AgreedTest{answer.test, dispute.objection};
}

void Answers::record_dispute(const NewInput& input, const Dispute& dispute) {
    const AcceptedSolver& solver = *dispute.failing.front();
    const AcceptedSolver& reference = context_.solvers.front();
    if (const std::lock_guard lock(mutex_); !disputed_.insert(&solver).second) return;
    const auto fails = [&](const NewInput& smaller) {
        const Answered answer = unchecked(smaller);
        if (answer.result.status != Status::ac)
            return &solver == &reference && answer.result.status == dispute.result.status;
        return context_.trials.grade(solver.program, answer.test, context_.problem.limits.time)
                   .status == dispute.result.status;
    };
    const NewInput small = context_.shrunk(input, fails);
    const bool repeats = holds_each_time(2, [&] { return fails(small); });
    const Dispute last = dispute_on(unchecked(small));
    const std::lock_guard lock(mutex_);
    if (!repeats || last.failing.empty()) return static_cast<void>(disputed_.erase(&solver));
    disputed_.insert(last.failing.begin(), last.failing.end());

    const AcceptedSolver& shown = *last.failing.front();
    Strings others;
    for (const AcceptedSolver* other : last.failing) {
        if (other != &shown) others.push_back(other->name);
    }
    // A checker that fails has most likely been shown something better than the answer.
    const bool is_outvoted =
        last.result.status == Status::je || 2 * last.failing.size() > context_.solvers.size();
    const AcceptedSolver& suspect = is_outvoted ? reference : shown;
    disputes_.push_back(
        {.severity = Severity::error,
         .code = "solvers-disagree",
         .subject = {suspect.name, suspect.source.path},
         .message = with_remedy(
             "on a valid input, " + shown.name + " gets " + describe_result(last.result) +
                 (&shown == &reference ? "" : " against the answer of " + reference.name) +
                 (others.empty() ? "" : ". It also fails " + list_some(others)),
             "Mend whichever program is wrong, or tighten a validator if the statement rules this "
             "input out"),
         .input = small.text,
         .source = shown.source,
         .options = context_.run_options_for({})});
}

// Solvers that overflow alike would agree on a wrong answer, so one of them must pass its checks.
// One that fails them on the problem's own tests has its finding already, and tells nothing more.
bool Answers::is_well_defined(const NewInput& input, const Test& test) {
    bool is_in_doubt = false;
    for (const AcceptedSolver& solver : context_.solvers) {
        if (checks_.has_failed_a_test(solver)) continue;
        const auto how = checks_.failure_on(solver, test);
        if (!how) return true;
        record_undefined(input, solver, *how);
        is_in_doubt = true;
    }
    return !is_in_doubt;
}

void Answers::record_undefined(const NewInput& input, const AcceptedSolver& solver,
                               std::string how) {
    if (const std::lock_guard lock(mutex_); !undefined_.try_emplace(&solver).second) return;
    const auto fails = [&](const NewInput& smaller) {
        const Answered answer = unchecked(smaller);
        const auto failure = answer.result.status == Status::ac
                                 ? checks_.failure_on(solver, answer.test)
                                 : std::nullopt;
        how = failure.value_or(how);
        return failure.has_value();
    };
    const NewInput small = context_.shrunk(input, fails);
    Flaw flaw = undefined_behaviour({solver.name, solver.source.path}, "on a valid input, " + how);
    flaw.input = small.text;
    flaw.source = solver.source;
    flaw.options = context_.run_options_for({});
    flaw.options.emplace_back("--debug");
    const std::lock_guard lock(mutex_);
    undefined_[&solver] = std::move(flaw);
}

void Answers::report(Measurement& measurement) {
    std::vector<Flaw> flaws = disputes_;
    for (const auto& [solver, flaw] : undefined_) {
        if (flaw && !checks_.has_failed_a_test(*solver)) flaws.push_back(*flaw);
    }
    std::ranges::stable_sort(flaws, {}, [](const Flaw& flaw) { return flaw.subject.name; });
    measurement.flaws.insert(measurement.flaws.end(), flaws.begin(), flaws.end());
}

}  // namespace judge::verify
