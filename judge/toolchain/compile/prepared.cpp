#include "toolchain/compile/prepared.hpp"

#include "base/hash.hpp"
#include "base/log.hpp"
#include "toolchain/compile/compile_run.hpp"
#include "toolchain/compile/placeholders.hpp"

namespace judge::toolchain {

cache::Entry prepared_folder(const Language& language, const Installation& installation,
                             const sandbox::Mounts& mounts, const cache::Cache& cache,
                             exec::Runner& runner) {
    const Limits limits{.compile_time = std::chrono::minutes(5)};
    exec::Program program =
        program_for(language.prepare, language, installation,
                    placeholders_for(language, installation, {}, limits.compile_memory_bytes));
    program.mounts = mounts;
    Key key;
    key.add(installation.identity).add_all(program.command).add_all(program.environment);
    return *cache.find_or_make("prepared", key.hex(), [&](int folder) {
        log::info("preparing " + language.name + " for its first use");
        const Compilation made = run_compiler(program, {}, limits, exec::Role::tool, runner);
        if (!made.result.ok) {
            throw JudgeError("this host's toolchain is broken: the 'prepare' command of " +
                             language.name + " " + made.failure + ":\n" + made.result.output);
        }
        keep_files(made, folder);
        return true;
    });
}

}  // namespace judge::toolchain
