#include "sandbox/supervisor/run.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/supervisor/procfs.hpp"

namespace judge::sandbox {
namespace {

using namespace std::chrono_literals;

// How often limits are checked. Sampling is the only guard on memory, so it runs more often.
constexpr Duration cgroup_interval = 10ms;
constexpr Duration sampled_interval = 4ms;

// Light output is left in the pipe this long. Were we always waiting on the pipe, a program that
// flushes every line would pay, in its own CPU time, for waking us each time.
constexpr Duration output_rest = 1ms;

// A program that has written nothing for this long is not asleep on a full pipe.
constexpr Duration silence = 250ms;

// Each takes up to 1 MiB, which is as much as a pipe usually can hold.
constexpr int most_last_drains = 1024;

Duration as_duration(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

// Opening a FIFO must not wait for its other end.
Fd open_stream(const std::string& path, int mode) {
    Fd stream = open_path(path, mode | O_NONBLOCK);
    checked(::fcntl(stream.get(), F_SETFL, 0), "set up", path);
    return stream;
}

}  // namespace

Run::Run(const Command& command, std::vector<Fd> streams, Launcher& launcher,
         ForkServer& fork_server, const Isolation& isolation, const RunCgroup* cgroup,
         std::uint64_t staged_bytes)
    : limits_(command.limits),
      fork_server_(fork_server),
      isolation_(isolation),
      cgroup_(cgroup),
      staged_bytes_(staged_bytes),
      disk_(isolation.scratch(), limits_.file_bytes) {
    if (streams.size() != 3) throw JudgeError("a command came without its standard streams");
    if (!command.output_path.empty()) streams[1] = open_stream(command.output_path, O_WRONLY);
    const int output = command.direct_output || !command.output_path.empty()
                           ? streams[1].get()
                           : captures_.emplace_back(std::move(streams[1])).inlet();
    const auto kept = limits_.errors_are_output ? Capture::Keep::all : Capture::Keep::ends;
    const int errors = captures_.emplace_back(std::move(streams[2]), kept).inlet();
    if (!command.input_path.empty()) streams[0] = open_stream(command.input_path, O_RDONLY);
    start(command, {streams[0].get(), output, command.errors_to_output ? output : errors},
          launcher);
    for (Capture& capture : captures_) capture.close_inlet();
}

void Run::start(const Command& command, std::array<int, 3> streams, Launcher& launcher) {
    lap_started_ = started_ = Clock::now();
    auto forked = fork_server_.start_run(command, streams);
    result_.warm_start = forked.has_value();
    if (!forked) lap_started_ = started_ = Clock::now();  // A failure may have taken long.
    process_ = forked ? std::move(*forked) : launcher.launch(command, streams, cgroup_);
}

std::vector<pid_t> Run::own_processes() const {
    std::vector<pid_t> processes = isolation_.processes(process_.id);
    std::erase(processes, fork_server_.id());
    return processes;
}

Run::~Run() {
    try {
        end_processes();
    } catch (const std::exception&) {
        return;  // We are about to exit, and the program dies with us.
    }
}

RunResult Run::finish(Channel& channel) {
    watch(channel);
    result_.wall_time = since(lap_started_);
    end_processes();
    // Bounded, since an unconfined program can leave a process that goes on writing.
    for (int turn = 0; turn < most_last_drains && drain() != 0; ++turn) continue;
    measure();
    result_.fork_server_remains = fork_server_.id() != 0;
    return result_;
}

void Run::watch(Channel& channel) {
    const Duration interval = cgroup_ != nullptr ? cgroup_interval : sampled_interval;
    Duration next_check = interval;
    bool resting = true;
    while (result_.stop == Stop::none) {
        std::array<pollfd, 5> watched{{{process_.handle.get(), POLLIN, 0},
                                       {channel.fd(), POLLIN, 0},
                                       {process_.listener, POLLIN, 0},
                                       {resting ? -1 : captures_.front().outlet(), POLLIN, 0},
                                       {resting ? -1 : captures_.back().outlet(), POLLIN, 0}}};
        const Duration pause = resting ? output_rest : next_check - since(started_);
        const timespec timeout{0, static_cast<long>(std::max(pause, Duration{}).count() * 1000)};
        checked(TEMP_FAILURE_RETRY(::ppoll(watched.data(), watched.size(), &timeout, nullptr)),
                "watch the program");
        if (watched[0].revents != 0) return;
        if (watched[1].revents != 0) listen(channel);
        if ((watched[2].revents & POLLIN) != 0) note(answer_call(process_.listener));
        if ((watched[2].revents & POLLHUP) != 0) process_.listener = -1;

        captures_.front().widen();
        if (!limits_.errors_are_output) captures_.back().widen();
        const std::uint64_t drained = drain();
        resting = drained != 0 && !captures_.front().is_heavy(drained);

        if (since(started_) < next_check) continue;
        check_limits();
        next_check = since(started_) + interval;
    }
}

void Run::listen(Channel& channel) {
    const auto delivery = channel.receive();
    if (delivery && std::holds_alternative<AskActivity>(delivery->message)) {
        channel.send(ActivityReply{activity_of(own_processes())});
    } else if (delivery && std::holds_alternative<NextLap>(delivery->message)) {
        next_lap(std::get<NextLap>(delivery->message).wall_time, channel);
    } else {
        stop_if(true, Stop::cancelled);
    }
}

void Run::next_lap(Duration wall_time, Channel& channel) {
    check_usage();
    if (result_.stop != Stop::none) return;
    const auto peak = cgroup_ != nullptr ? cgroup_->peak_memory_bytes() : std::nullopt;
    channel.send(Lap{result_.cpu_time - cpu_before_lap_, since(lap_started_),
                     peak.value_or(result_.memory_bytes), result_.warm_start});
    cpu_before_lap_ = result_.cpu_time;
    lap_started_ = Clock::now();
    limits_.wall_time = wall_time;
}

void Run::note(NotedCall call) {
    result_.child_refused |= call == NotedCall::child_process;
    result_.allocation_refused |= call == NotedCall::impossible_allocation;
}

// Takes at most one byte over the limit, and says how many it took.
std::uint64_t Run::drain() {
    std::uint64_t drained = 0;
    for (Capture& capture : captures_) {
        const bool counts = capture.keep() == Capture::Keep::all;
        const std::uint64_t moved =
            capture.drain(counts ? limits_.output_bytes + 1 - result_.output_bytes : UINT64_MAX);
        if (counts) result_.output_bytes += moved;
        drained += moved;
    }
    if (drained != 0) last_output_ = Clock::now();
    stop_if(result_.output_bytes > limits_.output_bytes, Stop::output);
    return drained;
}

void Run::check_usage() {
    if (cgroup_ != nullptr) {
        stop_if(cgroup_->ran_out_of_memory(), Stop::memory);
        result_.cpu_time = cgroup_->cpu_time();
    } else {
        check_sample();
    }
    stop_if(result_.cpu_time - cpu_before_lap_ > limits_.cpu_time, Stop::cpu_time);
}

void Run::check_limits() {
    reap_orphans();
    check_usage();
    measure_files(process_.id);
    stop_if(result_.file_bytes > limits_.file_bytes, Stop::files);
    check_wall_time();
}

// Our own waits count too: they leave the program blocked on a full pipe.
void Run::check_wall_time() {
    const auto own_wait = [] { return longest_wait_for_a_core({::getpid()}).value_or(Duration{}); };
    if (!own_wait_at_start_) own_wait_at_start_ = own_wait();
    if (since(lap_started_) <= limits_.wall_time) return;

    const std::vector<pid_t> processes = own_processes();
    const auto waited = longest_wait_for_a_core(processes);
    const bool only_sleeps =
        since(last_output_) > silence && activity_of(processes) >= Activity::asleep;
    pollfd ended{process_.handle.get(), POLLIN, 0};
    if (::poll(&ended, 1, 0) != 0) return;
    if (only_sleeps) {
        // A quiet machine would have given it just this much more time, so it gets that here.
        const Duration owed = std::min(waited.value_or(Duration{}), limits_.wall_time);
        return stop_if(since(lap_started_) > limits_.wall_time + owed, Stop::wall_time);
    }
    stop_if(true, Stop::wall_time);
    result_.held_up = waited ? std::max(*waited, own_wait() - *own_wait_at_start_) : Duration(-1);
}

void Run::check_sample() {
    const std::vector<pid_t> processes = own_processes();
    stop_if(processes.size() > limits_.tasks, Stop::tasks);
    if (result_.stop != Stop::none) return;
    const Sample now = sample(processes);
    result_.cpu_time = std::max(result_.cpu_time, now.cpu_time + reaped_cpu_time_);
    result_.memory_bytes = std::max(result_.memory_bytes, now.memory_bytes);
    stop_if(now.memory_bytes > limits_.memory_bytes, Stop::memory);
    stop_if(now.tasks > limits_.tasks, Stop::tasks);
}

// Left as zombies they would count against the limit on tasks. The first process is left for the
// end: until it is reaped, its id cannot pass to a stranger.
void Run::reap_orphans() {
    for (std::uint64_t turn = 0; turn < limits_.tasks; ++turn) {
        siginfo_t ended{};
        ::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL);
        if (ended.si_pid == 0 || ended.si_pid == process_.id) return;
        rusage usage{};
        ::wait4(ended.si_pid, nullptr, __WALL, &usage);
        reaped_cpu_time_ += as_duration(usage.ru_utime) + as_duration(usage.ru_stime);
    }
}

void Run::end_processes() {
    const pid_t first = std::exchange(process_.id, 0);
    if (first == 0) return;
    if (result_.warm_start) {
        // Only a signal to all is sure to end the others, and that takes the server along.
        ::kill(first, SIGKILL);
        reap(first, first);
        if (cgroup_ != nullptr ? !cgroup_->is_empty() : !own_processes().empty())
            fork_server_.stop();
        return;
    }
    isolation_.kill_all(first);
    reap(first, first);
    // As pid 1 we inherit every process. Otherwise, only the group is sure to have been killed.
    while (reap(::getpid() == 1 ? -1 : -first, first)) continue;
}

// False if no such process is left.
bool Run::reap(pid_t wanted, pid_t first) {
    int status = 0;
    rusage usage{};
    const pid_t ended = TEMP_FAILURE_RETRY(::wait4(wanted, &status, __WALL, &usage));
    if (wanted == first) checked(ended, "wait for the program");
    if (ended < 0) return false;
    reaped_cpu_time_ += as_duration(usage.ru_utime) + as_duration(usage.ru_stime);
    if (ended != first) return true;
    reaped_peak_bytes_ = static_cast<std::uint64_t>(usage.ru_maxrss) * kib;
    result_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return true;
}

// A limit can also be passed between the last check and the end.
void Run::measure() {
    result_.stack_limit_bytes = process_.stack_limit_bytes;
    result_.host_limit = process_.host_limit;
    if (cgroup_ != nullptr) {
        result_.cpu_time = cgroup_->cpu_time();
        result_.memory_bytes = cgroup_->peak_memory_bytes().value_or(reaped_peak_bytes_);
        stop_if(cgroup_->ran_out_of_memory(), Stop::memory);
        result_.tasks_refused = !result_.succeeded() && cgroup_->refused_a_task();
    } else {
        result_.cpu_time = std::max(result_.cpu_time, reaped_cpu_time_);
        result_.memory_bytes = std::max(result_.memory_bytes, reaped_peak_bytes_);
        stop_if(result_.memory_bytes > limits_.memory_bytes, Stop::memory);
    }
    result_.cpu_time -= cpu_before_lap_;
    measure_files(0);
    result_.disk_full = disk_.may_have_refused_a_write();
    stop_if(result_.file_bytes > limits_.file_bytes || result_.signal == SIGXFSZ, Stop::files);
    stop_if(result_.cpu_time > limits_.cpu_time, Stop::cpu_time);
    stop_if(result_.stop == Stop::none && filled_a_file(), Stop::files);
}

// A program that ignores SIGXFSZ can reach RLIMIT_FSIZE while the total is still within its limit,
// if it has removed files that it was given.
bool Run::filled_a_file() const {
    if (result_.file_bytes + staged_bytes_ <= limits_.file_bytes || result_.succeeded())
        return false;
    const int scratch = isolation_.scratch();
    return std::ranges::any_of(list_left_files(scratch), [&](const std::string& name) {
        const Fd file = open_left_file(scratch, name);
        return file && file_size(file.get()) == limits_.file_bytes + 1;
    });
}

void Run::stop_if(bool passed, Stop reason) {
    if (passed && result_.stop == Stop::none) result_.stop = reason;
}

void Run::measure_files(pid_t program) {
    const std::uint64_t written =
        std::max(isolation_.scratch_bytes(program), staged_bytes_) - staged_bytes_;
    result_.file_bytes = std::max(result_.file_bytes, written);
    disk_.sample(written);
}

}  // namespace judge::sandbox
