// One run of a compiler in the sandbox.
#pragma once

#include "exec/runner.hpp"
#include "model/source.hpp"
#include "model/verdict.hpp"

namespace judge::toolchain {

struct Compilation {
    CompileResult result;
    /// Empty on success.
    std::string failure;
    /// What a compiler that succeeded left.
    std::shared_ptr<const Fd> scratch;
};

/// `role` is that of the program that the files make.
Compilation run_compiler(const exec::Program& compiler, const std::vector<SourceFile>& files,
                         const Limits& limits, exec::Role role, exec::Runner& runner);

/// Copies what a compiler left into a folder of the cache.
void keep_files(const Compilation& compilation, int folder,
                sandbox::Dotted dotted = sandbox::Dotted::passed_over);

}  // namespace judge::toolchain
