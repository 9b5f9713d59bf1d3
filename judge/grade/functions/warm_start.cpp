#include "grade/functions/warm_start.hpp"

#include <algorithm>
#include <array>

namespace judge::grade {
namespace {

// As does a test that forbids a module, or a source that uses `collections.abc` unimported.
bool may_notice_warm_start(std::string_view code) {
    constexpr std::array signs{".modules",     "meta_path", "sys.path",
                               "addaudithook", ".abc",      "__file__"};
    return std::ranges::any_of(
        signs, [code](const char* sign) { return code.find(sign) != std::string_view::npos; });
}

bool needs_folder_only_for_source(const exec::Program& program) {
    const auto names_folder = [](const std::string& word) {
        return word.find(sandbox::folder_placeholder) != std::string::npos;
    };
    return std::ranges::count_if(program.command, names_folder) == 1 &&
           std::ranges::none_of(program.environment, names_folder);
}

}  // namespace

void allow_warm_start(const TestJob& job, const Bytes& driver, exec::Command& command) {
    exec::Program& program = command.program;
    // Calls need their FIFOs mounted. A larger source may have a module with a preloaded one's
    // name.
    const auto* task = std::get_if<TestCodeTask>(&job.problem.task);
    if (task == nullptr || job.submission.has_companions || !needs_folder_only_for_source(program))
        return;
    std::string& path = program.command.back();
    const auto source =
        job.submission.files.find(path.substr(sandbox::folder_placeholder.size() + 1));
    if (source == job.submission.files.end() || may_notice_warm_start(source->second.view()) ||
        may_notice_warm_start(task->code.view()))
        return;

    // Mounting each submission's folder would end the fork server.
    const std::string copy = "judge_source/" + source->first;
    command.scratch_files[copy] = source->second;
    path = std::string(sandbox::scratch_placeholder) + "/" + copy;
    program.folder.clear();
    program.warm_script = {program.command.size() - 2, driver};
}

}  // namespace judge::grade
