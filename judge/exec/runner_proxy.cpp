#include "exec/runner_proxy.hpp"

#include <array>

#include "base/interrupt.hpp"

namespace judge::exec {
namespace {

class ProcessProxy final : public Process {
public:
    ProcessProxy(std::unique_ptr<Process> process, Program program, const RunnerProxy::Hooks& hooks)
        : process_(std::move(process)), program_(std::move(program)), hooks_(hooks) {}

    int fd() const override { return process_->fd(); }
    Activity activity() override { return process_->activity(); }
    std::optional<Lap> next_lap(Duration wall_time) override {
        return process_->next_lap(wall_time);
    }
    bool ended_within(Duration patience) override { return process_->ended_within(patience); }
    void cancel() override { process_->cancel(); }
    std::string obstacle_to_warm_start() const override {
        return process_->obstacle_to_warm_start();
    }

    Outcome finish_unless(int cancel_fd) override {
        if (hooks_.deadline && !process_->ended()) {
            const Duration left = std::max(Duration{}, -since(*hooks_.deadline));
            if (!wait_readable(std::array{fd(), cancel_fd}, left)) throw OutOfTime();
        }
        Outcome outcome = process_->finish_unless(cancel_fd);
        if (hooks_.on_end) hooks_.on_end(program_, outcome);
        return outcome;
    }

private:
    std::unique_ptr<Process> process_;
    Program program_;
    const RunnerProxy::Hooks& hooks_;
};

}  // namespace

std::unique_ptr<Process> RunnerProxy::start(Command command) {
    if (hooks_.deadline && Clock::now() >= *hooks_.deadline) throw OutOfTime();
    if (hooks_.on_start) hooks_.on_start(command);
    Program program = hooks_.on_end ? command.program : Program();
    return std::make_unique<ProcessProxy>(runner_.start(std::move(command)), std::move(program),
                                          hooks_);
}

}  // namespace judge::exec
