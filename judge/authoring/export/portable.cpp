#include "authoring/export/portable.hpp"

#include <algorithm>

#include "authoring/export/headers.hpp"
#include "authoring/export/scan.hpp"
#include "authoring/export/scripts.hpp"
#include "package/names.hpp"
#include "toolchain/compile/layout.hpp"
#include "toolchain/compile/scripts.hpp"

namespace judge::authoring {
namespace {

using Files = std::vector<SourceFile>;

constexpr const char* shebang = "#!/bin/sh\n";
// The start of a script that may then leave the folder which its first three arguments start from.
constexpr const char* absolute_paths_script =
#include "absolute_paths.sh.inc"
    ;

struct Shape {
    /// A variant goes by the language that it is a variant of. Empty if it cannot be built here.
    std::string language;
    Strings sources;
    std::string entry;
    /// The file that starts a Python package, which is ours.
    Files added;
};

Shape shape_of(const Job& job, const Source& program, const IncludedFiles& included = {}) try {
    const toolchain::Language& language = job.languages.language_of(program);
    toolchain::Layout layout = toolchain::lay_out(program, language, job.languages, included);
    std::erase_if(layout.files, [&layout](const SourceFile& file) {
        return file.name != layout.entry || has(layout.sources, file.name);
    });
    return {family_of(language.code, job.languages), std::move(layout.sources),
            std::move(layout.entry), std::move(layout.files)};
} catch (const toolchain::LanguageError&) {
    return {};  // `judge verify` says why.
}

// Both tools start in a file called main, and else in the first by name, even `__init__.py`.
bool tools_start_elsewhere(Shape shape) {
    if (shape.entry.empty()) return false;
    std::ranges::sort(shape.sources);
    const auto main = std::ranges::find_if(shape.sources, [](const fs::path& name) {
        return to_lower(name.stem().native()) == "main";
    });
    return (main != shape.sources.end() ? *main : shape.sources.front()) != shape.entry;
}

void note_what_is_left(const Job& job, const std::string& name, const Files& files,
                       const Shape& shape) {
    if (!job.legacy() && has_subfolder(files))
        job.contents.note(name + ": BAPCtools cannot build it, as it has a subfolder.");
    if (!tools_start_elsewhere(shape)) return;
    job.contents.note(name + ": other tools may not start it in " + shape.entry +
                      ". Call that file main, and no other.");
}

bool has_odd_paths(const Files& files) {
    return !std::ranges::all_of(files, package::is_allowed_name, &SourceFile::name);
}

bool is_script(const SourceFile& file) {
    return has({"build", "run"}, file.name) && !file.contents.view().starts_with("\177ELF");
}

// Both tools execute the scripts directly, and problemtools knows them only by `build`.
Files with_complete_scripts(Files files) {
    for (SourceFile& file : files) {
        if (is_script(file) && !file.contents.view().starts_with("#!"))
            file.contents = Bytes(shebang + std::string(file.contents.view()));
    }
    if (std::ranges::find(files, "build", &SourceFile::name) == files.end())
        files.push_back({"build", Bytes(shebang)});
    return files;
}

// The scripts are spelt out in the new `build`, where this judge looks for the tools they need.
Commands take_scripts(Files& files) {
    std::string build;
    for (const SourceFile& file : files) {
        if (!is_script(file)) continue;
        std::string text(file.contents.view());
        if (!text.ends_with('\n')) text += '\n';
        std::string end = "END_OF_SCRIPT";
        while (text.find(end) != std::string::npos) end += '_';
        build += join({"cat >" + file.name + " <<'" + end + "'", text + end, ""}, "\n");
    }
    std::erase_if(files, is_script);
    return {build +
                "chmod +x build\nif [ -f run ]; then chmod +x run; fi\n./build\n"
                "if [ -L run ]; then cat run >.run && mv -f .run run; fi\nchmod +x run",
            "\"$here/run\""};
}

// `data_file` is one that the program expects in its working folder, where neither tool puts it.
Files wrapped(const Files& files, const Commands& commands, const std::string& data_file,
              Duty duty) {
    const bool takes_paths = !data_file.empty() && duty == Duty::output_validator;
    std::string run = takes_paths ? absolute_paths_script : shebang;
    run += "here=$(cd \"$(dirname \"$0\")\" && pwd)/program\n";
    if (!data_file.empty()) run += "[ -e " + shell_word(data_file) + " ] || cd \"$here\" || exit\n";
    run += "exec " + commands.start + " \"$@\"\n";
    return behind_scripts(files, "program/",
                          commands.build.empty() ? "" : "cd program\n" + commands.build + "\n",
                          run);
}

}  // namespace

std::string family_of(const std::string& code, const toolchain::LanguageTable& languages) {
    if (!has(languages.codes(), code)) return code;
    const std::string& base = languages.find(code).variant_of;
    return base.empty() ? code : base;
}

Files portable_files(const Job& job, const Source& program, Duty duty) {
    Files files = with_headers(program.files, job.problem.library);
    const bool works_elsewhere =
        duty == Duty::output_validator && job.problem.work_dir.shown_to_checker;
    const std::string data_file = works_elsewhere ? "" : data_file_of(program);
    const bool needs_folder = has_odd_paths(files) || !data_file.empty();
    if (toolchain::has_scripts(program)) {
        files = with_complete_scripts(std::move(files));
        if (!needs_folder) return files;
        const Commands commands = take_scripts(files);
        return wrapped(files, commands, data_file, duty);
    }
    Shape shape = shape_of(job, program);
    if (!has({"cpp", "c", "python3"}, shape.language)) {
        note_what_is_left(job, program.name, files, shape);
        return files;
    }
    files.insert(files.end(), shape.added.begin(), shape.added.end());
    const bool is_lone = program.files.size() == 1;
    if (is_lone) files.front().name = package::allowed_name(files.front().name);
    if (is_lone) shape = {shape.language, {files.front().name}, files.front().name};
    // BAPCtools objects to that header unless a script builds, and neither tool defines that macro.
    const bool needs_commands =
        shape.language == "python3"
            ? shape.sources.size() > 1
            : Source{.files = files}.mentions({"bits/stdc++.h", "ONLINE_JUDGE"});
    if (!needs_commands && (is_lone || !needs_folder)) return files;
    return wrapped(files, commands_for(shape.language, shape.sources, shape.entry), data_file,
                   duty);
}

Files portable_solver_files(const Job& job, const Source& solver, const std::string& name) {
    Files files = solver.files;
    if (solver.mentions({"def ONLINE_JUDGE", "defined(ONLINE_JUDGE", "defined ONLINE_JUDGE"}))
        job.contents.note(name + ": tests ONLINE_JUDGE, which other tools may not define.");
    if (files.size() == 1) return files;
    Shape shape = shape_of(job, solver, job.problem.included);
    const bool can_add_main = shape.language == "python3" &&
                              package::is_allowed_name(shape.entry) &&
                              !has(shape.sources, "main.py");
    if (can_add_main && tools_start_elsewhere(shape)) {
        files.insert(files.end(), shape.added.begin(), shape.added.end());
        files.push_back(
            {"main.py",
             Bytes("# For tools that start a program in main.py.\n"
                   "__file__ = __file__[: -len(\"main.py\")] + \"" +
                   shape.entry +
                   "\"\nexec(compile(open(__file__, \"rb\").read(), __file__, \"exec\"))\n")});
        shape.sources.push_back(shape.entry = "main.py");
    }
    note_what_is_left(job, name, files, shape);
    return files;
}

}  // namespace judge::authoring
