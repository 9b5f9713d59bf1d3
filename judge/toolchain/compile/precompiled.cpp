#include "toolchain/compile/precompiled.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "toolchain/compile/compile_run.hpp"

namespace judge::toolchain {
namespace {

// Nothing if the job has no use for what would be made.
std::optional<SourceFile> text_to_precompile(const CompileJob& job) {
    const Language& language = job.language;
    const std::string& header = language.common_header;
    if (language.precompile.empty()) return std::nullopt;
    if (!language.precompile_source.empty() && !language.single_file.empty() &&
        language.uses("precompiled"))
        return SourceFile{language.single_file, Bytes(language.precompile_source)};
    const auto names_header = [&header](const SourceFile& file) {
        return file.contents.view().find(header) != std::string_view::npos;
    };
    if (header.empty() || std::ranges::none_of(job.files, names_header)) return std::nullopt;
    // Where the compiler cannot use the precompiled form, this text leads it to the real one.
    return SourceFile{header, Bytes("#include_next <" + header + ">\n")};
}

}  // namespace

std::optional<cache::Entry> precompiled_folder(const CompileJob& job, const cache::Cache& cache,
                                               exec::Runner& runner) {
    const auto text = text_to_precompile(job);
    if (!text) return {};

    // With an option for the linker, g++ would go on to link the header, and fail.
    Placeholders values = job.values;
    std::erase_if(values["flags"], [](const std::string& flag) {
        return flag.starts_with("-Wl,") || flag.starts_with("-l");
    });
    const exec::Program precompiler = job.with(job.language.precompile, values);
    const std::string key = Key()
                                .add(job.installation.identity)
                                .add_all(precompiler.command)
                                .add_all(precompiler.environment)
                                .add(text->contents.view())
                                .hex();
    if (!cache.find("precompiled-wanted", key)) {
        cache.find_or_make("precompiled-wanted", key, [](int /*folder*/) { return true; });
        return {};
    }
    auto entry = cache.find_or_make("precompiled", key, [&](int folder) {
        const std::string& header = job.language.common_header;
        log::info("precompiling " + (header.empty() ? job.language.name + "'s compiler" : header));
        const Compilation made =
            run_compiler(precompiler, {*text}, Limits(), exec::Role::tool, runner);
        // A failure is kept too, as an empty folder, so that it is not repeated for every source.
        if (made.result.ok) keep_files(made, folder);
        return true;
    });
    return fs::exists(entry->path / text->name) ? entry : std::nullopt;
}

}  // namespace judge::toolchain
