#include "grade/tasks/interactive.hpp"

#include <array>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "grade/checking.hpp"
#include "grade/fair_execution.hpp"
#include "grade/interaction_pipe.hpp"
#include "grade/tasks/interaction_clock.hpp"
#include "sandbox/file_watch.hpp"

namespace judge::grade {
namespace {

using namespace std::chrono_literals;
using sandbox::Stop;

constexpr Duration sample_interval = 20ms;
// How long an interactor may sleep before we stop expecting it to act.
constexpr Duration patience = 1s;

bool interactor_said(Status status, const Execution& execution) {
    return execution.interactor && execution.interactor->result.status == status;
}

class Interaction {
public:
    Interaction(const TestJob& job, const check::Case& data, InteractionPipe::Kind kind)
        : job_(job),
          interactor_(as_checker(*job.problem.built_interactor, job.problem, &job.submission)),
          solution_(job.worker.submission_box()),
          jury_(job.worker.jury_box()),
          to_jury_(kind) {
        sandbox::Launch launch = load_submission(job, Bytes());
        launch.input_pipe = to_solution_.read_end();
        launch.output_pipe = to_jury_.write_end();
        // The interactor is not stopped until the submission has had all of its wall limit. We
        // enforce that limit ourselves, leaving out the time that the interactor works.
        check::Checker extended = interactor_;
        extended.limits.cpu_time += launch.limits.wall_time;
        extended.limits.wall_time += 2 * launch.limits.wall_time;
        launch.limits.wall_time = extended.limits.wall_time + 10 * patience;

        check::start_interactor(extended, data, to_jury_.read_end(), to_solution_.write_end(),
                                jury_);
        to_solution_.close_write_end();
        solution_.start(launch);
        started_ = sampled_ = Clock::now();
    }

    Execution run() {
        Execution execution = converse();
        if (!sent_too_much()) return execution;
        execution.outcome.stop = Stop::output;
        execution.interactor.reset();
        return execution;
    }

private:
    Execution converse() {
        while (!solution_.ended() && !jury_.ended()) {
            if (clock_.expired()) return time_out();
            if (sent_too_much()) return abandon_both();
            if (job_.worker.is_cancelled()) solution_.cancel();
            wait_readable(std::array{solution_.fd(), jury_.fd(), cancel_fd_}, sample_interval);
            if (sample_if_due()) watch_for_exchanges();
        }
        if (jury_.ended()) return after_interactor();
        Execution execution{.outcome = solution_.finish()};
        if (execution.outcome.succeeded()) {
            to_jury_.close_write_end();
            while (!jury_.ended()) discard_some(to_solution_, jury_);
        } else if (!interactor_gets_there_first(execution.outcome)) {
            abandon(jury_);
            return execution;
        }
        return with_judgement(std::move(execution), hear_interactor(jury_.finish(cancel_fd_)));
    }

    bool sent_too_much() const { return to_jury_.read_bytes() > job_.limits.output_bytes; }

    static sandbox::Outcome abandon(sandbox::Sandbox& box) {
        box.cancel();
        return box.finish();
    }

    Execution abandon_both() {
        Execution execution{.outcome = abandon(solution_)};
        abandon(jury_);
        return execution;
    }

    bool sample_if_due() {
        const Duration period = since(sampled_);
        if (period < sample_interval) return false;
        sampled_ = Clock::now();
        const InteractionSample sample{.submission = solution_.activity(),
                                       .interactor_idle = jury_.asleep_or_ended(),
                                       .flooded = to_jury_.is_full(),
                                       .unread_bytes = to_jury_.unread_bytes()};
        // One sample cannot stand for a long time in which we ourselves were held up.
        clock_.add(sample, std::min(period, 10 * sample_interval));
        return true;
    }

    // Matters only to a run that outlasts the wall limit, so others are spared the cost.
    void watch_for_exchanges() {
        if (since(started_) < job_.limits.wall_time) return;
        if (exchanges_.fired()) last_exchange_ = since(started_);
        exchanges_.arm(to_jury_.read_end(), IN_ACCESS);
        exchanges_.arm(to_solution_.read_end(), IN_MODIFY);
    }

    // What one side still writes must not block it, now that the other has gone.
    std::size_t discard_some(InteractionPipe& pipe, sandbox::Sandbox& writer) const {
        const auto ready =
            wait_readable(std::array{writer.fd(), cancel_fd_, pipe.read_end()}, sample_interval);
        if (ready == 1U) writer.cancel();
        return ready == 2U ? pipe.discard() : 0;
    }

    Execution after_interactor() {
        sandbox::Outcome ending = jury_.finish();
        check::Judgement judgement =
            was_kept_busy(ending) ? endless_dialogue() : hear_interactor(std::move(ending));
        if (judgement.result.status != Status::ac) {
            return with_judgement({.outcome = abandon(solution_)}, std::move(judgement));
        }
        std::uint64_t discarded = 0;
        const auto too_much = [&] {
            return discarded + to_jury_.unread_bytes() > job_.limits.output_bytes;
        };
        while (!solution_.ended() && !too_much() && !clock_.expired()) {
            discarded += discard_some(to_jury_, solution_);
            sample_if_due();
        }
        Execution execution{.outcome = abandon(solution_)};
        if (clock_.expired() && execution.outcome.stop == Stop::cancelled) {
            pass_wall_limit(execution.outcome);
        }
        if (too_much()) execution.outcome.stop = Stop::output;
        return with_judgement(std::move(execution), std::move(judgement));
    }

