#include "grade/parallel.hpp"

#include <atomic>
#include <thread>

namespace judge::grade {

void run_in_parallel(Context& context, std::size_t count,
                     const std::function<void(std::size_t index, Worker& worker)>& task) {
    std::atomic<std::size_t> next = 0;
    std::once_flag failed;
    std::exception_ptr failure;
    const auto work = [&](Worker* worker) {
        try {
            for (std::size_t index = next++; index < count; index = next++) task(index, *worker);
        } catch (...) {
            next = count;
            std::call_once(failed, [&failure] { failure = std::current_exception(); });
        }
    };
    {
        const std::vector<Worker*> workers = context.workers_for(count);
        std::vector<std::jthread> threads;
        for (std::size_t index = 1; index < workers.size(); ++index)
            threads.emplace_back(work, workers[index]);
        work(workers.front());
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace judge::grade
