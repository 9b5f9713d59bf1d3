#include "sandbox/supervisor/fork_server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/supervisor/resource_limits.hpp"

namespace judge::sandbox {
namespace {

// As much as the fork reads.
constexpr std::size_t most_request_bytes = 64 * kib;

// Empty if the other end has gone, or is silent for too long. Meanwhile it may start processes, if
// `listener` is that of its filter.
std::string await_packet(const Fd& socket, int listener = -1) {
    constexpr int patience_ms = 10'000;
    std::array<pollfd, 2> watched{{{socket.get(), POLLIN, 0}, {listener, POLLIN, 0}}};
    while (watched[0].revents == 0) {
        if (TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), patience_ms)) < 1) return "";
        if ((watched[1].revents & POLLIN) != 0) allow_call(listener);
        if ((watched[1].revents & POLLHUP) != 0) watched[1].fd = -1;
    }
    std::array<char, 512> text;
    const ssize_t length = ::recv(socket.get(), text.data(), text.size(), 0);
    return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

}  // namespace

ForkServer::~ForkServer() {
    try {
        stop();  // The waiting fork would keep its cgroup from being removed.
    } catch (const std::exception&) {
        return;
    }
}

std::string ForkServer::start(Command command, int input) {
    stop();
    auto [ours, theirs] = make_socket_pair();
    // It outlasts many runs, and each of them lowers this limit for itself.
    command.limits.cpu_time = std::chrono::hours(24);
    const Process process =
        launcher_.launch_fork_server(command, {input, theirs.get(), theirs.get()});
    theirs.close();
    id_ = process.id;
    listener_ = process.listener;
    limits_ = command.limits;
    socket_ = std::move(ours);
    interpreter_words_ = command.arguments.size() - 1;
    // Another pid means a wrapper that forked, and only this one is shielded from the runs.
    const std::string greeting = await_packet(socket_, listener_);
    if (greeting == std::to_string(id_) && isolation_.processes(id_).size() == 1) return "";
    stop();
    if (greeting.empty()) return "the interpreter ended as it started";
    if (number_after(greeting, "")) return "the interpreter starts beside another process";
    return "the interpreter said '" + std::string(trim(greeting)) + "' as it started";
}

// Until the process between them has gone, the run could signal it.
std::optional<pid_t> ForkServer::await_fork() const {
    constexpr std::string_view forked = "forked";
    std::string first = await_packet(next_socket_, listener_);
    if (first.empty()) return std::nullopt;
    std::string second = await_packet(next_socket_);
    if (first != forked) std::swap(first, second);
    const auto id = number_after(second, "");
    if (first != forked || !id) return std::nullopt;
    return static_cast<pid_t>(*id);
}

void ForkServer::fork_next_run() {
    if (id_ == 0 || next_socket_) return;
    auto [ours, theirs] = make_socket_pair();
    next_socket_ = std::move(ours);
    std::vector<int> fds{theirs.get()};
    if (cgroups_ != nullptr) {
        for (const Fd& entrance : cgroups_->upcoming(limits_).entrances())
            fds.push_back(entrance.get());
    }
    const bool is_sent = send_descriptors(socket_.get(), fds);
    theirs.close();
    next_id_ = is_sent ? await_fork().value_or(0) : 0;
    if (next_id_ == 0) stop();
}

std::optional<Process> ForkServer::start_run(const Command& command, std::array<int, 3> streams) {
    if (id_ == 0) return std::nullopt;
    const ResourceLimits limits(command.limits);
    std::string request = command.folder + '\0' + std::to_string(limits.cpu_seconds());
    for (std::size_t word = interpreter_words_; word < command.arguments.size(); ++word)
        request += '\0' + command.arguments[word];

    const Fd socket = std::move(next_socket_);
    Fd handle(static_cast<int>(::syscall(SYS_pidfd_open, next_id_, 0)));
    if (!handle || request.size() > most_request_bytes ||
        !send_descriptors(socket.get(), streams) ||
        ::send(socket.get(), request.data(), request.size(), MSG_DONTWAIT | MSG_NOSIGNAL) < 0 ||
        await_packet(socket) != "started") {
        stop();
        return std::nullopt;
    }
    return Process{std::exchange(next_id_, 0), std::move(handle), limits.stack_bytes(),
                   limits.host_limit(), listener_};
}

void ForkServer::stop() {
    if (id_ == 0) return;
    isolation_.kill_all(std::exchange(id_, 0));
    while (TEMP_FAILURE_RETRY(::waitpid(-1, nullptr, __WALL)) > 0) continue;
    socket_.close();
    // Its counters no longer stand at zero.
    if (next_socket_ && cgroups_ != nullptr) cgroups_->discard_upcoming();
    next_socket_.close();
    next_id_ = 0;
}

}  // namespace judge::sandbox
