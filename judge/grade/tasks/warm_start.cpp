#include "grade/tasks/warm_start.hpp"

#include <algorithm>

#include "grade/functions/building.hpp"

namespace judge::grade {

std::string objection_to_warm_start(const Runnable& submission) {
    if (driver_of(*submission.language) != Driver::python) return "warm starts need Python 3";
    const exec::Program& program = submission.program;
    if (!program.command.back().starts_with(sandbox::folder_placeholder))
        return "its 'run' command in languages.yaml does not end in its script";
    // The interpreter starts before that folder is there.
    const auto names_folder = [](const std::string& word) {
        return word.find(sandbox::folder_placeholder) != std::string::npos;
    };
    const auto is_path_in_scratch = [](const std::string& setting) {
        return setting.starts_with("PYTHON") &&
               setting.find(sandbox::scratch_placeholder) != std::string::npos;
    };
    if (std::ranges::count_if(program.command, names_folder) > 1 ||
        std::ranges::any_of(program.environment, names_folder) ||
        std::ranges::any_of(program.environment, is_path_in_scratch))
        return "languages.yaml gives its interpreter a folder of the program's";
    return "";
}

void warn_of_cold_start(const TestJob& job, const exec::Outcome& outcome, Strings& warnings) {
    const bool is_python = job.submission.language->traces == toolchain::Traces::python ||
                           driver_of(*job.submission.language) == Driver::python;
    if (!job.problem.warm_start || !is_python || outcome.warm_start) return;
    const std::string objection = objection_to_warm_start(job.submission);
    warnings.push_back("started cold, since " +
                       (objection.empty() ? outcome.obstacle_to_warm_start : objection) + ".");
}

}  // namespace judge::grade
