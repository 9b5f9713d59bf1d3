// All that a command needs in order to build and run programs.
#pragma once

#include "base/progress.hpp"
#include "cache/cache.hpp"
#include "exec/runner.hpp"
#include "exec/worker_pool.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

/// Safe across threads.
class Context {
public:
    /// `language_table` is the user's own, if there is one.
    Context(const cache::Cache& cache, exec::Runner& runner, std::optional<std::size_t> workers,
            std::optional<fs::path> language_table)
        : cache_(cache),
          runner_(runner),
          pool_(std::make_shared<exec::WorkerPool>(workers)),
          language_table_(std::move(language_table)) {}
    /// The same cache and workers, with every program started by another runner.
    Context(const Context& other, exec::Runner& runner)
        : cache_(other.cache_),
          runner_(runner),
          pool_(other.pool_),
          progress_(other.progress_),
          language_table_(other.language_table_) {}

    const cache::Cache& cache() const { return cache_; }
    exec::Runner& runner() const { return runner_; }
    exec::WorkerPool& pool() { return *pool_; }
    Progress& progress() { return *progress_; }

    /// Made late, so that a sandbox can be starting while the language table is read.
    toolchain::Compiler& compiler() {
        const std::lock_guard lock(mutex_);
        return compiler_ ? *compiler_ : compiler_.emplace(cache_, runner_, language_table_);
    }

private:
    const cache::Cache& cache_;
    exec::Runner& runner_;
    std::shared_ptr<exec::WorkerPool> pool_;
    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    std::optional<fs::path> language_table_;
    std::mutex mutex_;
    std::optional<toolchain::Compiler> compiler_;
};

}  // namespace judge::grade
