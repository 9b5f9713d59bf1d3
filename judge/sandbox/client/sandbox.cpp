#include "sandbox/client/sandbox.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "sandbox/client/file_sharing.hpp"
#include "sandbox/host/spawn.hpp"
#include "sandbox/paths.hpp"

namespace judge::sandbox {
namespace {

// Output that may be large goes to the disk, to spare the host's memory.
Fd make_output_file(std::uint64_t limit_bytes, const fs::path& temp_folder) {
    constexpr std::uint64_t most_in_memory_bytes = 128 * mib;
    if (limit_bytes > most_in_memory_bytes) {
        if (Fd file = try_open_at(AT_FDCWD, temp_folder, O_TMPFILE | O_RDWR, 0644)) return file;
    }
    return make_memory_file();
}

}  // namespace

Sandbox::Sandbox(Host& host) : host_(host) {
    auto [ours, theirs] = make_socket_pair();
    channel_ = Channel(std::move(ours));
    Setup setup = host.make_setup();
    cgroup_prefix_ = setup.cgroup_prefix;
    channel_.send(std::move(setup));
    process_ = std::make_unique<SupervisorProcess>(theirs.get());
}

Sandbox::~Sandbox() {
    hang_up();
    process_.reset();
    if (!usable()) host_.cgroup_home().remove_leftovers(cgroup_prefix_);
}

void Sandbox::hang_up() {
    ::shutdown(fd(), SHUT_RDWR);
}

bool Sandbox::is_prepared() const {
    pollfd answer{fd(), POLLIN, 0};
    return !is_preparing_ || ::poll(&answer, 1, 0) != 0;
}

const Ready& Sandbox::isolation() {
    if (!ready_) ready_ = expect<Ready>(receive());
    return *ready_;
}

// Gives the path at which the file will be mounted, or nothing if it has to be copied.
std::string Sandbox::share(const std::string& name, const Bytes& contents, Mounts& mounts) const {
    constexpr std::size_t cheaper_to_copy_bytes = 2 * mib;
    const bool possible = role_ == Role::tool && ready_->confinement == Confinement::namespaces;
    if (!possible || contents.view().size() < cheaper_to_copy_bytes) return "";
    const auto file = shareable_file(contents);
    if (!file) return "";
    mounts.entries.push_back({*file, shared_mount_points + name});
    return mounts.entries.back().target;
}

std::string Sandbox::folder_of(const Program& program) const {
    const bool renamed = ready_->confinement == Confinement::namespaces;
    return renamed ? program_mount_point : program.folder.string();
}

Command Sandbox::command_for(const Program& program, const RunLimits& limits) const {
    const std::string folder = folder_of(program);
    const auto fill = [&](const std::string& text) {
        return replace_all(replace_all(text, folder_placeholder, folder), scratch_placeholder,
                           ready_->scratch_path);
    };
    Command command{.arguments = program.command,
                    .environment = program.environment,
                    .folder = fill(program.working_folder),
                    .limits = limits};
    // Without a cgroup, a child's time and memory cannot be counted reliably.
    command.limits.child_processes =
        role_ == Role::tool || ready_->accounting != Accounting::sampled;
    append(command.environment,
           {"HOME={scratch}", "TMPDIR={scratch}", "LANG=C.UTF-8", "ONLINE_JUDGE=1"});
    for (std::string& word : command.arguments) word = fill(word);
    for (std::string& variable : command.environment) variable = fill(variable);
    return command;
}

void Sandbox::need_fork_server(ForkServerPlan plan) {
    if (!fork_server_.should_start(plan, Clock::now())) return;
    // With nothing but the toolchain, so that the server cannot see a submission.
    send(mounts_ = plan.mounts);
    own_mounts_ = {};
    scratch_.close();
    if (plan.is_site_hook()) write_file_at(scratch().get(), site_hook_file, plan.text());
    const Program server{
        .command = plan.command, .environment = plan.environment, .working_folder = "/"};
    send(StartForkServer{command_for(server, plan.limits)},
         {make_sealed_file(plan.is_site_hook() ? "" : plan.text()).get()});
    std::string obstacle = expect<ForkServerReply>(receive()).obstacle;
    if (!obstacle.empty()) log::debug("no fork server: " + obstacle);
    fork_server_.note_start(std::move(plan), std::move(obstacle), Clock::now());
}

void Sandbox::show(const Mounts& toolchain, Mounts own, bool afresh) {
    if (fork_server_.is_running()) {
        if (afresh || own != own_mounts_) send(OwnMounts{own_mounts_ = std::move(own)});
        return;
    }
    own.entries.insert(own.entries.begin(), toolchain.entries.begin(), toolchain.entries.end());
    if (!afresh && own == mounts_ && own_mounts_.entries.empty()) return;
    send(mounts_ = std::move(own));
    own_mounts_ = {};
}

void Sandbox::load(const Program& program, const Inputs& inputs, const RunLimits& limits) {
    const Ready& ready = isolation();
    host_.approve(ready);
    const bool renamed = ready.confinement == Confinement::namespaces;
    in_use_ = true;
    role_ = program.role;
    command_ = command_for(program, limits);
    command_.may_fork = program.warm_script.has_value();
    if (command_.may_fork) {
        need_fork_server({program, limits});
    } else {
        fork_server_.note_end();
    }

    Mounts own;
    if (!program.folder.empty()) own.entries.push_back({program.folder, folder_of(program)});
    const std::size_t without_shared = own.entries.size();
    command_.input_path = share("stdin", inputs.input, own);
    paths_.clear();
    for (const auto& [name, contents] : inputs.files) paths_[name] = share(name, contents, own);
    for (const auto& [name, fifo] : inputs.fifos) {
        paths_[name] = renamed ? shared_mount_points + name : fifo.string();
        own.entries.push_back({.source = fifo, .target = paths_[name], .is_fifo = true});
    }
    // A shared file is mounted afresh, since another may have taken its name.
    const bool has_shared = own.entries.size() > without_shared;
    show(program.mounts, std::move(own), has_shared);

    input_ = as_sealed_file(command_.input_path.empty() ? inputs.input : Bytes());
    scratch_.close();
    for (auto& [name, path] : paths_) {
        if (!path.empty()) continue;
        write_file_at(scratch().get(), name, inputs.files.at(name).view());
        path = ready.scratch_path + "/" + name;
    }
}

const Fd& Sandbox::scratch() {
    if (scratch_) return scratch_;
    send(OpenScratch{});
    Delivery delivery = receive();
    if (!delivery.fds.empty()) scratch_ = std::move(delivery.fds.front());
    expect<Scratch>(std::move(delivery));
    return scratch_;
}

void Sandbox::start(const Launch& launch) {
    Command command = std::move(command_);
    append(command.arguments, launch.arguments);
    command.direct_output = launch.output_pipe >= 0;
    command.errors_to_output = launch.errors_to_output;
    // Opened through their read-only mounts, they give no way to change the FIFOs' permissions.
    if (!launch.input_fifo.empty()) command.input_path = path_of(launch.input_fifo);
    if (!launch.output_fifo.empty()) command.output_path = path_of(launch.output_fifo);

    const auto output_file = [&] {
        return make_output_file(command.limits.output_bytes, host_.temp_folder());
    };
    outcome_.output = command.direct_output ? Fd() : output_file();
    outcome_.errors = command.limits.errors_are_output ? output_file() : make_memory_file();
    const Fd input = std::move(input_);
    result_.reset();
    send(std::move(command),
         {launch.input_pipe >= 0 ? launch.input_pipe : input.get(),
          outcome_.output ? outcome_.output.get() : launch.output_pipe, outcome_.errors.get()});
}

Activity Sandbox::activity() {
    if (result_) return Activity::asleep;
    send(AskActivity{});
    Delivery delivery = receive();
    if (const auto* reply = std::get_if<ActivityReply>(&delivery.message)) return reply->activity;
    result_ = expect<RunResult>(std::move(delivery));
    return Activity::asleep;
}

std::optional<Lap> Sandbox::next_lap(Duration wall_time) {
    if (result_) return std::nullopt;
    send(NextLap{wall_time});
    Delivery delivery = receive();
    if (const auto* lap = std::get_if<Lap>(&delivery.message)) return *lap;
    result_ = expect<RunResult>(std::move(delivery));
    return std::nullopt;
}

bool Sandbox::ended(Duration patience) {
    if (!result_ && wait_readable(std::array{fd()}, patience))
        result_ = expect<RunResult>(receive());
    return result_.has_value();
}

void Sandbox::cancel() {
    if (!result_) send(Cancel{});
}

Outcome Sandbox::finish(int cancel_fd) {
    if (!result_ && wait_readable(std::array{fd(), cancel_fd}) == 1U) cancel();
    if (!result_) result_ = expect<RunResult>(receive());
    in_use_ = false;
    is_preparing_ = true;
    fork_server_.note_run(*result_);
    outcome_.result = *result_;
    return std::move(outcome_);
}

void Sandbox::send(WireMessage message, std::initializer_list<int> fds) {
    if (std::exchange(is_preparing_, false)) expect<Prepared>(receive());
    if (channel_.send(std::move(message), fds)) return;
    while (true) receive();  // Throws, with the supervisor's last word if it left one.
}

Delivery Sandbox::receive() {
    broken_ = true;
    wait_readable(std::array{fd()});
    auto delivery = channel_.receive();
    if (!delivery) throw JudgeError(for_anyone("the sandbox's supervisor ended unexpectedly"));
    if (const auto* failure = std::get_if<Failure>(&delivery->message)) {
        throw JudgeError(for_anyone("sandbox: " + failure->reason));
    }
    broken_ = false;
    return std::move(*delivery);
}

template <typename Reply>
Reply Sandbox::expect(Delivery delivery) {
    if (auto* reply = std::get_if<Reply>(&delivery.message)) return std::move(*reply);
    broken_ = true;
    throw JudgeError("the sandbox's supervisor answered out of turn");
}

}  // namespace judge::sandbox
