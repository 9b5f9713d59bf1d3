#include "sandbox/supervisor/fork_server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/supervisor/resource_limits.hpp"

namespace judge::sandbox {
namespace {

// Empty if the other end has gone, or is silent for too long.
std::string await_packet(const Fd& socket) {
    constexpr int patience_ms = 10'000;
    pollfd watched{socket.get(), POLLIN, 0};
    if (TEMP_FAILURE_RETRY(::poll(&watched, 1, patience_ms)) != 1) return "";
    std::array<char, 512> text;
    const ssize_t length = ::recv(socket.get(), text.data(), text.size(), 0);
    return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

// Until the process between them has gone, the run could signal it.
std::optional<pid_t> await_fork(const Fd& socket) {
    constexpr std::string_view forked = "forked";
    std::string first = await_packet(socket);
    if (first.empty()) return std::nullopt;
    std::string second = await_packet(socket);
    if (first != forked) std::swap(first, second);
    const auto id = number_after(second, "");
    if (first != forked || !id) return std::nullopt;
    return static_cast<pid_t>(*id);
}

}  // namespace

std::string ForkServer::start(Command command, int script) {
    stop();
    auto [ours, theirs] = make_socket_pair();
    // It outlasts many runs, and each of them lowers this limit for itself.
    command.limits.cpu_time = std::chrono::hours(24);
    const Process process = launcher_.launch_fork_server(
        command, {script, open_path("/dev/null", O_WRONLY).get(), theirs.get()});
    theirs.close();
    id_ = process.id;
    listener_ = process.listener;
    socket_ = std::move(ours);
    interpreter_words_ = command.arguments.size() - 1;
    // Another pid means a wrapper that forked, and only this one is shielded from the runs.
    const std::string greeting = await_packet(socket_);
    if (greeting == std::to_string(id_)) return "";
    stop();
    return "in place of its pid, it said '" + greeting + "'";
}

std::optional<Process> ForkServer::fork(const Command& command, std::array<int, 3> streams,
                                        const RunCgroup& cgroup) {
    if (id_ == 0) return std::nullopt;
    const ResourceLimits limits(command.limits);
    std::string request = command.folder + '\0' + std::to_string(limits.cpu_seconds());
    for (std::size_t word = interpreter_words_; word < command.arguments.size(); ++word)
        request += '\0' + command.arguments[word];

    auto [ours, theirs] = make_socket_pair();
    std::vector<int> fds{theirs.get(), streams[0], streams[1], streams[2]};
    for (const Fd& entrance : cgroup.entrances()) fds.push_back(entrance.get());
    const bool is_sent = ::send(ours.get(), request.data(), request.size(), MSG_DONTWAIT) >= 0 &&
                         send_descriptors(socket_.get(), fds);
    theirs.close();
    const auto id = is_sent ? await_fork(ours) : std::nullopt;
    Fd handle(id ? static_cast<int>(::syscall(SYS_pidfd_open, *id, 0)) : -1);
    if (!id || !handle) {
        stop();
        return std::nullopt;
    }
    return Process{*id, std::move(handle), limits.stack_bytes(), limits.host_limit(), listener_};
}

void ForkServer::stop() {
    if (id_ == 0) return;
    isolation_.kill_all(std::exchange(id_, 0));
    while (TEMP_FAILURE_RETRY(::waitpid(-1, nullptr, __WALL)) > 0) continue;
    socket_.close();
}

}  // namespace judge::sandbox
