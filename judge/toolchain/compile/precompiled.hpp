// Precompiles what is most of the cost of compiling a small source: a common header such as
// bits/stdc++.h, or javac's own classes. It is made from a text of our own, never a submission's.
#pragma once

#include "cache/cache.hpp"
#include "exec/runner.hpp"
#include "toolchain/compile/compile_job.hpp"

namespace judge::toolchain {

/// Nothing if the files would not gain by it, or are the first that would: making it takes longer
/// than one compilation, so it waits for a second.
std::optional<cache::Entry> precompiled_folder(const CompileJob& job, const cache::Cache& cache,
                                               exec::Runner& runner);

}  // namespace judge::toolchain
