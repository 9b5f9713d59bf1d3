#include "exec/cancellation.hpp"

#include <sys/eventfd.h>

#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::exec {

Cancellation::Cancellation()
    : event_(checked(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "make an event descriptor")) {}

const Cancellation& Cancellation::never() {
    static const Cancellation none{Fd()};
    return none;
}

bool Cancellation::is_requested() const {
    return wait_readable(std::array{fd()}, Duration{}).has_value();
}

void Cancellation::request() {
    ::eventfd_write(fd(), 1);
}

void Cancellation::reset() {
    eventfd_t ignored = 0;
    ::eventfd_read(fd(), &ignored);
}

}  // namespace judge::exec
