#include "package/plain/foreign.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/shell.hpp"
#include "package/plain/foreign_settings.hpp"

namespace judge::package {
namespace {

using namespace foreign;

struct Mark {
    const char* judge;
    /// Patterns for a file's name in lower case.
    const char* names;
    /// The file holds one of these words, since unrelated files have such names too. A word that
    /// ends in a colon is a key of the top level.
    const char* words;
    Translator translate;
    /// The file is just a checker, so the user who names a checker has lost nothing.
    bool is_checker = false;
};

// Files of settings come first: Hydro's folders can hold checkers that were named for other judges.
constexpr std::array marks{
    Mark{"DMOJ", "init.yml init.yaml", "test_cases archive checker", translate_dmoj},
    Mark{"UOJ", "problem.conf", "n_tests use_builtin_judger use_builtin_checker input_pre",
         translate_uoj},
    Mark{"Luogu", "config.yml config.yaml", "timeLimit memoryLimit subtaskId isPretest",
         translate_luogu},
    Mark{"Hydro", "config.yaml config.yml",
         "time: memory: checker: checker_type: subtasks: cases: filename: interactor: "
         "user_extra_files: judge_extra_files: interactive communication submit_answer objective",
         translate_hydro},
    Mark{"Luogu", "config.yml", "score", translate_luogu},
    Mark{"Hydro", "problem.yaml", "pid: owner: nSubmit: title:", translate_hydro},
    Mark{"SYZOJ", "data.yml data.yaml", "subtasks inputFile specialJudge", translate_syzoj},
    Mark{"task-maker", "task.toml", "time_limit", translate_task_toml},
    Mark{"HUSTOJ", "input.name output.name interactor interactor.c interactor.cc interactor.cpp",
         "", translate_hustoj},
    Mark{"HUSTOJ, in its FPS format", "*.xml", "<fps", translate_fps},
    Mark{"SYZOJ", "spj_*.*", "", translate_syzoj, true},
    Mark{"HUSTOJ", "[stu]pj [stu]pj.c [stu]pj.cc [stu]pj.cpp", "", translate_hustoj, true},
};

bool is_named_as(const Strings& patterns, const fs::path& file) {
    const std::string name = to_lower(file.filename().native());
    return std::ranges::any_of(patterns, [&name](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
}

bool bears(const Mark& mark, const fs::path& file) {
    const Strings words = split_words(mark.words);
    if (words.empty()) return true;
    const std::string text = "\n" + std::string(read_text(file).view().substr(0, 64 * kib));
    return std::ranges::any_of(words, [&text](const std::string& word) {
        return word.ends_with(':') ? text.find("\n" + word) != text.npos : holds_word(text, word);
    });
}

[[noreturn]] void refuse(const Mark& mark, const fs::path& file) {
    Translation translation{.options = {"--plain"}};
    try {
        mark.translate(file, translation);
    } catch (const InputError&) {
        translation.lost.emplace_back("the settings that cannot be read");
    }
    const Strings& options = translation.options;
    std::string remedy =
        "To grade the tests that it stores as plain pairs, pass: " + shell_command(options);
    if (!has(options, "--time-limit")) remedy += " --time-limit SECONDS";
    if (!has(options, "--memory-limit")) remedy += " --memory-limit MIB";
    if (!translation.lost.empty()) remedy += ". That leaves out: " + join(translation.lost, "; ");
    throw InputError(file.string(),
                     std::string("belongs to a problem for ") + mark.judge +
                         ", whose settings this judge does not read",
                     remedy);
}

}  // namespace

std::optional<std::string> refuse_if_foreign(const fs::path& folder, const Strings& names,
                                             const ReadOptions& options) {
    // Tests are many, and none of them is a mark.
    Strings others = names;
    std::erase_if(others, [](const std::string& name) {
        return name.ends_with(".in") || name.ends_with(".ans") || name.ends_with(".out");
    });
    for (const Mark& mark : marks) {
        if (mark.is_checker && options.has_checker) continue;
        const Strings patterns = split_words(mark.names);
        for (const std::string& name : others) {
            const fs::path file = folder / name;
            if (!is_named_as(patterns, file) || !bears(mark, file)) continue;
            if (!options.plain) refuse(mark, file);
            return file.string() + ": the settings for " + mark.judge +
                   " are ignored, as --plain asks.";
        }
    }
    return std::nullopt;
}

}  // namespace judge::package
