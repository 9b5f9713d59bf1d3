#include "exec/fifo.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <map>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::exec {
namespace {

/// One for each thread, since a user may have few inotify instances, and closing one is slow.
struct CloseWatcher {
    Fd events;
    /// The events so far, by watch descriptor.
    std::map<int, std::uint32_t> closed;

    void read_events() {
        // A watch on a file gives no names, so all events have one size.
        std::array<inotify_event, 64> block;
        for (ssize_t bytes = 0; (bytes = ::read(events.get(), block.data(), sizeof block)) > 0;) {
            const std::size_t count = static_cast<std::size_t>(bytes) / sizeof(inotify_event);
            for (std::size_t index = 0; index < count; ++index) {
                const auto watch = closed.find(block.at(index).wd);
                if (watch != closed.end()) watch->second |= block.at(index).mask;
            }
        }
    }
};

CloseWatcher& close_watcher() {
    thread_local CloseWatcher watcher;
    return watcher;
}

int watch_for_closing(const fs::path& path) {
    CloseWatcher& watcher = close_watcher();
    if (!watcher.events) watcher.events = Fd(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
    const int watch =
        watcher.events ? ::inotify_add_watch(watcher.events.get(), path.c_str(), IN_CLOSE) : -1;
    if (watch < 0) {
        throw JudgeError(for_anyone("cannot watch a FIFO: " + errno_text() +
                                    "; raise the limits in /proc/sys/fs/inotify"));
    }
    watcher.closed[watch] = 0;
    return watch;
}

short poll_now(int fd, short events) {
    pollfd state{fd, events, 0};
    checked(TEMP_FAILURE_RETRY(::poll(&state, 1, 0)), "poll a FIFO");
    return state.revents;
}

}  // namespace

Fifo::Fifo(fs::path path) : path_(std::move(path)) {
    checked(::mkfifo(path_.c_str(), 0600), "make the FIFO", path_.native());
    read_end_ = open_path(path_, O_RDONLY | O_NONBLOCK);
    write_end_ = open_path(path_, O_WRONLY | O_NONBLOCK);
    // A sandbox that root starts runs its programs as another user.
    checked(::fchmod(read_end(), 0666), "share the FIFO", path_.native());
    watch_ = watch_for_closing(path_);
}

Fifo::~Fifo() {
    ::inotify_rm_watch(events_fd(), watch_);
    close_watcher().closed.erase(watch_);
}

bool Fifo::closed_by_a_writer() {
    close_watcher().read_events();
    return (close_watcher().closed.at(watch_) & IN_CLOSE_WRITE) != 0;
}

bool Fifo::closed_by_anyone() {
    close_watcher().read_events();
    return (close_watcher().closed.at(watch_) & IN_CLOSE) != 0;
}

int Fifo::events_fd() {
    return close_watcher().events.get();
}

void Fifo::admit_reader() const {
    open_path(path_, O_WRONLY | O_NONBLOCK);
}

std::size_t Fifo::fill(std::string_view bytes) const {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(write_end(), bytes.data(), bytes.size()));
    if (count < 0 && errno == EAGAIN) return 0;
    return static_cast<std::size_t>(checked(count, "write to a FIFO"));
}

std::size_t Fifo::unread_bytes() const {
    int count = 0;
    checked(::ioctl(read_end(), FIONREAD, &count), "measure a FIFO");
    return static_cast<std::size_t>(count);
}

bool Fifo::is_full() const {
    return (poll_now(open_path(path_, O_WRONLY | O_NONBLOCK).get(), POLLOUT) & POLLOUT) == 0;
}

std::string Fifo::read_some() const {
    std::array<char, 64 * kib> block;
    const ssize_t count = TEMP_FAILURE_RETRY(::read(read_end(), block.data(), block.size()));
    if (count < 0 && errno == EAGAIN) return "";
    return {block.data(), static_cast<std::size_t>(checked(count, "read a FIFO"))};
}

bool Fifo::has_writer() const {
    return (poll_now(read_end(), 0) & POLLHUP) == 0;
}

}  // namespace judge::exec
