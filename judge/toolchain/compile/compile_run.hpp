// One run of a compiler in the sandbox.
#pragma once

#include "model/source.hpp"
#include "model/verdict.hpp"
#include "sandbox/client/sandbox.hpp"

namespace judge::toolchain {

struct Compilation {
    CompileResult result;
    /// Empty on success.
    std::string failure;
    /// What the compiler left. Valid until the sandbox is used again.
    int scratch = -1;
};

Compilation run_compiler(const sandbox::Program& compiler, const std::vector<SourceFile>& files,
                         const Limits& limits, sandbox::Sandbox& box);

/// Copies what a compiler left into a folder of the cache.
void keep_files(int scratch, int folder);

}  // namespace judge::toolchain
