#include "toolchain/languages/language.hpp"

#include <algorithm>

namespace judge::toolchain {

bool Language::uses(std::string_view placeholder) const {
    const std::string wanted = "{" + std::string(placeholder) + "}";
    for (const Strings* words : {&environment, &flags, &compile, &run_environment, &run}) {
        for (const std::string& word : *words) {
            if (word.find(wanted) != std::string::npos) return true;
        }
    }
    return false;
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