    // Whether the interactor ran out of time while it was still reading and answering a submission
    // that would not end. One that is stuck in a loop of its own has long been silent.
    bool was_kept_busy(const sandbox::Outcome& ending) {
        if (ending.stop != Stop::cpu_time && ending.stop != Stop::wall_time) return false;
        if (solution_.ended() || last_exchange_ < since(started_) / 2) return false;
        if (ending.cpu_time > interactor_.limits.cpu_time) return true;
        return !may_have_been_crowded_out(ending) && !host_is_overloaded();
    }

    check::Judgement endless_dialogue() const {
        return {{.status = Status::tle,
                 .message = "the program passed the wall time limit of " +
                            seconds_text(job_.limits.wall_time) +
                            ", and kept the interactor busy until that ran out of time too"}};
    }

    // The submission has failed. Whether the interactor, given what was written, ends by itself.
    bool interactor_gets_there_first(const sandbox::Outcome& failure) {
        if (failure.stop != Stop::none && failure.stop != Stop::memory) return jury_.ended();
        const Clock::time_point start = Clock::now();
        for (Duration slept{}; slept < patience && !job_.worker.is_cancelled();) {
            const bool has_more_to_do = to_jury_.unread_bytes() > 0 || to_solution_.is_closed();
            const bool asleep = jury_.asleep_or_ended();
            if (jury_.ended(1ms)) return true;
            // Asked twice, since a thread of its own can be handing work to another.
            if (asleep && !has_more_to_do && jury_.asleep_or_ended()) return jury_.ended(2ms);
            if (asleep) slept += 1ms;
            if (since(start) > job_.limits.wall_time) break;
        }
        return jury_.ended();
    }

    void pass_wall_limit(sandbox::Outcome& outcome) const {
        outcome.stop = Stop::wall_time;
        if (clock_.blocked_too_long()) return;
        outcome.held_up =
            std::max(outcome.wall_time - outcome.cpu_time - clock_.blocked(), Duration{});
    }

    Execution time_out() {
        const bool flooded = to_jury_.is_full();
        Execution execution{.outcome = abandon(solution_)};
        pass_wall_limit(execution.outcome);
        const bool hangs = clock_.blocked_too_long() && !flooded && interactor_hangs();
        abandon(jury_);
        if (!hangs) return execution;
        return with_judgement(
            std::move(execution),
            {{.status = Status::je,
              .message = "the interactor hangs: it neither reads its input nor ends"}});
    }

    // The submission has been ended. An interactor that was waiting for it wakes at the end of its
    // input.
    bool interactor_hangs() {
        const auto has_spoken = [this] {
            return to_solution_.unread_bytes() > 0 || to_solution_.is_closed();
        };
        if (has_spoken()) return false;
        if (to_jury_.unread_bytes() > 0) return clock_.input_ignored();
        to_jury_.close_write_end();
        return !jury_.ended(patience) && jury_.asleep_or_ended() && !has_spoken() && !jury_.ended();
    }

    // A rejection stands in the extra time, or a submission could use that time to escape it.
    check::Judgement hear_interactor(sandbox::Outcome ending) {
        check::Judgement judgement = check::read_interactor(interactor_, ending, jury_);
        if (judgement.result.status != Status::ac ||
            ending.cpu_time <= interactor_.limits.cpu_time) {
            return judgement;
        }
        ending.stop = Stop::cpu_time;
        return check::read_interactor(interactor_, ending, jury_);
    }

    // An acceptance does not excuse a submission that goes on to fail.
    static Execution with_judgement(Execution execution, check::Judgement judgement) {
        execution.output = judgement.record;
        if (judgement.result.status != Status::ac || execution.outcome.succeeded()) {
            execution.interactor = std::move(judgement);
        }
        return execution;
    }

    const TestJob& job_;
    const int cancel_fd_ = job_.worker.cancel_fd();
    const check::Checker interactor_;
    sandbox::Sandbox& solution_;
    sandbox::Sandbox& jury_;
    InteractionPipe to_solution_;
    InteractionPipe to_jury_;
    InteractionClock clock_{job_.limits.wall_time};
    Clock::time_point started_;
    Clock::time_point sampled_;
    sandbox::FileWatch exchanges_;
    /// When, from the start, the interactor was last seen to read or write.
    Duration last_exchange_{};
};

}  // namespace

Execution interact(const TestJob& job, const check::Case& data) {
    Execution first = Interaction(job, data, InteractionPipe::Kind::direct).run();
    if (!interactor_said(Status::je, first) || job.worker.is_cancelled()) return first;

    log::debug(job.test.name + ": the interactor failed; running it again to count its input");
    Execution counted = Interaction(job, data, InteractionPipe::Kind::counted).run();
    // Counting slows the exchange, so any other verdict of that run could be our doing.
    return counted.outcome.stop == Stop::output ? std::move(counted) : std::move(first);
}

}  // namespace judge::grade
