// A named pipe between two programs, which open it themselves and choose its direction. We hold
// both of its ends. So no `open` waits for the other side, no writer dies of SIGPIPE, and the
// reader sees the end of its input only once we allow it.
#pragma once

#include "base/files.hpp"

namespace judge::exec {

/// For one thread.
class Fifo {
public:
    /// Makes it. Whoever owns the folder removes it.
    explicit Fifo(fs::path path);
    Fifo(const Fifo&) = delete;
    Fifo& operator=(const Fifo&) = delete;
    ~Fifo();

    const fs::path& path() const { return path_; }
    /// Ours. It never waits.
    int read_end() const { return read_end_.get(); }
    int write_end() const { return write_end_.get(); }

    /// Whether someone who had it open for writing has closed it. After `release`, we have.
    bool closed_by_a_writer();
    bool closed_by_anyone();
    /// Readable when that may have changed for some Fifo of this thread.
    static int events_fd();

    /// Closes our write end, so that the reader sees the end once no other writer is left.
    void release() { write_end_.close(); }
    bool is_released() const { return !write_end_; }
    /// After `release`, a reader that opens it late waits for a writer. This ends that wait.
    void admit_reader() const;

    /// Writes as much as fits, and says how much. Only before `release`.
    std::size_t fill(std::string_view bytes) const;
    std::size_t unread_bytes() const;
    /// Whether a writer would have to wait. It is opened and closed to find out.
    bool is_full() const;
    /// Takes some unread bytes without waiting.
    std::string read_some() const;
    /// Drops those, and says how many.
    std::size_t discard() const { return read_some().size(); }
    /// Whether some writer has it open. If none has, `read_end` is always readable.
    bool has_writer() const;

private:
    fs::path path_;
    Fd read_end_;
    Fd write_end_;
    int watch_ = -1;
};

}  // namespace judge::exec
