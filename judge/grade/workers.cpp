#include "grade/workers.hpp"

#include <sys/eventfd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "sandbox/host/cores.hpp"

namespace judge::grade {

std::shared_lock<std::shared_mutex> RunLock::beside_others() {
    const std::lock_guard turn(queue_);
    return std::shared_lock(road_);
}

std::unique_lock<std::shared_mutex> RunLock::alone() {
    const std::lock_guard turn(queue_);
    return std::unique_lock(road_);
}

Worker::Worker(sandbox::Host& host, RunLock& run_lock)
    : host_(host),
      run_lock_(run_lock),
      cancellation_(checked(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "make an event descriptor")) {
}

sandbox::Sandbox& Worker::usable(std::optional<sandbox::Sandbox>& box) {
    if (!box || !box->usable()) box.emplace(host_);
    return *box;
}

void Worker::hang_up() {
    for (auto* box : {&submission_box_, &jury_box_, &scorer_box_}) {
        if (*box) (*box)->hang_up();
    }
}

bool Worker::is_cancelled() const {
    return wait_readable(std::array{cancel_fd()}, Duration{}).has_value();
}

void Worker::cancel() {
    ::eventfd_write(cancel_fd(), 1);
}

void Worker::resume() {
    eventfd_t ignored = 0;
    ::eventfd_read(cancel_fd(), &ignored);
}

Context::Context(std::optional<std::size_t> worker_count, bool unsafe_no_sandbox)
    : cache_(cache::Cache::from_environment()),
      host_(cache_.temp_folder(), unsafe_no_sandbox),
      worker_count_(worker_count) {
    workers_.emplace_back(host_, run_lock_);
}

Context::~Context() {
    for (Worker& worker : workers_) worker.hang_up();
    for (Worker& worker : own_workers_) worker.hang_up();
}

// Made late, so that a supervisor can be starting while the language table is read.
toolchain::Compiler& Context::compiler() {
    std::call_once(compiler_made_, [this] { compiler_.emplace(cache_); });
    return *compiler_;
}

std::vector<Worker*> Context::workers_for(std::size_t tasks) {
    if (tasks > 1 && !worker_count_) worker_count_ = sandbox::usable_cores();
    const std::size_t count = std::clamp<std::size_t>(tasks, 1, worker_count_.value_or(1));
    while (workers_.size() < count) workers_.emplace_back(host_, run_lock_);
    std::vector<Worker*> chosen;
    chosen.reserve(count);
    for (std::size_t index = 0; index < count; ++index) chosen.push_back(&workers_[index]);
    return chosen;
}

}  // namespace judge::grade
