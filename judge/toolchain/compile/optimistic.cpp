#include "toolchain/compile/optimistic.hpp"

#include "base/hash.hpp"
#include "base/log.hpp"
#include "toolchain/compile/link_map.hpp"
#include "toolchain/compile/precompiled.hpp"

namespace judge::toolchain {
namespace {

// In a dynamic program, the rest of a page follows the last global array. In a static one, the
// libraries' variables would, and a row too many in `int g[N][N]` would crash it.
SourceFile padding() {
    return {".padding.s", Bytes(std::string(".bss\n.zero 4096\n"
                                            ".section .note.GNU-stack,\"\",%progbits\n"))};
}

bool may_differ(const Compilation& static_link) {
    const auto map = sandbox::read_left_file(static_link.scratch->get(), link_map_file);
    const std::string objection = map ? objection_to_static_link(map->view()) : "";
    if (!objection.empty()) log::debug("linking dynamically, since " + objection);
    return !objection.empty();
}

// A host may lack the static libraries, and a problem's flags may rule them out. The cache holds
// what became of the language's example, so that not every source is compiled twice.
class StaticLinking {
public:
    StaticLinking(const CompileJob& job, const CompileSettings& settings, const cache::Cache& cache)
        : job_(job), settings_(settings), cache_(cache) {
        Key key;
        key.add(job.installation.identity).add_all(job.values.at("flags"));
        key_ = key.add_all(settings.static_flags).hex();
    }

    // After the sources, since the linker lays out variables in the order of its files.
    void apply_to(Placeholders& values, std::vector<SourceFile>& files) const {
        append(values["sources"], settings_.static_flags);
        files.push_back(padding());
    }

    bool is_worth_trying() const {
        if (settings_.static_flags.empty()) return false;
        const auto tried = cache_.find(kind, key_);
        return !tried || fs::exists(tried->path / "works");
    }

    void try_example(exec::Runner& runner) const try {
        if (job_.language.example.empty() || job_.language.extensions.empty()) return;
        cache_.find_or_make(kind, key_, [&](int folder) {
            const std::string name = "example" + job_.language.extensions.front();
            Placeholders values = job_.values;
            values["sources"] = values["top_sources"] = values["entry"] = {name};
            std::vector<SourceFile> files{{name, Bytes(job_.language.example)}};
            apply_to(values, files);
            const Compilation example = run_compiler(job_.with(job_.language.compile, values),
                                                     files, Limits(), exec::Role::tool, runner);
            if (example.result.ok && !may_differ(example)) write_file_at(folder, "works", "");
            if (!example.result.ok) log::debug("no static linking: " + example.result.output);
            return true;
        });
    } catch (const JudgeError& error) {
        log::debug(error.what());  // The source itself has been compiled.
    }

private:
    static constexpr std::string_view kind = "static-linking";

    const CompileJob& job_;
    const CompileSettings& settings_;
    const cache::Cache& cache_;
    std::string key_;
};

}  // namespace

Compilation compile_optimistically(const CompileJob& job, const CompileSettings& settings,
                                   const cache::Cache& cache, exec::Runner& runner) {
    const auto run = [&](const exec::Program& compiler, const std::vector<SourceFile>& files) {
        return run_compiler(compiler, files, settings.limits, settings.role, runner);
    };
    const StaticLinking static_linking(job, settings, cache);
    const bool is_static = static_linking.is_worth_trying();
    const auto precompiled = precompiled_folder(job, cache, runner);
    if (is_static) log::debug("linking statically, with " + join(settings.static_flags, " "));
    if (is_static || precompiled) {
        Placeholders values = job.values;
        std::vector<SourceFile> files = settings.staged;
        if (is_static) static_linking.apply_to(values, files);
        if (precompiled) values["precompiled"] = job.language.precompiled_flags;
        exec::Program compiler = job.with(job.language.compile, values);
        if (precompiled) compiler.folder = precompiled->path;
        Compilation compilation = run(compiler, files);
        if (compilation.result.ok && !(is_static && may_differ(compilation))) return compilation;
    }
    Compilation compilation = run(job.compiler, settings.staged);
    if (is_static && compilation.result.ok) static_linking.try_example(runner);
    return compilation;
}

}  // namespace judge::toolchain
