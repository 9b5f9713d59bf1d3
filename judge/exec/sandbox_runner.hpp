// The Runner that users get. It starts a sandbox whenever none is free, and keeps each for reuse.
#pragma once

#include <atomic>
#include <mutex>

#include "exec/runner.hpp"
#include "exec/sandbox_choice.hpp"
#include "sandbox/host/host.hpp"

namespace judge::exec {

class SandboxRunner final : public Runner {
public:
    /// Make it before any thread. `temp_folder` must exist.
    SandboxRunner(const fs::path& temp_folder, bool unsafe_no_sandbox);
    ~SandboxRunner() override;

    const sandbox::Host& host() const { return host_; }
    /// Starts the first sandbox without waiting for it, so that the caller can read meanwhile.
    void warm_up();
    /// Throws now what the first run would, if the host has no sandbox to offer.
    void require_sandbox() { host_.approve(isolation()); }

    const sandbox::Ready& isolation() override;
    std::unique_ptr<Process> start(Command command) override;

private:
    struct Slot;
    class SandboxProcess;

    /// Any slot, if `command` is null. It is free again once the last copy is dropped.
    std::shared_ptr<Slot> lease(const Command* command);

    sandbox::Host host_;
    std::mutex mutex_;
    /// The one used last is at the end.
    std::vector<std::unique_ptr<Slot>> free_;
    std::atomic<std::size_t> leased_ = 0;
    SandboxChoice choice_;
    std::mutex isolation_mutex_;
    std::optional<sandbox::Ready> isolation_;
};

}  // namespace judge::exec
