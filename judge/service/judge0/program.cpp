#include "service/judge0/program.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/shell.hpp"
#include "service/judge0/attributes.hpp"

namespace judge::service::judge0 {
namespace {

constexpr const char* open_quote_message = "a quote is not closed in ";

const LanguageRow& row_of(const JsonValue& attributes) {
    const LanguageRow* row = find_row(std::llround(attributes["language_id"].amount()));
    if (row == nullptr) throw JudgeError("this worker does not know the language's id");
    return *row;
}

std::vector<SourceFile> files_of(const LanguageRow& row, const std::string& source,
                                 const JsonValue& attributes) {
    std::vector<SourceFile> files;
    if (const JsonValue zip = attributes["additional_files"])
        files = unzip_additional_files(from_base64(zip.text()));
    for (SourceFile& file : files) {
        if (row.is_multi_file() && has({"compile", "run"}, file.name))
            file.contents = Bytes(with_toolchains_on_path(file.contents.view()));
    }
    if (row.is_multi_file()) return files;
    // The zip never overwrites the source.
    std::erase_if(files, [&row](const SourceFile& file) {
        return (file.name + "/").starts_with(row.file + "/");
    });
    files.insert(files.begin(), {row.file, Bytes(source)});
    return files;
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
    toolchain::BuildOptions settings{
        .role = exec::Role::submission,
        .limits = {.stack_bytes = attributes["stack_limit"].count() * kib},
        .memory_bytes = attributes["memory_limit"].count() * kib,
        .hidden = hidden};
    settings.hidden.push_back(context.cache().root());
    build_ = compiler.build_laid_out({.files = files_,
                                      .sources = {row_.file},
                                      .entry = row_.file,
                                      .main_class = row_.main_class},
                                     language_, settings);
    // Before the source is blamed, the toolchain must show that it can compile a sound one.
    if (!is_built() && !language_.example.empty())
        compiler.build_example(compiler.languages().find(row_.language), settings);
}

std::string Program::compiler_output() const {
    if (build_.failure.find("time limit") != std::string::npos)
        return "Compilation time limit exceeded.";
    const bool passed_a_limit = !build_.failure.empty() && build_.failure != "does not compile";
    return build_.result.output + (passed_a_limit ? "The program " + build_.failure + ".\n" : "");
}

exec::Command Program::command(const std::string& arguments) const {
    exec::Command command{
        .program = build_.program, .work_dir = exec::WorkDirFiles(), .keep_scratch = true};
    // A `run` script starts what `compile` has left.
    if (row_.is_multi_file())
        command.work_dir->files = sandbox::read_left_files(build_.entry.hold->get());
    for (const SourceFile& file : files_) command.work_dir->files.emplace(file.name, file.contents);
    if (row_.is_multi_file()) return command;
    if (const auto words = words_of(arguments, files_)) {
        command.arguments = *words;
    } else {
        // Judge0's shell ends so too.
        command.program.command = {"/bin/sh", "-c", "echo \"$0\" >&2; exit 2",
                                   std::string(open_quote_message) + "command_line_arguments"};
    }
    return command;
}

}  // namespace judge::service::judge0
