// Precompiles a language's common header, such as bits/stdc++.h, which is most of the cost of
// compiling a small source. It is made from a text of our own, never from a submission's.
#pragma once

#include "cache/cache.hpp"
#include "exec/runner.hpp"
#include "toolchain/compile/command.hpp"
#include "toolchain/languages/installation.hpp"

namespace judge::toolchain {

/// A compilation that is about to run.
struct HeaderJob {
    const Language& language;
    const Installation& installation;
    const Placeholders& values;
    const exec::Program& compiler;
    const std::vector<SourceFile>& files;
};

/// Nothing if the files do not name the header, or are the first to do so: making it takes longer
/// than one compilation, so it waits for a second.
std::optional<cache::Entry> precompiled_header(const HeaderJob& job, const cache::Cache& cache,
                                               exec::Runner& runner);

/// The job's compiler, with the header first on its include path.
exec::Program using_header(const HeaderJob& job, const cache::Entry& header);

}  // namespace judge::toolchain
