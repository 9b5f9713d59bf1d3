#include "sandbox/host/spawn.hpp"

#include <unistd.h>

#include <utility>  // Boost 1.74's Asio uses std::exchange without including it.

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/posix.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/posix.hpp>
namespace process = boost::process;
#endif

#include <array>
#include <cstdlib>
#include <mutex>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/interrupt.hpp"

namespace judge::sandbox {
namespace {

bool is_executable(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

process::child start(const Strings& command, int input, int output) {
    // Boost's pipe for exec errors is briefly inheritable, and would hang another thread's start.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    std::error_code error;
    process::child child(process::exe = command.front(),
                         process::args = Strings(command.begin() + 1, command.end()),
                         process::posix::fd.bind(STDIN_FILENO, input),
                         process::posix::fd.bind(STDOUT_FILENO, output),
                         process::posix::fd.bind(STDERR_FILENO, output), error);
    if (error) throw JudgeError("cannot start " + command.front() + ": " + error.message());
    return child;
}

}  // namespace

fs::path supervisor_path() {
    const fs::path program = install_prefix() / "libexec/judge-supervisor";
    if (is_executable(program)) return program;
    throw JudgeError(program.string() + " is missing; build or install the judge again");
}

struct SupervisorProcess::Child {
    process::child handle;
};

SupervisorProcess::SupervisorProcess(int socket)
    : child_(std::make_unique<Child>(
          start({supervisor_path()}, socket, open_path("/dev/null", O_WRONLY).get()))) {}

SupervisorProcess::~SupervisorProcess() {
    std::error_code ignored;
    child_->handle.wait(ignored);
}

std::optional<std::string> ask_host(const Strings& command) {
    Pipe pipe = make_pipe();
    process::child child;  // Its destructor kills a command that we give up on.
    try {
        child = start(command, open_path("/dev/null", O_RDONLY).get(), pipe.write_end.get());
    } catch (const JudgeError&) {
        return std::nullopt;
    }
    pipe.write_end.close();

    std::string printed;
    std::array<char, 4096> block{};
    for (ssize_t count = 1; count > 0 && printed.size() < mib;) {
        if (!wait_readable(std::array{pipe.read_end.get()}, std::chrono::seconds(20))) {
            return std::nullopt;
        }
        count = ::read(pipe.read_end.get(), block.data(), block.size());
        if (count > 0) printed.append(block.data(), static_cast<std::size_t>(count));
    }
    pipe.read_end.close();
    std::error_code error;
    child.wait(error);
    if (error || child.exit_code() != 0) return std::nullopt;
    return printed;
}

std::vector<fs::path> find_on_path(const std::string& name) {
    std::vector<fs::path> found;
    const char* folders = std::getenv("PATH");
    if (name.find('/') != std::string::npos) {
        if (is_executable(name)) found.push_back(fs::absolute(name));
        return found;
    }
    for (const fs::path folder : split(folders != nullptr ? folders : "/usr/bin:/bin", ':')) {
        // A relative entry would find a contestant's file in the working folder.
        if (folder.is_absolute() && is_executable(folder / name)) found.push_back(folder / name);
    }
    return found;
}

}  // namespace judge::sandbox
