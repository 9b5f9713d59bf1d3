// Finds which of the validators' bounds each group's tests reach, and inputs for the others.
#pragma once

#include "verify/strength/context.hpp"
#include "verify/strength/measurement.hpp"

namespace judge::verify {

/// Adds what one more input reaches to what the earlier ones do.
void merge_bounds(const std::vector<Bound>& more, std::vector<Bound>& bounds);

class BoundsCheck {
public:
    explicit BoundsCheck(StrengthContext& context);

    void prepare(Preparations& work);
    /// Goes on from where it was stopped. True once every test has been measured.
    bool measure();

    /// These are safe across threads, once `measure` has returned.
    /// The purposes that this input would serve: the bounds that it reaches, and no test does.
    Strings purposes_of(const NewInput& input);
    /// Whether it would serve one that no input has been accepted for.
    bool is_wanted(const NewInput& input);
    void accept(const Strings& purposes);

    void report(Measurement& measurement);

private:
    struct Progress {
        std::vector<Bound> bounds;
        std::set<std::size_t> tests_left;
        /// A validator gave up on one of the tests.
        bool is_unknown = false;
        /// Purposes, of the bounds that no test reaches.
        std::set<std::string> unreached;
        /// Those of them that no new input reaches either.
        std::set<std::string> open;
    };

    const prepare::Validators& validators();
    std::optional<std::vector<Bound>> bounds_of(const Test& test);
    void report_group(std::size_t group, Measurement& measurement) const;

    StrengthContext& context_;
    Lazy<prepare::Validators> validators_;
    std::mutex mutex_;
    std::vector<Progress> groups_;
};

}  // namespace judge::verify
