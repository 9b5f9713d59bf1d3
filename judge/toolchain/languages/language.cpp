#include "toolchain/languages/language.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace judge::toolchain {

std::string Language::definition() const {
    Key key;
    key.add(code).add(single_file).add(package_start).add_numbers(classes, compile_only_checks);
    // Only if they are set, so that stored results of the other languages stay valid.
    if (needs_child_processes) key.add("needs_child_processes");
    if (has_own_static_flags) key.add("static_flags").add_all(static_flags);
    for (const Tool& tool : tools) key.add(tool.placeholder).add_all(tool.programs);
    for (const Strings* words : {&extensions, &expose, &entry_points, &package_files, &imports,
                                 &main_guards, &environment, &flags, &jury_flags, &prepare,
                                 &compile, &run_environment, &run, &out_of_memory, &crash_signs})
        key.add_all(*words);
    return key.hex();
}

bool Language::uses(std::string_view placeholder) const {
    const std::string wanted = "{" + std::string(placeholder) + "}";
    for (const Strings* words : {&environment, &flags, &compile, &run_environment, &run}) {
        for (const std::string& word : *words) {
            if (word.find(wanted) != std::string::npos) return true;
        }
    }
    return false;
}

bool Language::has_checks() const {
    if (!debug_flags.empty() && !uses("flags")) return false;
    if (!debug_arguments.empty() && !uses("debug_arguments")) return false;
    return !debug_flags.empty() || !debug_arguments.empty() || !debug_environment.empty();
}

std::vector<Tool> Language::needed_tools() const {
    std::vector<Tool> needed = tools;
    for (const Strings* command : {&compile, &run, &prepare, &precompile}) {
        if (command->empty() || command->front().find('{') != std::string::npos) continue;
        const std::string& word = command->front();
        const bool is_relative_path = word.find('/') != std::string::npos && word.front() != '/';
        const auto is_word = [&word](const Tool& tool) { return tool.placeholder == word; };
        if (!is_relative_path && std::none_of(needed.begin(), needed.end(), is_word)) {
            needed.push_back({word, {word}});
        }
    }
    return needed;
}

}  // namespace judge::toolchain
