#include "grade/tasks/managed_run.hpp"

#include <algorithm>
#include <utility>

#include "base/interrupt.hpp"
#include "check/manager.hpp"
#include "grade/fair_execution.hpp"
#include "grade/tasks/interaction_clock.hpp"
#include "grade/tasks/process_group.hpp"
#include "sandbox/file_watch.hpp"

namespace judge::grade {
namespace {

using namespace std::chrono_literals;

class ManagedRun {
public:
    ManagedRun(const CommunicationTask& task, const TestJob& job, const check::Case& data)
        : task_(task),
          job_(job),
          group_(task, job),
          rules_(as_manager(task, job.problem, job.limits.cpu_time)) {
        // We enforce the submission's wall limit ourselves, leaving out the manager's time.
        rules_.limits.wall_time += 3 * job.limits.wall_time;
        manager_ =
            check::start_manager(rules_, task, data, group_.fifo_paths(), job.context.runner());
        group_.start(data, rules_.limits.wall_time + 10 * long_wait);
        started_ = sampled_ = Clock::now();
    }

    Execution run() {
        while (manager_ && !group_.any_failed() && !must_stop()) step(usual_pause);
        if (group_.any_failed()) settle();
        if (job_.cancellation.is_requested()) return group_.finish();
        if (!manager_) return after_manager();
        return group_.any_failed() ? group_.finish() : time_out();
    }

    /// A sandbox whose program is dropped while it runs cannot be used again.
    void abandon_manager() {
        if (!manager_) return;
        manager_->cancel();
        manager_->finish();
    }

private:
    using Member = ProcessGroup::Member;

    static constexpr Duration usual_pause = 20ms;
    static constexpr Duration short_pause = 2ms;
    // How long a manager may sleep before we stop expecting it to act.
    static constexpr Duration long_wait = 1s;

    bool must_stop() const {
        return clock_.expired() || group_.any_flooded() || job_.cancellation.is_requested();
    }

    bool any_pair(const auto& test) {
        return std::ranges::any_of(group_.members(),
                                   [&](Member& member) { return test(member.fifos); });
    }

    // Those whose ends may be shown once everyone is seen to wait: a writer that closed its FIFO is
    // then not dying, and a manager that fails afterwards does so on what it is shown.
    std::vector<exec::Fifo*> closed_fifos() {
        std::vector<exec::Fifo*> closed;
        for (Member& member : group_.members()) {
            for (exec::Fifo* fifo : member.fifos.both()) {
                const bool was_closed = fifo->closed_by_a_writer();
                if (manager_ && !fifo->is_released() &&
                    (member.process ? was_closed : member.outcome.succeeded()))
                    closed.push_back(fifo);
            }
        }
        return closed;
    }

    bool manager_is_idle() { return !manager_ || manager_->asleep_or_ended(); }
    bool all_wait() { return manager_is_idle() && group_.activity() >= exec::Activity::asleep; }

    // Waits for something to happen, for at most `pause`, and does what follows from it.
    void step(Duration pause) {
        std::vector<int> watched{manager_ ? manager_->fd() : -1, job_.cancellation.fd(),
                                 exec::Fifo::events_fd()};
        for (Member& member : group_.members()) {
            if (member.process) watched.push_back(member.process->fd());
            member.fifos.discard(watched);
        }
        const bool is_closing = !closed_fifos().empty();
        wait_readable(watched, is_closing ? short_pause : pause);
        // A program that is dying has closed its files too. Asked twice, it shows that it has
        // ended.
        const bool may_release = is_closing && all_wait() && all_wait();
        collect();
        if (may_release) std::ranges::for_each(closed_fifos(), &exec::Fifo::release);
        if (since(sampled_) >= usual_pause) sample();
    }

    void collect() {
        group_.collect();
        if (!manager_ || !manager_->ended()) return;
        ending_ = std::exchange(manager_, nullptr)->finish();
        for (Member& member : group_.members()) member.fifos.note_end_of(FifoPair::Side::manager);
    }

    void sample() {
        const InteractionSample sample{.submission = group_.activity(),
                                       .interactor_idle = manager_is_idle()};
        // One sample cannot stand for a long time in which we ourselves were held up.
        if (group_.any_running()) clock_.add(sample, std::min(since(sampled_), 10 * usual_pause));
        sampled_ = Clock::now();
        admit_readers(sample.interactor_idle && sample.submission >= exec::Activity::asleep);
        // Matters only to a run that outlasts the wall limit, so others are spared the cost.
        if (since(started_) > job_.limits.wall_time && group_.any_running()) exchanged();
    }

    // While both sides live, the writer may open the FIFO again, unless it is waiting too.
    void admit_readers(bool all_are_waiting) {
        for (Member& member : group_.members()) {
            for (const exec::Fifo* fifo : member.fifos.both()) {
                if (fifo->is_released() && (all_are_waiting || !member.process || !manager_))
                    fifo->admit_reader();
            }
            if (all_are_waiting && manager_ && !member.process) member.fifos.unblock_manager();
        }
    }

    // Whether a FIFO that a running process has was read or written since the last call.
    bool exchanged() {
        const bool fired = exchanges_.fired();
        if (fired) last_exchange_ = since(started_);
        for (Member& member : group_.members()) {
            for (const exec::Fifo* fifo : member.fifos.both()) {
                if (member.process) exchanges_.arm(fifo->read_end(), IN_ACCESS | IN_MODIFY);
            }
        }
        return fired;
    }

