// Work that a compiler would repeat for every source, such as Go's standard library, done once.
#pragma once

#include "cache/cache.hpp"
#include "exec/runner.hpp"
#include "toolchain/languages/installation.hpp"

namespace judge::toolchain {

/// What the language's `prepare` command leaves. It sees no source, so its failure is a JudgeError.
cache::Entry prepared_folder(const Language& language, const Installation& installation,
                             const sandbox::Mounts& mounts, const cache::Cache& cache,
                             exec::Runner& runner);

}  // namespace judge::toolchain
