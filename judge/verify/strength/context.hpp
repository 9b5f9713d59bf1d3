// What the stages of a measurement share.
#pragma once

#include "verify/strength/budget.hpp"
#include "verify/strength/input_maker.hpp"
#include "verify/strength/trials.hpp"

namespace judge::verify {

struct StrengthContext {
    const grade::PreparedProblem& problem;
    /// Its programs are ended when the time is up, which throws exec::OutOfTime.
    grade::Context& grading;
    Budget& budget;
    const Trials& trials;
    InputMaker& inputs;
    /// The first makes the answers of new tests.
    const std::vector<AcceptedSolver>& solvers;
    /// It is the one that `judge run --input` takes, unless it is told another.
    bool is_usual_reference;
    /// The indices of the tests, without those that are links to others.
    std::vector<std::size_t> tests;

    /// Takes no more than a small part of the time.
    NewInput shrunk(const NewInput& input, const std::function<bool(const NewInput&)>& still_fails,
                    std::size_t most_tries = 300) const;
    /// What `judge run --input` needs, to grade a copy of this source against our answers.
    Strings run_options_for(const Source& source) const;
};

/// Work that the first stage does side by side, so that no core waits for one compiler.
using Preparations = std::vector<std::function<void()>>;

/// A value that is made when it is first wanted, by one thread while the others wait.
template <typename Value>
class Lazy {
public:
    const Value& get(const auto& make) {
        const std::lock_guard lock(mutex_);
        return value_ ? *value_ : value_.emplace(make());
    }

private:
    std::mutex mutex_;
    std::optional<Value> value_;
};

}  // namespace judge::verify
