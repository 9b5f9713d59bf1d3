#include "prepare/draft.hpp"

#include "package/stand_ins.hpp"

namespace judge::prepare {

Draft::Draft(const grade::PreparedProblem& prepared)
    : problem(prepared),
      programs(prepared.programs_),
      files(prepared.files_),
      faults(prepared.faults_) {}

grade::Prepared Draft::finish() && {
    return grade::Prepared(new grade::PreparedProblem(std::move(problem), std::move(programs),
                                                      std::move(files), std::move(faults)));
}

std::shared_ptr<const grade::PinnedFiles> Draft::new_pins() {
    return std::make_shared<grade::PinnedFiles>(package::refuse_stand_in);
}

}  // namespace judge::prepare
