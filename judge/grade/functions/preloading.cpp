#include "grade/functions/preloading.hpp"

#include <algorithm>
#include <array>

#include "grade/tasks/warm_start.hpp"

namespace judge::grade {
namespace {

// As does a test that forbids a module, or a source that uses `collections.abc` unimported.
bool may_notice_warm_start(std::string_view code) {
    constexpr std::array signs{".modules",     "meta_path", "sys.path",
                               "addaudithook", ".abc",      "__file__"};
    return std::ranges::any_of(
        signs, [code](const char* sign) { return code.find(sign) != std::string_view::npos; });
}

}  // namespace

void allow_preloading(const TestJob& job, const Bytes& driver, exec::Command& command) {
    exec::Program& program = command.program;
    // A larger source may have a module with a preloaded one's name.
    const auto* task = std::get_if<TestCodeTask>(&job.problem.task);
    if (task == nullptr || job.submission.has_companions ||
        !objection_to_warm_start(job.submission).empty())
        return;
    std::string& path = program.command.back();
    const auto source =
        job.submission.files.find(path.substr(sandbox::folder_placeholder.size() + 1));
    if (source == job.submission.files.end() || may_notice_warm_start(source->second.view()) ||
        may_notice_warm_start(task->code.view()))
        return;

    // A copy costs less than a mount of each submission's folder.
    const std::string copy = "judge_source/" + source->first;
    command.scratch_files[copy] = source->second;
    path = std::string(sandbox::scratch_placeholder) + "/" + copy;
    program.folder.clear();
    program.warm_script = {program.command.size() - 2, driver};
}

}  // namespace judge::grade
