#include "sandbox/host/systemd_scope.hpp"

#include <unistd.h>

#include <cstdlib>

#include "base/fd.hpp"
#include "base/log.hpp"
#include "sandbox/host/spawn.hpp"

namespace judge::sandbox {

void restart_in_systemd_scope() {
    constexpr const char* already_tried = "JUDGE_IN_SCOPE";
    if (std::getenv(already_tried) != nullptr || ::access("/run/systemd/system", F_OK) != 0) return;
    const std::vector<fs::path> found = find_on_path("systemd-run");
    if (found.empty()) return;

    Strings command{found.front(), ::geteuid() == 0 ? "--system" : "--user"};
    append(command, {"--scope", "--quiet", "--collect", "--no-ask-password", "-p", "Delegate=yes"});
    const auto works = [&command](const Strings& more) {
        Strings attempt = command;
        append(attempt, more);
        return ask_host(attempt).has_value();
    };
    Strings own = split(read_or_empty("/proc/self/cmdline"), '\0');
    own.at(0) = fs::read_symlink("/proc/self/exe");
    // Only versions that know this option would otherwise expand a "$" in our arguments.
    const std::string literal = "--expand-environment=no";
    if (join(own, "").find('$') != std::string::npos && works({literal, "true"})) {
        command.push_back(literal);
    } else if (!works({"true"})) {
        return;
    }
    append(command, own);

    log::debug("restarting in a delegated systemd scope");
    const std::vector<char*> arguments = as_c_strings(command);
    ::setenv(already_tried, "1", 1);
    ::execv(arguments[0], arguments.data());
}

}  // namespace judge::sandbox
