// A problem on its way to being prepared. This is the one class that can make a PreparedProblem,
// and only this layer uses it.
#pragma once

#include "grade/prepared_problem.hpp"

namespace judge::prepare {

class Draft {
public:
    explicit Draft(Problem read) : problem(std::move(read)) {}
    /// To make another from it. They share their built programs and their files' pins.
    explicit Draft(const grade::PreparedProblem& prepared);

    grade::Prepared finish() &&;

    static std::shared_ptr<const grade::PinnedFiles> new_pins();

    Problem problem;
    std::shared_ptr<const grade::JuryPrograms> programs = std::make_shared<grade::JuryPrograms>();
    std::shared_ptr<const grade::PinnedFiles> files = new_pins();
    std::vector<grade::Fault> faults;
};

}  // namespace judge::prepare
