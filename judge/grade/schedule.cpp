#include "grade/schedule.hpp"

namespace judge::grade {

Schedule::Schedule(std::size_t workers, std::vector<std::size_t> duplicates, Job job)
    : duplicates_(std::move(duplicates)),
      job_(std::move(job)),
      slots_(duplicates_.size()),
      released_(duplicates_.size()) {
    for (const std::size_t original : duplicates_) ++slots_[original].wanted;
    if (workers == 1) return;  // A lone worker needs no thread of its own.
    cancellations_.resize(workers);
    for (exec::Cancellation& cancellation : cancellations_)
        threads_.emplace_back([this, &cancellation] { work(cancellation); });
}

Schedule::~Schedule() {
    drop(0, slots_.size());
    threads_.clear();
}

TestResult Schedule::take(std::size_t test) {
    Slot& slot = slots_[duplicates_[test]];
    if (threads_.empty() && !slot.result)
        slot.result = job_(duplicates_[test], exec::Cancellation::never());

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
    if (--slot.wanted == 0 && slot.cancellation != nullptr) slot.cancellation->request();
}

void Schedule::work(exec::Cancellation& cancellation) {
    std::unique_lock lock(mutex_);
    while (next_ < slots_.size()) {
        const std::size_t test = next_++;
        Slot& slot = slots_[test];
        if (slot.wanted == 0) continue;
        slot.cancellation = &cancellation;
        cancellation.reset();
        lock.unlock();

        std::optional<TestResult> result;
        std::exception_ptr error;
        try {
            result = job_(test, cancellation);
        } catch (...) {
            error = std::current_exception();
        }

        lock.lock();
        slot.cancellation = nullptr;
        slot.result = std::move(result);
        slot.error = error;
        if (test == awaited_) finished_.notify_one();
    }
}

}  // namespace judge::grade