    // One side has failed. Lets the rest run until they wait for it, or the manager ends.
    void settle() {
        constexpr int quiet_checks = 4;
        const bool had_manager = manager_ != nullptr;
        const Clock::time_point start = Clock::now();
        Clock::time_point active = start;
        bool may_yet_act = false;
        for (int quiet = 0; bool(manager_) == had_manager && !must_stop();) {
            if (!manager_ && !group_.any_running()) return;
            // On a busy host, a manager may take longer to start than a short limit allows.
            if (had_manager && since(start) > job_.limits.wall_time + 5 * long_wait) return;
            // A manager can wake, read a process's last words and end, all between two checks.
            const bool had_words = std::exchange(
                may_yet_act, manager_ && any_pair(std::mem_fn(&FifoPair::has_last_words)));
            // They are asked one by one, so work that passes between them shows only in the FIFOs.
            const bool is_quiet =
                had_words == may_yet_act && all_wait() && !exchanged() && closed_fifos().empty();
            quiet = is_quiet ? quiet + 1 : 0;
            if (!is_quiet) active = Clock::now();
            if (quiet >= quiet_checks && (!may_yet_act || since(active) > long_wait)) return;
            admit_readers(is_quiet);
            step(short_pause);
        }
    }

    Execution after_manager() {
        check::Judgement judgement = check::read_manager(rules_, task_, ending_);
        const Status status = judgement.result.status;
        if (status == Status::je) return after_failed_manager(std::move(judgement));
        if (status == Status::ac) {
            for (Member& member : group_.members()) member.fifos.release();
            while (group_.any_running() && !must_stop()) step(usual_pause);
        }
        Execution execution = finish();
        execution.output = judgement.record;
        // An acceptance does not excuse a failure. A checker may yet find an earlier cause.
        const bool stands = status == Status::ac && !task_.output_is_checked
                                ? execution.outcome.succeeded()
                                : execution.outcome.cpu_time <= job_.limits.cpu_time;
        if (stands) execution.judgement = std::move(judgement);
        return execution;
    }

    Execution after_failed_manager(check::Judgement judgement) {
        // One that is stuck in a loop of its own has long been silent.
        const bool was_kept_busy = group_.any_running() && last_exchange_ > since(started_) / 2 &&
                                   used_up_its_time(ending_, rules_.limits.cpu_time);
        settle();
        const bool has_failed = group_.any_failed() || group_.any_flooded();
        Execution execution = group_.finish();
        if (has_failed) return execution;
        if (was_kept_busy) {
            judgement.result = {
                Status::tle,
                for_anyone("the program passed the wall time limit of " +
                           seconds_text(job_.limits.wall_time) +
                           ", and kept the manager busy until that ran out of time too")};
        } else if (any_pair([](FifoPair& pair) {
                       return pair.was_never_opened() && pair.to_manager().is_released();
                   })) {
            judgement.result = {
                Status::wa,
                for_anyone("the program ended without opening its FIFO to the manager") +
                    for_jury("; then " + judgement.result.message.jury)};
        }
        execution.judgement = std::move(judgement);
        return execution;
    }

    Execution finish() {
        Execution execution = group_.finish();
        exec::Outcome& outcome = execution.outcome;
        const bool has_failed = !outcome.succeeded() && outcome.stop != exec::Stop::cancelled;
        if (has_failed || !clock_.expired()) return execution;
        clock_.pass_wall_limit(outcome);
        execution.hint =
            task_.standard_streams
                ? "does it flush its output before it waits for a reply?"
                : "does it open its FIFOs, and flush its output before it waits for a reply?";
        return execution;
    }

    Execution time_out() {
        Execution execution = finish();
        if (!clock_.blocked_too_long() || !manager_hangs()) return execution;
        execution.judgement = check::Judgement{
            .result = {
                .status = Status::je,
                .message = for_anyone("the manager hangs: it neither reads its FIFOs nor ends")}};
        return execution;
    }

    // The processes have been ended. A manager that was waiting for them wakes at the end of its
    // input, and one that was waiting for room, once its output is dropped.
    bool manager_hangs() {
        for (Member& member : group_.members()) {
            member.fifos.note_end_of(FifoPair::Side::process);
            member.fifos.release();
        }
        for (const Clock::time_point start = Clock::now(); since(start) < long_wait;) {
            step(short_pause);
            if (!manager_ || !manager_is_idle() || job_.cancellation.is_requested()) return false;
        }
        return true;
    }

    const CommunicationTask& task_;
    const TestJob& job_;
    ProcessGroup group_;
    check::Checker rules_;
    /// Null once it has ended.
    std::unique_ptr<exec::Process> manager_;
    exec::Outcome ending_;
    InteractionClock clock_{job_.limits.wall_time};
    Clock::time_point started_;
    Clock::time_point sampled_;
    sandbox::FileWatch exchanges_;
    /// When, from the start, a FIFO was last seen in use.
    Duration last_exchange_{};
};

}  // namespace

check::Checker as_manager(const CommunicationTask& task, const PreparedProblem& problem,
                          Duration time_limit) {
    check::Checker manager = as_checker(problem.programs().of_task.at(0), problem, nullptr);
    const auto processes = static_cast<Duration::rep>(task.processes);
    manager.limits.cpu_time = std::max<Duration>(processes * (time_limit + 1s), 10s);
    manager.limits.wall_time = wall_time_for(manager.limits.cpu_time);
    return manager;
}

Execution run_managed(const CommunicationTask& task, const TestJob& job, const check::Case& data) {
    ManagedRun managed(task, job, data);
    Execution execution = managed.run();
    managed.abandon_manager();
    return execution;
}

}  // namespace judge::grade
