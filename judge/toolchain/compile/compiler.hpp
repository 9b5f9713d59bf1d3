// Turns a Source into a Program, in the sandbox, once for each source, command and compiler.
#pragma once

#include <mutex>

#include "cache/cache.hpp"
#include "exec/runner.hpp"
#include "model/verdict.hpp"
#include "toolchain/compile/layout.hpp"
#include "toolchain/languages/installation.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::toolchain {

struct BuildOptions {
    exec::Role role = exec::Role::tool;
    Limits limits;
    /// What the finished program may use, which some runtimes must be told.
    std::uint64_t memory_bytes = 0;
    /// What neither the compiler nor the program may see.
    std::vector<fs::path> hidden;
    /// Headers to put on the include path.
    std::vector<SourceFile> library;
    /// Laid over the source, by its language.
    IncludedFiles included;
    std::optional<Grader> grader;
    /// After the language's own.
    CompilerFlags flags;
    Substitutes substitutes;
    /// With the language's run-time checks.
    bool debug = false;
    /// Whether those that the compiler leaves are kept. As a rule they are its caches.
    sandbox::Dotted dotted_files = sandbox::Dotted::passed_over;
};

/// Those for the language, or else for the one that it is a variant of.
Strings flags_for(const Language& language, const CompilerFlags& flags);

struct Build {
    /// Never null in what the Compiler gives.
    const Language* language = nullptr;
    CompileResult result;
    /// Why there is no program, as a phrase such as "does not compile".
    std::string failure;
    exec::Program program;
    /// Whether it was built from several files, any of which it may want to read as it runs.
    bool has_companions = false;
    /// Keeps the program's folder in the cache.
    cache::Entry entry;
    /// The file that it starts in, if there were several to choose from.
    std::string entry_point;

    /// Changes when anything does that the program was built from, or is started with.
    std::string identity() const;
};

/// Safe across threads.
class Compiler {
public:
    Compiler(const cache::Cache& cache, exec::Runner& runner,
             const std::optional<fs::path>& user_table)
        : cache_(cache), runner_(runner), languages_(user_table) {}

    const LanguageTable& languages() const { return languages_; }
    /// Throws a LanguageError if the language is not installed.
    const Installation& installation_of(const Language& language);
    /// Changes when its tools or its definition do. Throws likewise.
    std::string identity_of(const Language& language);

    /// A source that does not compile is a result. A compiler that cannot run is a JudgeError.
    Build build(const Source& source, const BuildOptions& options);
    /// The source as it is, if any run that ends properly proves that `build` would succeed.
    std::optional<Build> stage_unchecked(const Source& source, const BuildOptions& options);
    /// The language's example of a sound program. If it does not compile, that is a JudgeError.
    Build build_example(const Language& language, const BuildOptions& options);
    /// One file in a language outside the table, whose interpreter may itself need Python or Java.
    Build build_interpreted(const Bytes& script, const Language& language,
                            const BuildOptions& options);
    /// With the caller's own layout, and its own copy of a row, which must outlive the Build. A row
    /// that has no tools gets those that the files' scripts name. Its `expose` adds to the table's.
    Build build_laid_out(Layout layout, Language& language, const BuildOptions& options);

private:
    /// Also adds their environment to `language`'s.
    Installation tools_for_scripts(const Source& source, Language& language,
                                   const BuildOptions& options);
    Build try_build(const Source& source, const Language& language, const BuildOptions& options);
    Build build_with_scripts(const Source& source, const BuildOptions& options);

    const cache::Cache& cache_;
    exec::Runner& runner_;
    LanguageTable languages_;
    std::mutex mutex_;
    std::map<std::string, Installation> installations_;
};

}  // namespace judge::toolchain
