// Lets one thread stop the programs that another is waiting for.
#pragma once

#include "base/fd.hpp"

namespace judge::exec {

/// Safe across threads.
class Cancellation {
public:
    Cancellation();
    /// One that nobody can request.
    static const Cancellation& never();

    /// Readable from `request` until `reset`.
    int fd() const { return event_.get(); }
    bool is_requested() const;
    void request();
    void reset();

private:
    explicit Cancellation(Fd event) : event_(std::move(event)) {}

    Fd event_;
};

}  // namespace judge::exec
