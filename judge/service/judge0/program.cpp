#include "service/judge0/program.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/shell.hpp"
#include "service/judge0/attributes.hpp"

namespace judge::service::judge0 {
namespace {

// judge0_languages.yaml has it too.
constexpr const char* empty_folder_mark = ".empty-folder";
const std::string work_dir = std::string(exec::work_dir_name) + "/";
constexpr const char* open_quote_message = "a quote is not closed in ";

const LanguageRow& row_of(const JsonValue& attributes) {
    const LanguageRow* row = find_row(std::llround(attributes["language_id"].amount()));
    if (row == nullptr) throw JudgeError("this worker does not know the language's id");
    return *row;
}

bool is_script(const std::string& path) {
    const std::string name = to_lower(fs::path(path).filename().native());
    return has({"compile", "run", "makefile", "cmakelists.txt"}, name) || name.ends_with(".sh");
}

std::vector<SourceFile> files_of(const LanguageRow& row, const std::string& source,
                                 const JsonValue& attributes) {
    std::vector<SourceFile> files;
    if (const JsonValue zip = attributes["additional_files"])
        files = unzip_additional_files(from_base64(zip.text()));
    if (!row.is_multi_file()) files.insert(files.begin(), {row.file, Bytes(source)});
    // As with `unzip -n`, what would overwrite a file, or lie below one, is passed over.
    std::set<fs::path> names;
    for (const SourceFile& file : files) names.insert(file.name);
    std::set<std::string> seen;
    std::erase_if(files, [&](const SourceFile& file) {
        for (fs::path above = fs::path(file.name).parent_path(); !above.empty();
             above = above.parent_path()) {
            if (names.contains(above)) return true;
        }
        return !seen.insert(file.name).second;
    });
    for (SourceFile& file : files) {
        if (file.name.ends_with('/')) file.name += empty_folder_mark;
        if (row.is_multi_file() && is_script(file.name))
            file.contents = Bytes(with_toolchains_on_path(file.contents.view()));
    }
    return files;
}

// `path` is below the scratch folder.
void add_file(const std::string& path, const Bytes& contents, exec::Command& command) {
    if (fs::path(path).filename() == empty_folder_mark) {
        Strings parts = split(path, '/');
        for (std::size_t count = 1; count < parts.size(); ++count)
            command.scratch_folders.push_back(
                join({parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count)}, "/"));
    } else {
        command.scratch_files.emplace(path, contents);
    }
}

void fail_as_the_shell_would(int exit_code, const std::string& message, exec::Command& command) {
    command.program.command = {"/bin/sh", "-c",
                               "echo \"$0\" >&2; exit " + std::to_string(exit_code), message};
}

}  // namespace

std::optional<Strings> words_of(std::string line, const std::vector<SourceFile>& files) {
    std::erase_if(line, [](char byte) {
        return std::string_view("$&;<>|`").find(byte) != std::string_view::npos;
    });
    const auto given = split_command(line);
    if (!given) return std::nullopt;
    const Strings unquoted = split_words(line);
    Strings words;
    for (const std::string& word : *given) {
        Strings fitting;
        for (const SourceFile& file : files) {
            if (has(unquoted, word) &&
                ::fnmatch(word.c_str(), file.name.c_str(), FNM_PATHNAME | FNM_PERIOD) == 0)
                fitting.push_back(file.name);
        }
        std::ranges::sort(fitting);
        append(words, fitting.empty() ? Strings{word} : fitting);
    }
    return words;
}

std::string with_toolchains_on_path(std::string_view script) {
    std::string text(script);
    for (const std::string& folder : split_words(
             "bash-5.0 fpc-3.0.4 gcc-7.4.0 gcc-8.3.0 gcc-9.2.0 ghc-8.8.1 go-1.13.5 kotlin-1.3.70 "
             "mono-6.6.0.161 node-12.14.0 ocaml-4.09.0 openjdk13 php-7.4.1 python-2.7.17 "
             "python-3.8.1 ruby-2.7.0 rust-1.40.0"))
        text = replace_all(text, "/usr/local/" + folder + "/bin/", "");
    for (const auto& [path, name] :
         {std::pair("/usr/local/lua-5.3.5/lua53", "lua5.4"),
          std::pair("/usr/local/lua-5.3.5/luac53", "luac5.4"), std::pair("/usr/bin/clang-7", "gcc"),
          std::pair("/usr/bin/clang++-7", "g++"), std::pair("/usr/local/bin/cmake", "cmake")})
        text = replace_all(text, path, name);
    return text;
}

