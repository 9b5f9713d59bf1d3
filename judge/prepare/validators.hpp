// Builds and runs a problem's input validators.
#pragma once

#include "check/checker.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::prepare {

/// A validator that cannot be run, and why.
struct UnusableValidator {
    fs::path path;
    std::string reason;
    /// This host lacks its language or interpreter. Otherwise it is itself at fault.
    bool host_lacks_it = false;
};

struct Rejection {
    /// The validator's name.
    std::string validator;
    /// How it ended, and what it said.
    std::string message;
    /// It passed one of its limits, so the input may yet be valid.
    bool gave_up = false;
};

/// Such as "the validator strict ended with exit code 43: ...".
std::string describe(const Rejection& rejection);

/// What a test's settings give to all validators, and then to this one by name.
Strings stated_arguments(const InputValidator& validator, const Test& test);

class Validators {
public:
    /// The problem must have been read whole, and must outlive this.
    Validators(const Problem& problem, grade::Context& context);

    const std::vector<UnusableValidator>& unusable() const { return unusable_; }
    bool empty() const { return built_.empty(); }
    /// Changes when any usable validator does.
    std::string identity() const;

    /// The first objection to the input, under the test's settings. Safe across threads.
    std::optional<Rejection> validate(const Test& test, const check::Case& data) const;

private:
    struct Built {
        const InputValidator& validator;
        grade::Runnable runnable;
    };

    const Problem& problem_;
    exec::Runner& runner_;
    std::vector<Built> built_;
    std::vector<UnusableValidator> unusable_;
};

}  // namespace judge::prepare
