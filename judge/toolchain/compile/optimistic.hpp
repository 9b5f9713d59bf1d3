// Compiles first with the options that only save time: precompiled files and static linking. If
// that fails, the plain command decides, so those options never reject a source.
#pragma once

#include "cache/cache.hpp"
#include "toolchain/compile/compile_job.hpp"
#include "toolchain/compile/compile_run.hpp"

namespace judge::toolchain {

struct CompileSettings {
    /// The source's files, and any library's.
    const std::vector<SourceFile>& staged;
    const Limits& limits;
    exec::Role role;
    /// Empty if the program is not to be linked statically.
    Strings static_flags;
};

Compilation compile_optimistically(const CompileJob& job, const CompileSettings& settings,
                                   const cache::Cache& cache, exec::Runner& runner);

}  // namespace judge::toolchain
