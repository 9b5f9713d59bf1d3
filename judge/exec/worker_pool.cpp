#include "exec/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "sandbox/host/cores.hpp"

namespace judge::exec {

std::size_t WorkerPool::workers_for(std::size_t tasks) const {
    if (tasks <= 1) return 1;  // Spares a one-test run the reading of the CPU quota.
    if (size_) return std::min(tasks, *size_);
    static const std::size_t cores = sandbox::usable_cores();
    return std::min(tasks, cores);
}

void WorkerPool::for_each(std::size_t count,
                          const std::function<void(std::size_t index)>& task) const {
    std::atomic<std::size_t> next = 0;
    std::once_flag failed;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) task(index);
        } catch (...) {
            next = count;
            std::call_once(failed, [&failure] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> threads(workers_for(count) - 1);
        for (std::jthread& thread : threads) thread = std::jthread(work);
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace judge::exec
