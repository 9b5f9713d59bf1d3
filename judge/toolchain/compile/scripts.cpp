#include "toolchain/compile/scripts.hpp"

#include <algorithm>

#include "base/fd.hpp"

namespace judge::toolchain {
namespace {

// The shell itself runs a `build` that has no #! line. Links are not kept, so one called `run`
// gives way to a copy.
constexpr const char* build_script = R"(
if [ -f build ]; then ./build || exit; fi
if [ ! -f run ]; then echo "The build script left no file called 'run'." >&2; exit 1; fi
if [ -L run ]; then cat run > .run && mv -f .run run; fi
)";

bool names_tool(std::string_view text, std::string_view word) {
    const auto is_letter_at = [text](std::size_t index) {
        return index < text.size() && is_letter(text[index]);
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos;
         at = text.find(word, at + 1)) {
        if ((at == 0 || !is_letter_at(at - 1)) && !is_letter_at(at + word.size())) return true;
    }
    return false;
}

}  // namespace

bool has_scripts(const Source& source) {
    return std::any_of(source.files.begin(), source.files.end(), [](const SourceFile& file) {
        return file.name == "build" || file.name == "run";
    });
}

const Language& scripts_language() {
    static const Language language{.code = "scripts",
                                   .name = "build and run scripts",
                                   .environment = {"CPATH={scratch}/{library}"},
                                   .compile = {"/bin/sh", "-c", build_script}};
    return language;
}

bool scripts_may_use(const Language& language, const Source& source) {
    if (has({"c", "cpp", "python3"}, language.code)) return true;
    for (const SourceFile& file : source.files) {
        if (!has({"build", "compile", "run", "makefile"},
                 to_lower(fs::path(file.name).filename().native())))
            continue;
        for (const Tool& tool : language.needed_tools()) {
            for (const std::string& program : tool.programs) {
                const bool is_ever_present =
                    has({"/bin/sh", "bash", "cc", "gcc", "clang"}, program);
                if (!is_ever_present && names_tool(file.contents.view(), program)) return true;
            }
        }
    }
    return false;
}

Strings run_script_command(int folder) {
    const std::string start = read_range(open_at(folder, "run", O_RDONLY).get(), 0, 4);
    if (start.starts_with("#!") || start == "\177ELF") return {"{folder}/run"};
    return {"/bin/sh", "{folder}/run"};
}

}  // namespace judge::toolchain
