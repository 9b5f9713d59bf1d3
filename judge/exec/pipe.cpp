#include "exec/pipe.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::exec {
namespace {

Pipe make_wide_pipe() {
    Pipe pipe = make_pipe();
    ::fcntl(pipe.read_end.get(), F_SETPIPE_SZ, static_cast<int>(mib));  // Only if the host allows.
    return pipe;
}

std::size_t bytes_in(const Pipe& pipe) {
    int count = 0;
    if (pipe.read_end) checked(::ioctl(pipe.read_end.get(), FIONREAD, &count), "measure a pipe");
    return static_cast<std::size_t>(count);
}

bool is_ready(int fd, short events) {
    pollfd state{fd, events, 0};
    return checked(TEMP_FAILURE_RETRY(::poll(&state, 1, 0)), "poll a pipe") > 0;
}

// False if `stop` became readable.
bool wait_until_ready(const Fd& fd, short events, const Fd& stop) {
    std::array<pollfd, 2> watched{{{fd.get(), events, 0}, {stop.get(), POLLIN, 0}}};
    return TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1)) > 0 &&
           watched[1].revents == 0;
}

}  // namespace

ProgramPipe::ProgramPipe(Kind kind, Listener listener)
    : last_(make_wide_pipe()), listener_(std::move(listener)) {
    if (kind == Kind::direct && !listener_) return;
    if (listener_) copy_ = make_pipe();
    before_relay_ = make_wide_pipe();
    stop_ = make_pipe();
    relay_ = std::thread([this] { relay(); });
}

ProgramPipe::~ProgramPipe() {
    stop_.write_end.close();
    if (relay_.joinable()) relay_.join();
}

void ProgramPipe::relay() {
    const Fd& from = before_relay_.read_end;
    Fd& to = last_.write_end;
    while (wait_until_ready(from, POLLIN, stop_.read_end) &&
           wait_until_ready(to, POLLOUT, stop_.read_end)) {
        if (listener_ && shown_bytes_ == 0) show_next();
        const std::size_t most = shown_bytes_ > 0 ? shown_bytes_ : mib;
        const ssize_t count =
            ::splice(from.get(), nullptr, to.get(), nullptr, most, SPLICE_F_NONBLOCK);
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) continue;
        if (count <= 0) break;
        relayed_bytes_ += static_cast<std::uint64_t>(count);
        shown_bytes_ -= std::min(shown_bytes_, static_cast<std::size_t>(count));
    }
    to.close();
    if (listener_) show_the_rest();
}

void ProgramPipe::show_next() {
    std::array<char, 64 * kib> block;
    const ssize_t copied = TEMP_FAILURE_RETRY(::tee(
        before_relay_.read_end.get(), copy_.write_end.get(), block.size(), SPLICE_F_NONBLOCK));
    if (copied <= 0) return;
    const ssize_t count =
        TEMP_FAILURE_RETRY(::read(copy_.read_end.get(), block.data(), block.size()));
    shown_bytes_ = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    listener_({block.data(), shown_bytes_});
}

// One read takes all that a pipe holds.
void ProgramPipe::show_the_rest() {
    const int from = before_relay_.read_end.get();
    if (::fcntl(from, F_SETFL, O_NONBLOCK) < 0) return;
    std::string rest(mib, '\0');
    const ssize_t count = TEMP_FAILURE_RETRY(::read(from, rest.data(), rest.size()));
    rest.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (rest.size() > shown_bytes_) listener_(std::string_view(rest).substr(shown_bytes_));
}

void ProgramPipe::close_write_end() {
    (relay_.joinable() ? before_relay_ : last_).write_end.close();
}

// In the order of the flow, so that bytes on the move are not missed.
std::size_t ProgramPipe::unread_bytes() const {
    const std::size_t unrelayed = bytes_in(before_relay_);
    return unrelayed + bytes_in(last_);
}

std::uint64_t ProgramPipe::read_bytes() const {
    const std::uint64_t relayed = relayed_bytes_;
    return relayed - std::min<std::uint64_t>(relayed, bytes_in(last_));
}

bool ProgramPipe::is_full() const {
    return write_end() >= 0 && !is_ready(write_end(), POLLOUT);
}

bool ProgramPipe::is_closed() const {
    return read_end() < 0 || is_ready(read_end(), 0);
}

// A writer can open its own pipe for reading, and take the bytes that we have just seen.
std::size_t ProgramPipe::discard() {
    checked(::fcntl(read_end(), F_SETFL, O_NONBLOCK), "set up a pipe");
    std::array<char, 64 * kib> block;
    const ssize_t count = TEMP_FAILURE_RETRY(::read(read_end(), block.data(), block.size()));
    if (count < 0 && errno == EAGAIN) return 0;
    if (checked(count, "read a pipe") == 0) last_.read_end.close();
    return static_cast<std::size_t>(count);
}

}  // namespace judge::exec
