// judge-supervisor runs untrusted programs, one at a time, for one worker of the judge.
//
//   judge ==socket== supervisor --clone--> program
//
// The judge starts it with the socket as standard input. It builds the sandbox once: where it may
// make namespaces, it clones itself to be pid 1 of them, and the first copy only waits; otherwise
// it stays as it is and confines each program with Landlock. It is small and static because a
// program inherits its parent's peak memory figure.
//
// It alone owns the programs, cgroups and scratch folders, and it leaves only when the socket
// closes. So however the judge ends, SIGKILL included, everything is cleaned up the same way.
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/error.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/supervisor/landlock.hpp"
#include "sandbox/supervisor/namespaces.hpp"
#include "sandbox/supervisor/server.hpp"

namespace judge::sandbox {
namespace {

void close_stray_descriptors() {
    if (::syscall(SYS_close_range, 3U, ~0U, 0U) == 0) return;
    for (const std::string& name : list_names(open_path("/proc/self/fd", O_DIRECTORY).get())) {
        if (const int number = std::stoi(name); number > 2) ::close(number);
    }
}

void detach_from_judge() {
    close_stray_descriptors();
    ::setsid();  // No terminal: Ctrl-C cannot reach us, and programs cannot reach it.
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    // An ignored signal would stay ignored in programs.
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    ::umask(022);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::unique_ptr<Isolation> choose_isolation(const Setup& setup, Ready& ready) {
    if (setup.strongest == Confinement::namespaces) {
        try {
            ready.confinement = Confinement::namespaces;
            return enter_namespaces();
        } catch (const JudgeError& error) {
            ready.namespaces_obstacle = error.what();
        }
    }
    if (setup.strongest != Confinement::none) {
        ready.landlock_obstacle = landlock_obstacle();
        ready.confinement = Confinement::landlock;
        if (ready.landlock_obstacle.empty()) return make_landlock_isolation(setup.temp_folder);
    }
    ready.confinement = Confinement::none;
    return std::make_unique<HostFolderIsolation>(setup.temp_folder);
}

void supervise(Channel& channel) {
    const auto first = channel.receive();
    if (!first) return;
    const auto& setup = std::get<Setup>(first->message);

    // Opened first: namespaces put the cgroup file system out of sight.
    Ready ready;
    std::unique_ptr<Cgroups> cgroups;
    if (setup.accounting != Accounting::sampled) cgroups = std::make_unique<Cgroups>(setup);

    const std::unique_ptr<Isolation> isolation = choose_isolation(setup, ready);
    ready.scratch_path = isolation->scratch_path();
    try {
        if (cgroups) cgroups->prove_usable();
        ready.accounting = setup.accounting;
    } catch (const JudgeError& error) {
        ready.cgroup_obstacle = error.what();
        cgroups.reset();
    }
    // Keeps programs of the same user out of our /proc entries.
    checked(::prctl(PR_SET_DUMPABLE, 0), "hide the supervisor");

    Server server(channel, *isolation, cgroups.get(), ready.confinement);
    channel.send(ready);
    server.serve();
}

}  // namespace
}  // namespace judge::sandbox

int main() {
    using namespace judge::sandbox;
    Channel channel{judge::Fd(STDIN_FILENO)};
    try {
        detach_from_judge();
        supervise(channel);
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        channel.send(Failure{error.what()});
        return EXIT_FAILURE;
    }
}
