// The processes of one submission on a communication task, which count as one run.
#pragma once

#include <deque>

#include "grade/tasks/fifo_pair.hpp"
#include "grade/tasks/task.hpp"

namespace judge::grade {

class ProcessGroup {
public:
    struct Member {
        Member(const fs::path& temp_folder, bool standard_streams)
            : fifos(temp_folder, standard_streams) {}

        FifoPair fifos;
        /// Null once it has ended.
        std::unique_ptr<exec::Process> process;
        exec::Outcome outcome;

        /// By its own doing.
        bool has_failed() const {
            return !outcome.succeeded() && outcome.stop != exec::Stop::cancelled;
        }
    };

    /// Makes the FIFOs, and starts nothing.
    ProcessGroup(const CommunicationTask& task, const TestJob& job);

    std::deque<Member>& members() { return members_; }
    /// In the order of the manager's arguments.
    std::vector<fs::path> fifo_paths();

    void start(const check::Case& data, Duration wall_limit);
    /// Takes the outcomes of those that have ended. The manager is shown a proper end, unless the
    /// process never opened its FIFO.
    void collect();

    bool any_running() const;
    bool any_failed() const;
    /// Whether one has passed the output limit with what it wrote after the manager's end.
    bool any_flooded() const;
    /// That of the most active.
    exec::Activity activity();

    /// Ends them all. The outcome is that of the one that failed, with the time of all.
    Execution finish();

private:
    const CommunicationTask& task_;
    const TestJob& job_;
    std::deque<Member> members_;
};

}  // namespace judge::grade
