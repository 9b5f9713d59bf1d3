#include "grade/schedule.hpp"

namespace judge::grade {

Schedule::Schedule(std::vector<Worker*> workers, std::vector<std::size_t> duplicates, Job job)
    : workers_(std::move(workers)),
      duplicates_(std::move(duplicates)),
      job_(std::move(job)),
      slots_(duplicates_.size()),
      released_(duplicates_.size()) {
    for (const std::size_t original : duplicates_) ++slots_[original].wanted;
    if (workers_.size() == 1) return;  // A lone worker needs no thread of its own.
    for (Worker* worker : workers_) threads_.emplace_back([this, worker] { work(*worker); });
}

Schedule::~Schedule() {
    drop(0, slots_.size());
    threads_.clear();
    for (Worker* worker : workers_) worker->resume();
}

TestResult Schedule::take(std::size_t test) {
    Slot& slot = slots_[duplicates_[test]];
    if (threads_.empty() && !slot.result) slot.result = job_(duplicates_[test], *workers_.front());

    std::unique_lock lock(mutex_);
    awaited_ = duplicates_[test];
    finished_.wait(lock, [&slot] { return slot.result || slot.error; });
    if (slot.error) std::rethrow_exception(slot.error);
    release(test);
    return slot.wanted == 0 ? std::move(*slot.result) : *slot.result;
}

void Schedule::drop(std::size_t first, std::size_t end) {
    const std::lock_guard lock(mutex_);
    for (std::size_t test = first; test < end; ++test) release(test);
}

void Schedule::release(std::size_t test) {
    if (released_[test]) return;
    released_[test] = true;
    Slot& slot = slots_[duplicates_[test]];
    if (--slot.wanted == 0 && slot.running_on != nullptr) slot.running_on->cancel();
}

void Schedule::work(Worker& worker) {
    std::unique_lock lock(mutex_);
    while (next_ < slots_.size()) {
        const std::size_t test = next_++;
        Slot& slot = slots_[test];
        if (slot.wanted == 0) continue;
        slot.running_on = &worker;
        worker.resume();
        lock.unlock();

        std::optional<TestResult> result;
        std::exception_ptr error;
        try {
            result = job_(test, worker);
        } catch (...) {
            error = std::current_exception();
        }

        lock.lock();
        slot.running_on = nullptr;
        slot.result = std::move(result);
        slot.error = error;
        if (test == awaited_) finished_.notify_one();
    }
}

}  // namespace judge::grade
