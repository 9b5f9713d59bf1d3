#include "package/tps/reader.hpp"

#include <algorithm>

#include "package/tps/exported.hpp"
#include "package/tps/working.hpp"

namespace judge::package {

bool is_tps_task(const fs::path& folder) {
    const Tree tree({"/"});
    const auto file = tree.find(folder, "problem.json");
    if (!file || !fs::is_regular_file(*file)) return false;
    const Bytes text = read_text(*file);
    return tree.find(folder, "subtasks.json") ||
           std::ranges::any_of(
               split_words(
                   "has_grader has_checker task_type Batch Communication OutputOnly TwoSteps"),
               [&text](const std::string& word) {
                   return holds_word(text.view().substr(0, 64 * kib), word);
               });
}

Problem read_tps_task(const ProblemFolder& folder, const ReadOptions& options) {
    const TaskFolder task(folder);
    const Yaml settings = load_json(task.require("problem.json"));
    return (settings["task_type"] ? read_exported_layout : read_working_layout)(task, settings,
                                                                                options.reading);
}

}  // namespace judge::package
