// A pipe from one program to another. We keep a copy of each end, to measure it and to decide when
// the reader sees the end of its input.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "base/fd.hpp"

namespace judge::exec {

class ProgramPipe {
public:
    /// A pipe cannot say how much has passed through it. A counted one is therefore two pipes with
    /// a thread between them, which slows every exchange.
    enum class Kind { direct, counted };

    /// Is shown all that is written, before the reader can have it. Called on the pipe's thread.
    using Listener = std::function<void(std::string_view)>;

    /// A pipe with a listener is counted, whatever its `kind`.
    explicit ProgramPipe(Kind kind = Kind::direct, Listener listener = {});
    ProgramPipe(const ProgramPipe&) = delete;
    ProgramPipe& operator=(const ProgramPipe&) = delete;
    ~ProgramPipe();

    int write_end() const { return first().write_end.get(); }
    /// Negative once `discard` has met the end.
    int read_end() const { return last_.read_end.get(); }
    void close_write_end();

    std::size_t unread_bytes() const;
    /// What the reader has taken. Never too high, and 0 unless the pipe is counted.
    std::uint64_t read_bytes() const;
    /// Whether a writer would have to wait.
    bool is_full() const;
    /// Whether every writer has closed it.
    bool is_closed() const;
    /// Drops some unread bytes without waiting, and says how many. Only once the reader has ended.
    std::size_t discard();

private:
    const Pipe& first() const { return relay_.joinable() ? before_relay_ : last_; }
    void relay();
    void show_next();
    void show_the_rest();

    Pipe last_;
    Pipe before_relay_;
    /// Closed to end the relay.
    Pipe stop_;
    Listener listener_;
    /// Takes a copy of what waits to be relayed, which so stays where `unread_bytes` sees it.
    Pipe copy_;
    /// How much of what waits the listener has been shown.
    std::size_t shown_bytes_ = 0;
    std::atomic<std::uint64_t> relayed_bytes_ = 0;
    std::thread relay_;
};

}  // namespace judge::exec
