// Builds and runs a problem's input validators.
#pragma once

#include "base/hash.hpp"
#include "check/checker.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"
#include "prepare/bounds_log.hpp"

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
    std::optional<Crash> crash;
};

/// Such as "the validator strict ended with exit code 43: ...".
std::string describe(const Rejection& rejection);

/// What a test's settings give to all validators, and then to this one by name.
Strings stated_arguments(const InputValidator& validator, const Test& test);

/// Whether the validators are called in the same way for both.
bool are_validated_alike(const Test& left, const Test& right);

/// Adds all of a test's settings that a validator is called with.
void add_validation_settings(const Test& test, Key& key);

class Validators {
public:
    /// The last two leave out the validators that have no run-time checks, or report no bounds.
    enum class Purpose { validating, debugging, logging_bounds };

    /// The problem must have been read whole, and must outlive this. A `runner` takes the place of
    /// the context's, but not for building.
    Validators(const Problem& problem, grade::Context& context,
               Purpose purpose = Purpose::validating, exec::Runner* runner = nullptr);

    const std::vector<UnusableValidator>& unusable() const { return unusable_; }
    bool empty() const { return built_.empty(); }
    /// Changes when any usable validator does.
    std::string identity() const;

    /// The first objection to the input, under the test's settings. Safe across threads.
    std::optional<Rejection> validate(const Test& test, const check::Case& data) const;
    /// What the validators that accept the input have logged. Nothing if one passes a limit. Safe
    /// across threads.
    std::optional<std::vector<Bound>> bounds_of(const Test& test, const check::Case& data) const;

private:
    struct Built {
        const InputValidator& validator;
        grade::Runnable runnable;
        /// After the test's own.
        Strings arguments;
    };

    void build(const InputValidator& validator, Purpose purpose, grade::Context& context);

    const Problem& problem_;
    Limits limits_;
    exec::Runner& runner_;
    std::vector<Built> built_;
    std::vector<UnusableValidator> unusable_;
};

}  // namespace judge::prepare
