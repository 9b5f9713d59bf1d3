#include "exec/sandbox_runner.hpp"

#include <sys/stat.h>

#include "base/error.hpp"
#include "sandbox/client/sandbox.hpp"
#include "sandbox/host/cores.hpp"

namespace judge::exec {
namespace {

void make_work_dir(const WorkDirFiles& work_dir, int scratch) {
    make_folder_at(scratch, work_dir_name);
    const Fd folder = open_at(scratch, work_dir_name, O_DIRECTORY);
    for (const auto& [name, contents] : work_dir.files) {
        write_file_at(folder.get(), name, contents.view(), true);
        if (!work_dir.writable)
            checked(::fchmodat(folder.get(), name.c_str(), 0555, 0), "protect", name);
    }
    if (!work_dir.writable) checked(::fchmod(folder.get(), 0555), "protect the working folder");
}

void load(Command& command, sandbox::Sandbox& box) {
    if (command.work_dir) {
        command.program.working_folder =
            std::string(sandbox::scratch_placeholder) + "/" + work_dir_name;
    }
    box.load(command.program, {command.input, command.inputs, command.fifos}, command.limits);
    if (command.keep_scratch) box.scratch();
    if (command.work_dir) make_work_dir(*command.work_dir, box.scratch().get());
    for (const std::string& name : command.scratch_folders)
        make_folder_at(box.scratch().get(), name);
    for (const auto& [name, contents] : command.scratch_files)
        write_file_at(box.scratch().get(), name, contents.view(), true);
}

Strings all_arguments(const Command& command, sandbox::Sandbox& box) {
    Strings arguments;
    for (const std::string& name : command.path_arguments) {
        arguments.push_back(command.inputs.contains(name) || command.fifos.contains(name)
                                ? box.path_of(name)
                                : box.isolation().scratch_path + "/" + name);
    }
    append(arguments, command.arguments);
    return arguments;
}

}  // namespace

struct SandboxRunner::Slot {
    explicit Slot(sandbox::Host& host) : box(host) {}

    sandbox::Sandbox box;
    /// Unset until it has run something.
    std::optional<Role> role;
    /// Running this program again needs no new mounts.
    fs::path program_folder;
};

class SandboxRunner::SandboxProcess final : public Process {
public:
    SandboxProcess(std::shared_ptr<Slot> slot, const Command& command)
        : slot_(std::move(slot)),
          keep_scratch_(command.keep_scratch),
          names_(command.program.names) {}

    int fd() const override { return slot_ ? slot_->box.fd() : -1; }
    Activity activity() override { return slot_ ? slot_->box.activity() : Activity::asleep; }
    std::optional<Lap> next_lap(Duration wall_time) override {
        return slot_ ? slot_->box.next_lap(wall_time) : std::nullopt;
    }
    bool ended_within(Duration patience) override { return !slot_ || slot_->box.ended(patience); }
    void cancel() override {
        if (slot_) slot_->box.cancel();
    }

    std::string obstacle_to_warm_start() const override {
        return slot_ ? slot_->box.fork_server().obstacle() : "";
    }

    Outcome finish_unless(int cancel_fd) override {
        const std::shared_ptr<Slot> slot = std::move(slot_);
        sandbox::Outcome ended = slot->box.finish(cancel_fd);
        Outcome outcome{ended.result, std::move(ended.output), std::move(ended.errors)};
        if (keep_scratch_) outcome.scratch = {slot, &slot->box.scratch()};
        outcome.names = names_;
        outcome.obstacle_to_warm_start = slot->box.fork_server().obstacle();
        return outcome;
    }

private:
    std::shared_ptr<Slot> slot_;
    bool keep_scratch_;
    FileNames names_;
};

SandboxRunner::SandboxRunner(const fs::path& temp_folder, bool unsafe_no_sandbox)
    : host_(temp_folder, unsafe_no_sandbox), choice_(sandbox::usable_cores) {}

SandboxRunner::~SandboxRunner() {
    for (const auto& slot : free_) slot->box.hang_up();
}

void SandboxRunner::warm_up() {
    lease(nullptr);
}

const sandbox::Ready& SandboxRunner::isolation() {
    const std::lock_guard lock(isolation_mutex_);
    if (!isolation_) isolation_ = lease(nullptr)->box.isolation();
    return *isolation_;
}

std::unique_ptr<Process> SandboxRunner::start(Command command) {
    isolation();  // Known from now on, so that asking for it never needs a free sandbox.
    std::shared_ptr<Slot> slot = lease(&command);
    slot->role = command.sandbox_of;
    slot->program_folder = command.program.folder;
    load(command, slot->box);
    slot->box.start({all_arguments(command, slot->box), command.input_pipe, command.output_pipe,
                     command.input_fifo, command.output_fifo, command.errors_to_output});
    return std::make_unique<SandboxProcess>(std::move(slot), command);
}

std::shared_ptr<SandboxRunner::Slot> SandboxRunner::lease(const Command* command) {
    std::optional<sandbox::ForkServerPlan> plan;
    if (command != nullptr && command->program.warm_script)
        plan.emplace(command->program, command->limits);
    const auto describe = [&](const Slot& slot) -> FreeSandbox {
        if (command == nullptr || !slot.role) return {.is_prepared = true};
        const sandbox::ForkServerState& server = slot.box.fork_server();
        return {.has_role = slot.role == command->sandbox_of,
                .has_other_role = slot.role != command->sandbox_of,
                .has_program = slot.program_folder.native() == command->program.folder.native(),
                .has_fork_server = server.is_running(),
                .has_wanted_fork_server = plan && server.is_running(*plan),
                .is_prepared = slot.box.is_prepared()};
    };
    std::unique_ptr<Slot> chosen;
    {
        const std::lock_guard lock(mutex_);
        std::vector<FreeSandbox> candidates;
        candidates.reserve(free_.size());
        for (const auto& slot : free_) candidates.push_back(describe(*slot));
        if (const auto index = choice_.choose(candidates, plan.has_value(), leased_)) {
            chosen = std::move(free_[*index]);
            free_.erase(free_.begin() + static_cast<std::ptrdiff_t>(*index));
        }
    }
    if (!chosen) chosen = std::make_unique<Slot>(host_);
    ++leased_;
    return {chosen.release(), [this](Slot* leased) {
                std::unique_ptr<Slot> slot(leased);
                --leased_;
                if (!slot->box.usable()) return;
                const std::lock_guard lock(mutex_);
                free_.push_back(std::move(slot));
            }};
}

}  // namespace judge::exec