Program::Program(const std::string& source, const JsonValue& attributes,
                 const std::vector<fs::path>& hidden, grade::Context& context)
    : row_(row_of(attributes)), files_(files_of(row_, source, attributes)) {
    const auto options = words_of(attributes["compiler_options"].text(), files_);
    if (!options) {
        build_.result.output = std::string(open_quote_message) + "compiler_options\n";
        return;
    }
    toolchain::Compiler& compiler = context.compiler();
    language_ = language_for(row_, compiler.languages(), *options,
                             std::ranges::count(files_, "compile", &SourceFile::name) > 0);
    // Judge0's runtimes keep their own small stacks, so that an endless recursion is an exception.
    const std::uint64_t stack_bytes = attributes["stack_limit"].count() * kib;
    constexpr std::uint64_t runtimes_stack_bytes = 4 * mib;
    toolchain::BuildOptions settings{
        .role = exec::Role::submission,
        .limits = {.stack_bytes = stack_bytes == 0 ? runtimes_stack_bytes
                                                   : std::min(stack_bytes, runtimes_stack_bytes)},
        .memory_bytes = attributes["memory_limit"].count() * kib,
        .hidden = hidden,
        .dotted_files =
            row_.is_multi_file() ? sandbox::Dotted::included : sandbox::Dotted::passed_over};
    settings.hidden.push_back(context.cache().root());
    toolchain::Layout layout{.files = files_, .sources = {row_.file}, .entry = row_.file};
    if (row_.is_multi_file()) {
        // Its scripts share one folder, and a build may write that folder's path into a program.
        for (SourceFile& file : layout.files) file.name = work_dir + file.name;
    }
    build_ = compiler.build_laid_out(std::move(layout), language_, settings);
}

std::string Program::compiler_output() const {
    if (build_.failure.find("time limit") != std::string::npos)
        return "Compilation time limit exceeded.";
    const bool passed_a_limit = !build_.failure.empty() && build_.failure != "does not compile";
    return build_.result.output + (passed_a_limit ? "The program " + build_.failure + ".\n" : "");
}

// As in Judge0, the program lies in its working folder, and may change what is there.
exec::Command Program::command(const std::string& arguments) const {
    exec::Command command{
        .program = build_.program, .work_dir = exec::WorkDirFiles(), .keep_scratch = true};
    command.program.folder.clear();
    const std::string folder =
        std::string(sandbox::scratch_placeholder) + "/" + exec::work_dir_name;
    for (Strings* words : {&command.program.command, &command.program.environment}) {
        for (std::string& word : *words)
            word = replace_all(word, sandbox::folder_placeholder, folder);
    }
    for (const auto& [name, contents] :
         sandbox::read_left_files(build_.entry.hold->get(), sandbox::Dotted::included)) {
        // The cache's own files have such names.
        if (!name.starts_with('.'))
            add_file(row_.is_multi_file() ? name : work_dir + name, contents, command);
    }
    if (row_.is_multi_file()) return command;
    for (const SourceFile& file : files_) {
        const std::string path = work_dir + file.name;
        if (path.find("/.") != std::string::npos) add_file(path, file.contents, command);
    }

    const std::string program = replace_all(command.program.command.front(), folder, ".");
    const auto words = words_of(arguments, files_);
    if (!words) {
        fail_as_the_shell_would(2, std::string(open_quote_message) + "command_line_arguments",
                                command);
    } else if (program.starts_with("./") &&
               !command.scratch_files.contains(work_dir + program.substr(2))) {
        fail_as_the_shell_would(127, program + ": No such file or directory", command);
    } else {
        command.arguments = *words;
    }
    return command;
}

}  // namespace judge::service::judge0
