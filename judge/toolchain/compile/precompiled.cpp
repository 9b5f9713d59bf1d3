#include "toolchain/compile/precompiled.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "toolchain/compile/compile_run.hpp"

namespace judge::toolchain {

std::optional<cache::Entry> precompiled_header(const HeaderJob& job, const cache::Cache& cache,
                                               exec::Runner& runner) {
    const std::string& header = job.language.common_header;
    const auto names_header = [&header](const SourceFile& file) {
        return file.contents.view().find(header) != std::string_view::npos;
    };
    if (header.empty() || std::none_of(job.files.begin(), job.files.end(), names_header)) return {};

    // With an option for the linker, g++ would go on to link the header, and fail.
    Placeholders values = job.values;
    std::erase_if(values["flags"], [](const std::string& flag) {
        return flag.starts_with("-Wl,") || flag.starts_with("-l");
    });
    exec::Program precompiler = job.compiler;
    precompiler.command = job.installation.resolve(fill_in(job.language.precompile, values));
    const std::string key = Key()
                                .add(job.installation.identity)
                                .add_all(precompiler.command)
                                .add_all(precompiler.environment)
                                .hex();
    if (!cache.find("header-wanted", key)) {
        cache.find_or_make("header-wanted", key, [](int /*folder*/) { return true; });
        return {};
    }
    return cache.find_or_make("header", key, [&](int folder) {
        log::info("precompiling " + header);
        // Where the compiler cannot use the precompiled form, this text leads it to the real one.
        const SourceFile stand_in{header, Bytes("#include_next <" + header + ">\n")};
        const Compilation made =
            run_compiler(precompiler, {stand_in}, Limits(), exec::Role::tool, runner);
        // A failure is kept too, as an empty folder, so that it is not repeated for every source.
        if (made.result.ok) keep_files(made, folder);
        return true;
    });
}

exec::Program using_header(const HeaderJob& job, const cache::Entry& header) {
    Placeholders values = job.values;
    values["precompiled"] = {"-isystem", std::string(sandbox::folder_placeholder)};
    exec::Program compiler = job.compiler;
    compiler.folder = header.path;
    compiler.command = job.installation.resolve(fill_in(job.language.compile, values));
    return compiler;
}

}  // namespace judge::toolchain
