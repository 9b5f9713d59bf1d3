#include "authoring/export/testlib.hpp"

#include "authoring/export/headers.hpp"
#include "authoring/export/portable.hpp"
#include "authoring/export/scripts.hpp"
#include "base/error.hpp"
#include "toolchain/compile/layout.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::authoring {
namespace {

constexpr const char* output_validator_script =
#include "output_validator.sh.inc"
    ;
constexpr const char* input_validator_script =
#include "input_validator.sh.inc"
    ;

// The format promises `build` and `run` these three languages and no others.
const std::map<std::string, std::string> main_files{
    {"cpp", "main.cpp"}, {"c", "main.c"}, {"python3", "main.py"}};

class Wrapper {
public:
    explicit Wrapper(const Problem& problem) : problem_(problem) {}

    void add(const std::string& role, const Source& program) {
        const toolchain::LanguageTable table;
        const std::string stated =
            program.language.empty() ? table.language_of(program).code : program.language;
        const std::string language = family_of(stated, table);
        const auto found = main_files.find(language);
        if (found == main_files.end()) {
            throw InputError(problem_.id + ": " + program.name,
                             "the format cannot express a testlib " + role + " in this language",
                             "Write it in C++, C or Python 3");
        }
        toolchain::Layout layout{
            {{found->second, program.files.front().contents}}, {found->second}, found->second};
        if (program.files.size() > 1)
            layout = toolchain::lay_out(program, table.find(language), table, {}, exec::Role::tool);
        for (const SourceFile& file : with_headers(layout.files, problem_.library))
            files_.push_back({role + "/" + file.name, file.contents});
        const Commands commands =
            commands_for(stated == "pypy3" ? language : stated, layout.sources, layout.entry);
        files_.push_back({role + "/start", Bytes("#!/bin/sh\nhere=$(dirname \"$0\")\nexec " +
                                                 commands.start + " \"$@\"\n")});
        if (!commands.build.empty()) build_ += "(cd " + role + " && " + commands.build + ")\n";
    }

    std::vector<SourceFile> finish(const char* run_script) const {
        return behind_scripts(files_, "", build_, run_script);
    }

private:
    const Problem& problem_;
    std::vector<SourceFile> files_;
    std::string build_;
};

}  // namespace

std::vector<SourceFile> wrap_output_validator(const Problem& problem) {
    Wrapper wrapper(problem);
    if (const auto* task = std::get_if<InteractiveTask>(&problem.task))
        wrapper.add("interactor", task->interactor);
    if (!problem.checkers.empty()) wrapper.add("checker", problem.checkers.front());
    std::vector<SourceFile> files = wrapper.finish(output_validator_script);
    if (problem.scored) files.push_back({"scored", Bytes("Tells `run` that points matter.\n")});
    return files;
}

std::vector<SourceFile> wrap_input_validator(const Source& validator, const Problem& problem) {
    Wrapper wrapper(problem);
    wrapper.add("validator", validator);
    return wrapper.finish(input_validator_script);
}

}  // namespace judge::authoring
