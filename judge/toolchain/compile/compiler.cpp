#include "toolchain/compile/compiler.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "sandbox/client/mounts.hpp"
#include "sandbox/paths.hpp"
#include "toolchain/compile/includes.hpp"
#include "toolchain/compile/optimistic.hpp"
#include "toolchain/compile/placeholders.hpp"
#include "toolchain/compile/prepared.hpp"
#include "toolchain/compile/scripts.hpp"

namespace judge::toolchain {
namespace {

// Kept with a program, so that a cached build shows the same warnings as the first.
constexpr const char* diagnostics_file = ".diagnostics";

/// Everything that a build is made from.
struct Job {
    const Source& source;
    const Language& language;
    const Installation& installation;
    const BuildOptions& options;
    Layout layout;

    Strings static_flags() const {
        if (options.role != exec::Role::submission || options.debug || !language.uses("sources"))
            return {};
        // Another toolchain, such as conda's, brings a static C library that is not the host's.
        return is_within(installation.first_tool, "/usr") ? language.static_flags : Strings();
    }
};

std::vector<SourceFile> files_to_stage(const Job& job) {
    std::vector<SourceFile> files = job.layout.files;
    if (!job.language.uses("library")) return files;
    for (const SourceFile& header : job.options.library) {
        files.push_back({std::string(library_folder) + "/" + header.name, header.contents});
    }
    return files;
}

std::string cache_key(const Job& job, const exec::Program& compiler,
                      const std::vector<SourceFile>& files) {
    const Limits& limits = job.options.limits;
    Key key;
    key.add(job.installation.identity).add_all(compiler.command).add_all(compiler.environment);
    key.add_all(job.language.prepare).add_all(job.static_flags());
    key.add(seconds_text(limits.compile_time)).add(size_text(limits.compile_memory_bytes));
    for (const SourceFile& file : files) key.add(file.name).add(file.contents.view());
    return key.hex();
}

Compilation compile(const Job& job, const Placeholders& values, exec::Program compiler,
                    const std::vector<SourceFile>& files, const cache::Cache& cache,
                    exec::Runner& runner) {
    cache::Entry prepared;
    if (!job.language.prepare.empty()) {
        prepared = prepared_folder(job.language, job.installation, compiler.mounts, cache, runner);
        compiler.folder = prepared.path;
    }
    log::debug("compiling " + job.source.name + ": " + join(compiler.command, " "));
    const Clock::time_point started = Clock::now();
    Compilation compilation = compile_optimistically(
        {job.language, job.installation, values, compiler, job.layout.files},
        {files, job.options.limits, job.options.role, job.static_flags()}, cache, runner);
    compilation.result.time = since(started);
    return compilation;
}

// Without namespaces, the program's folder and every scratch folder are in the cache.
FileNames file_names_of(const Job& job, const cache::Cache& cache) {
    return {job.layout.names, {sandbox::mount_points, (cache.root() / "").native()}};
}

void set_variables(const Strings& settings, Strings& environment) {
    for (const std::string& setting : settings) {
        const std::string start = setting.substr(0, setting.find('=') + 1);
        std::erase_if(environment, [&](const std::string& old) { return old.starts_with(start); });
        environment.push_back(setting);
    }
}

// A flag is not repeated, so that as a rule all programs share one precompiled header.
void add_jury_flags(const Job& job, Placeholders& values) {
    for (const std::string& flag : job.language.jury_flags) {
        if (job.options.role != exec::Role::submission && !has(job.language.flags, flag))
            values["flags"].push_back(flag);
    }
}

// The program's memory limit enters only here, so that one build serves every limit.
exec::Program runnable(const Job& job, const cache::Entry& entry, sandbox::Mounts mounts,
                       const cache::Cache& cache) {
    const Language& language = job.language;
    Placeholders values =
        placeholders_for(language, job.installation, job.layout, job.options.memory_bytes,
                         job.options.limits.stack_bytes);
    add_jury_flags(job, values);
    if (job.options.debug) values["debug_arguments"] = fill_in(language.debug_arguments, values);
    exec::Program program = program_for(language.run, language, job.installation, values);
    set_variables(fill_in(language.run_environment, values), program.environment);
    if (job.options.debug)
        set_variables(fill_in(language.debug_environment, values), program.environment);
    program.names = file_names_of(job, cache);
    program.folder = entry.path;
    program.mounts = std::move(mounts);
    program.role = job.options.role;
    return program;
}

sandbox::Mounts mounts_for(const Job& job) {
    return sandbox::make_mounts(job.installation.paths_to_show(job.options.hidden),
                                job.options.hidden);
}

Placeholders placeholders_for_compiling(const Job& job) {
    Placeholders values = placeholders_for(job.language, job.installation, job.layout,
                                           job.options.limits.compile_memory_bytes);
    if (job.options.debug) append(values["flags"], fill_in(job.language.debug_flags, values));
    add_jury_flags(job, values);
    append(values["flags"], flags_for(job.language, job.options.flags));
    if (job.options.role == exec::Role::submission) {
        // Not among the flags, since each set of flags has its own precompiled header.
        append(values["sources"], header_folder_options(job.language, job.layout.files));
    }
    return values;
}

// Polygon and many old judges supply it themselves, so their problems come without it.
void name_missing_testlib(Build& build) {
    const std::string& output = build.result.output;
    if (output.find("testlib.h: No such file") == std::string::npos &&
        output.find("'testlib.h' file not found") == std::string::npos)
        return;
    build.failure =
        "needs testlib.h. Put a copy beside it, in ~/.config/judge/include, or in a folder that "
        "you name with --include";
}

Build carry_out(const Job& job, const cache::Cache& cache, exec::Runner& runner) {
    const Placeholders values = placeholders_for_compiling(job);
    exec::Program compiler =
        program_for(job.language.compile, job.language, job.installation, values);
    compiler.mounts = mounts_for(job);
    const std::vector<SourceFile> files = files_to_stage(job);

    Build build{.language = &job.language,
                .result = {.ok = true, .cached = true},
                .has_companions = job.layout.files.size() > 1,
                .entry_point = job.layout.chosen_entry};
    const auto fill = [&](int folder) {
        if (compiler.command.empty()) {
            for (const SourceFile& file : files) {
                write_file_at(folder, file.name, file.contents.view(), true);
            }
            build.result.cached = false;
            return true;
        }
        Compilation compilation = compile(job, values, compiler, files, cache, runner);
        build.result = std::move(compilation.result);
        build.failure = std::move(compilation.failure);
        if (!build.result.ok && job.options.role == exec::Role::tool) name_missing_testlib(build);
        if (!build.result.ok) return false;
        keep_files(compilation, folder, job.options.dotted_files);
        write_file_at(folder, diagnostics_file, build.result.output);
        return true;
    };
    // An unconfined compiler could have read anything, so its programs are kept apart.
    const bool confined = runner.isolation().confinement != sandbox::Confinement::none;
    const std::string key = cache_key(job, compiler, files) + (confined ? "" : "-unconfined");
    const auto entry = cache.find_or_make("program", key, fill);
    if (entry && build.result.cached)
        build.result.output = try_read_at(entry->hold->get(), diagnostics_file).value_or("");
    // Only now, since one cached build serves sources of any name. Long names lengthen the text.
    const std::size_t most_bytes = build.result.output.size() + 16 * kib;
    build.result.output =
        shorten(file_names_of(job, cache).restore(build.result.output), most_bytes);
    if (!entry) return build;

    build.entry = *entry;
    build.program = runnable(job, *entry, std::move(compiler.mounts), cache);
    return build;
}

// The files as they are, in a folder that is not kept.
Build stage(const Job& job, const cache::Cache& cache) {
    Build build{.language = &job.language, .result = {.ok = true}};
    build.entry = cache.make_transient([&job](int folder) {
        for (const SourceFile& file : job.layout.files)
            write_file_at(folder, file.name, file.contents.view(), true);
    });
    build.program = runnable(job, build.entry, mounts_for(job), cache);
    return build;
}

}  // namespace

Strings flags_for(const Language& language, const CompilerFlags& flags) {
    const auto found =
        flags.find(flags.contains(language.code) ? language.code : language.variant_of);
    return found == flags.end() ? Strings() : found->second;
}

std::string Build::identity() const {
    Key key;
    key.add(entry.path.filename().native()).add_all(program.command).add_all(program.environment);
    key.add(program.names.identity()).add_numbers(language->traces);
    return key.add_all(language->out_of_memory).add_all(language->crash_signs).hex();
}

std::string Compiler::identity_of(const Language& language) {
    return language.definition() + installation_of(language).identity;
}

const Installation& Compiler::installation_of(const Language& language) {
    const std::lock_guard lock(mutex_);
    if (!installations_.contains(language.code)) {
        installations_.emplace(language.code, find_installation(language));
    }
    return installations_.at(language.code);
}

Build Compiler::build(const Source& source, const BuildOptions& options) {
    if (options.role == exec::Role::tool && has_scripts(source)) {
        return build_with_scripts(source, options);
    }
    const Language& language = languages_.language_of(source, options.role, options.substitutes);
    Build build = try_build(source, language, options);
    // Before the source is blamed, the toolchain must show that it can compile a sound one.
    if (!build.result.ok && !language.example.empty()) build_example(language, options);
    return build;
}

std::optional<Build> Compiler::stage_unchecked(const Source& source, const BuildOptions& options) {
    const Language& language = languages_.language_of(source, options.role, options.substitutes);
    if (!language.compile_only_checks && !language.compile.empty()) return std::nullopt;
    const Job job{
        source, language, installation_of(language), options,
        lay_out(source, language, languages_, options.included, options.role, options.grader)};
    // A module may never be imported, and an interpreter may stop reading at a zero byte.
    const std::vector<SourceFile>& files = job.layout.files;
    if (files.size() != 1 || language.uses("library") ||
        files.front().contents.view().find('\0') != std::string_view::npos)
        return std::nullopt;
    return stage(job, cache_);
}

Build Compiler::build_example(const Language& language, const BuildOptions& options) {
    const Source example{.name = "a sound " + language.name + " program" +
                                 (options.debug ? " with run-time checks" : ""),
                         .files = {{"example", Bytes(language.example)}}};
    const BuildOptions usual{.role = options.role,
                             .limits = {.stack_bytes = options.limits.stack_bytes},
                             .memory_bytes = options.memory_bytes,
                             .hidden = options.hidden,
                             .debug = options.debug};
    Build build = try_build(example, language, usual);
    if (build.result.ok) return build;
    throw JudgeError(
        for_anyone("this host's toolchain is broken: " + example.name + " " + build.failure) +
        for_jury(":\n" + build.result.output));
}

Build Compiler::build_interpreted(const Bytes& script, const Language& language,
                                  const BuildOptions& options) {
    Installation all = installation_of(language);
    for (const std::string code : {"python3", "java"}) {
        try {
            all.add(installation_of(languages_.find(code)), code);
        } catch (const LanguageError& error) {
            log::debug(error.what());
        }
    }
    const Source source{.name = language.single_file, .files = {{language.single_file, script}}};
    return carry_out({source, language, all, options, {.files = source.files}}, cache_, runner_);
}

Build Compiler::try_build(const Source& source, const Language& language,
                          const BuildOptions& options) {
    return carry_out(
        {source, language, installation_of(language), options,
         lay_out(source, language, languages_, options.included, options.role, options.grader)},
        cache_, runner_);
}

Installation Compiler::tools_for_scripts(const Source& source, Language& language,
                                         const BuildOptions& options) {
    Installation all;
    for (const std::string& code : languages_.codes()) {
        const Language& offered = languages_.find(code);
        if (!scripts_may_use(offered, source)) continue;
        try {
            const Installation& found = installation_of(offered);
            all.add(found, code);
            const std::uint64_t memory_bytes = options.limits.compile_memory_bytes;
            for (const std::string& setting :
                 fill_in(offered.environment, placeholders_for(offered, found, {}, memory_bytes))) {
                if (!has(language.environment, setting)) language.environment.push_back(setting);
            }
        } catch (const LanguageError& error) {
            log::debug(error.what());  // A script that does need it will fail, and say so.
        }
    }
    return all;
}

Build Compiler::build_laid_out(Layout layout, Language& language, const BuildOptions& options) {
    const Source source{.name = layout.entry, .files = layout.files};
    Installation installation = language.tools.empty()
                                    ? tools_for_scripts(source, language, options)
                                    : installation_of(languages_.find(language.code));
    installation.add(find_installation({.expose = language.expose}), "");
    const Job job{source, language, installation, options, std::move(layout)};
    return language.compile.empty() ? stage(job, cache_) : carry_out(job, cache_, runner_);
}

Build Compiler::build_with_scripts(const Source& source, const BuildOptions& options) {
    Language language = scripts_language();
    const Installation all = tools_for_scripts(source, language, options);
    Build build =
        carry_out({source, language, all, options, {.files = source.files}}, cache_, runner_);
    build.language = &scripts_language();
    build.failure = replace_all(build.failure, "does not compile", "does not build");
    build.failure = replace_all(build.failure, "the compiler", "its script");
    if (!build.result.ok) return build;
    build.program.command = run_script_command(build.entry.hold->get());
    // A lone `build` has left a `run` beside itself.
    build.has_companions = build.has_companions || source.files.front().name == "build";
    return build;
}

}  // namespace judge::toolchain
