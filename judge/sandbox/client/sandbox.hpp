// The judge's handle on one supervisor: a persistent sandbox that runs one program at a time.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/bytes.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/client/fork_server_state.hpp"
#include "sandbox/client/program.hpp"
#include "sandbox/host/host.hpp"
#include "sandbox/scratch.hpp"

namespace judge::sandbox {

class SupervisorProcess;

/// What one run is given to read.
struct Inputs {
    /// Standard input. A submission gets a sealed copy, whose pages are not charged to it.
    Bytes input;
    /// See Sandbox::path_of.
    Files files;
    Fifos fifos;
};

struct Launch {
    Strings arguments;
    /// Pipes to another program, in place of the Inputs' input and the Outcome's output.
    int input_pipe = -1;
    int output_pipe = -1;
    /// Or the names of two of the Inputs' FIFOs.
    std::string input_fifo;
    std::string output_fifo;
    bool errors_to_output = false;
};

struct Outcome {
    RunResult result;
    Fd output;
    Fd errors;
};

/// Not for use by two threads at once. After any exception it is broken and must be replaced.
class Sandbox {
public:
    /// Starts the supervisor without waiting for it.
    explicit Sandbox(Host& host);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    /// What the supervisor found, whether or not the host approves of it.
    const Ready& isolation();
    /// Whether it can take another program.
    bool usable() const { return !broken_ && !in_use_; }
    /// If not, it is still cleaning up after its last run, and the next would wait for that.
    bool is_prepared() const;
    /// A program with another plan, or without a `warm_script`, would end a running one.
    const ForkServerState& fork_server() const { return fork_server_; }
    /// Lets the supervisor start cleaning up, so that several can do so at once.
    void hang_up();

    /// Sets up the next run, in an empty scratch folder.
    void load(const Program& program, const Inputs& inputs, const RunLimits& limits);
    /// Where the program finds one of the Inputs' files or FIFOs.
    const std::string& path_of(const std::string& name) const { return paths_.at(name); }
    /// The scratch folder, to put files in. If asked for before the run, it can be read afterwards,
    /// until the next `load`.
    const Fd& scratch();

    void start(const Launch& launch);
    /// Readable once `finish` will not wait.
    int fd() const { return channel_.fd(); }
    /// What the program is doing now. One that has ended counts as asleep.
    Activity activity();
    /// Nothing if the program has ended.
    std::optional<Lap> next_lap(Duration wall_time);
    /// Whether the run has ended, waiting no longer than `patience`.
    bool ended(Duration patience);
    void cancel();
    /// Waits for the run, cancelling it if `cancel_fd` becomes readable.
    Outcome finish(int cancel_fd);

private:
    std::string share(const std::string& name, const Bytes& contents, Mounts& mounts) const;
    Command command_for(const Program& program, const RunLimits& limits) const;
    std::string folder_of(const Program& program) const;
    void need_fork_server(ForkServerPlan plan);
    void show(const Mounts& toolchain, Mounts own, bool afresh);
    void send(WireMessage message, std::initializer_list<int> fds = {});
    Delivery receive();
    template <typename Reply>
    Reply expect(Delivery delivery);

    Host& host_;
    std::string cgroup_prefix_;
    Channel channel_{Fd()};
    std::unique_ptr<SupervisorProcess> process_;
    std::optional<Ready> ready_;
    bool broken_ = false;

    /// What the last of each of these messages held.
    Mounts mounts_;
    Mounts own_mounts_;
    bool is_preparing_ = false;
    ForkServerState fork_server_;
    Command command_;
    Role role_ = Role::tool;
    Fd input_;
    Fd scratch_;
    std::map<std::string, std::string> paths_;
    /// From `load` to `finish`. A run that was given up may have left its files in the sandbox.
    bool in_use_ = false;
    Outcome outcome_;
    std::optional<RunResult> result_;
};

}  // namespace judge::sandbox
