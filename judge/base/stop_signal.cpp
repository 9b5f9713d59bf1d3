#include "base/stop_signal.hpp"

#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge {
namespace {

// Global, because a signal handler can reach nothing else.
std::atomic<int> stop_fd = -1;

void on_stop_signal(int /*number*/) {
    const int pending_error = errno;
    request_stop();
    errno = pending_error;
}

}  // namespace

void defer_interrupts() {
    stop_fd = checked(::eventfd(0, EFD_CLOEXEC), "make an event descriptor");
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        ::sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;
        action.sa_handler = on_stop_signal;
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        ::sigaction(number, &action, nullptr);
    }
    throw_if_interrupted();
}

void request_stop() {
    ::eventfd_write(stop_fd, 1);
}

bool stop_requested(Duration patience) {
    return wait_readable(std::array{stop_fd.load()}, patience).has_value();
}

}  // namespace judge
