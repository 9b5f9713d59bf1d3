// The submission is the outputs themselves, for any of the tests.
#pragma once

#include "base/units.hpp"
#include "model/tasks/batch.hpp"

namespace judge {

struct OutputOnlyTask {
    static constexpr TaskTraits traits{.name = "output-only",
                                       .judged_by = "the checker",
                                       .has_model_outputs = true,
                                       .takes_answers = true};
    /// For the jury's programs, where the task states no limit.
    static constexpr Duration usual_time_limit = std::chrono::seconds(60);

    /// How those of the jury's solvers that are programs are run.
    BatchTask as_batch;

    Strings settings() const { return {"output-only", as_batch.input_file, as_batch.output_file}; }
    static std::span<Source> programs() { return {}; }
};

}  // namespace judge
