#include "grade/prepared_problem.hpp"

#include "base/error.hpp"

namespace judge::grade {

Runnable::Runnable(toolchain::Build build) : Build(std::move(build)) {
    if (entry.hold) files = sandbox::read_left_files(entry.hold->get());
}

std::string JuryPrograms::identity() const {
    Key key;
    for (const auto* built : {&checkers, &of_task}) {
        for (const Runnable& program : *built) key.add(program.identity());
    }
    return key.add(scorer ? scorer->identity() : "").hex();
}

PreparedProblem::PreparedProblem(Problem problem, std::shared_ptr<const JuryPrograms> programs,
                                 std::shared_ptr<const PinnedFiles> files,
                                 std::vector<Fault> faults)
    : Problem(std::move(problem)),
      programs_(std::move(programs)),
      files_(std::move(files)),
      faults_(std::move(faults)) {}

void PreparedProblem::require_sound() const {
    if (!faults_.empty()) throw JudgeError(faults_.front().message);
}

}  // namespace judge::grade
