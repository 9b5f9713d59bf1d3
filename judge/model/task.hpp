// A problem's task type: how a submission is run on a test. Each type has a file in model/tasks
// that describes it, and one in grade/tasks that runs it.
#pragma once

#include <variant>

#include "model/tasks/batch.hpp"
#include "model/tasks/communication.hpp"
#include "model/tasks/functions.hpp"
#include "model/tasks/interactive.hpp"
#include "model/tasks/output_only.hpp"

namespace judge {

using TaskType = std::variant<BatchTask, InteractiveTask, CommunicationTask, OutputOnlyTask,
                              TestCodeTask, CallsTask>;

inline const TaskTraits& traits_of(const TaskType& task) {
    return *std::visit([](const auto& type) { return &type.traits; }, task);
}

/// The type's name and settings, for fingerprints.
inline Strings settings_of(const TaskType& task) {
    return std::visit([](const auto& type) { return type.settings(); }, task);
}

/// The jury's programs that run beside the submission.
inline std::span<Source> programs_of(TaskType& task) {
    return std::visit([](auto& type) { return type.programs(); }, task);
}
inline std::span<const Source> programs_of(const TaskType& task) {
    return std::visit([](const auto& type) { return std::span<const Source>(type.programs()); },
                      task);
}

}  // namespace judge
