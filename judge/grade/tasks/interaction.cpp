#include "grade/tasks/interaction.hpp"

#include <array>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "exec/pipe.hpp"
#include "grade/checking.hpp"
#include "grade/fair_execution.hpp"
#include "grade/tasks/interaction_clock.hpp"
#include "grade/tasks/submission_command.hpp"
#include "sandbox/file_watch.hpp"

namespace judge::grade {
namespace {

using namespace std::chrono_literals;
using exec::Stop;

constexpr Duration sample_interval = 20ms;
// How long an interactor may sleep before we stop expecting it to act.
constexpr Duration patience = 1s;

bool interactor_said(Status status, const Execution& execution) {
    return execution.judgement && execution.judgement->result.status == status;
}

exec::ProgramPipe::Listener listener_for(const TestJob& job, Speaker speaker) {
    if (job.transcript == nullptr) return {};
    return std::bind_front(&Transcript::add, job.transcript, speaker);
}

class Interaction {
public:
    Interaction(const TestJob& job, const check::Case& data, exec::ProgramPipe::Kind kind)
        : job_(job),
          interactor_(
              as_checker(job.problem.programs().of_task.at(0), job.problem, &job.submission)),
          to_submission_(exec::ProgramPipe::Kind::direct, listener_for(job, Speaker::interactor)),
          to_jury_(kind, listener_for(job, Speaker::submission)) {
        exec::Command command = submission_command(job, data, false);
        command.input_pipe = to_submission_.read_end();
        command.output_pipe = to_jury_.write_end();
        // The interactor is not stopped until the submission has had all of its wall limit. We
        // enforce that limit ourselves, leaving out the time that the interactor works.
        check::Checker extended = interactor_;
        extended.limits.cpu_time += command.limits.wall_time;
        extended.limits.wall_time += 2 * command.limits.wall_time;
        command.limits.wall_time = extended.limits.wall_time + 10 * patience;

        exec::Runner& runner = job.context.runner();
        jury_ = check::start_interactor(extended, data, to_jury_.read_end(),
                                        to_submission_.write_end(), runner);
        to_submission_.close_write_end();
        submission_ = runner.start(std::move(command));
        started_ = sampled_ = Clock::now();
    }

    Execution run() {
        Execution execution = converse();
        if (!sent_too_much()) return execution;
        execution.outcome.stop = Stop::output;
        execution.judgement.reset();
        return execution;
    }

private:
    Execution converse() {
        while (!submission_->ended() && !jury_->ended()) {
            if (clock_.expired()) return time_out();
            if (sent_too_much()) return abandon_both();
            if (job_.cancellation.is_requested()) submission_->cancel();
            wait_readable(std::array{submission_->fd(), jury_->fd(), cancel_fd_}, sample_interval);
            if (sample_if_due()) watch_for_exchanges();
        }
        if (jury_->ended()) return after_interactor();
        Execution execution{.outcome = submission_->finish()};
        if (execution.outcome.succeeded()) {
            to_jury_.close_write_end();
            while (!jury_->ended()) discard_some(to_submission_, *jury_);
        } else if (!interactor_gets_there_first(execution.outcome)) {
            abandon(*jury_);
            return execution;
        }
        return with_judgement(std::move(execution),
                              hear_interactor(jury_->finish_unless(cancel_fd_)));
    }

    bool sent_too_much() const { return to_jury_.read_bytes() > job_.limits.output_bytes; }

    static exec::Outcome abandon(exec::Process& process) {
        process.cancel();
        return process.finish();
    }

    Execution abandon_both() {
        Execution execution{.outcome = abandon(*submission_)};
        abandon(*jury_);
        return execution;
    }

    bool sample_if_due() {
        const Duration period = since(sampled_);
        if (period < sample_interval) return false;
        sampled_ = Clock::now();
        const InteractionSample sample{.submission = submission_->activity(),
                                       .interactor_idle = jury_->asleep_or_ended(),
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
        exchanges_.arm(to_submission_.read_end(), IN_MODIFY);
    }

    // What one side still writes must not block it, now that the other has gone.
    std::size_t discard_some(exec::ProgramPipe& pipe, exec::Process& writer) const {
        const auto ready =
            wait_readable(std::array{writer.fd(), cancel_fd_, pipe.read_end()}, sample_interval);
        if (ready == 1U) writer.cancel();
        return ready == 2U ? pipe.discard() : 0;
    }

    Execution after_interactor() {
        exec::Outcome ending = jury_->finish();
        check::Judgement judgement =
            was_kept_busy(ending) ? endless_dialogue() : hear_interactor(std::move(ending));
        if (judgement.result.status != Status::ac) {
            return with_judgement({.outcome = abandon(*submission_)}, std::move(judgement));
        }
        std::uint64_t discarded = 0;
        const auto too_much = [&] {
            return discarded + to_jury_.unread_bytes() > job_.limits.output_bytes;
        };
        while (!submission_->ended() && !too_much() && !clock_.expired()) {
            discarded += discard_some(to_jury_, *submission_);
            sample_if_due();
        }
        Execution execution{.outcome = abandon(*submission_)};
        if (clock_.expired() && execution.outcome.stop == Stop::cancelled) {
            clock_.pass_wall_limit(execution.outcome);
        }
        if (too_much()) execution.outcome.stop = Stop::output;
        return with_judgement(std::move(execution), std::move(judgement));
    }

    // Whether the interactor ran out of time while it was still reading and answering a submission
    // that would not end. One that is stuck in a loop of its own has long been silent.
    bool was_kept_busy(const exec::Outcome& ending) {
        if (submission_->ended() || last_exchange_ < since(started_) / 2) return false;
        return used_up_its_time(ending, interactor_.limits.cpu_time);
    }

    check::Judgement endless_dialogue() const {
        return {{.status = Status::tle,
                 .message =
                     for_anyone("the program passed the wall time limit of " +
                                seconds_text(job_.limits.wall_time) +
                                ", and kept the interactor busy until that ran out of time too")}};
    }

    // The submission has failed. Whether the interactor, given what was written, ends by itself.
    bool interactor_gets_there_first(const exec::Outcome& failure) {
        if (failure.stop != Stop::none && failure.stop != Stop::memory) return jury_->ended();
        const Clock::time_point start = Clock::now();
        for (Duration slept{}; slept < patience && !job_.cancellation.is_requested();) {
            const bool has_more_to_do = to_jury_.unread_bytes() > 0 || to_submission_.is_closed();
            const bool asleep = jury_->asleep_or_ended();
            if (jury_->ended_within(1ms)) return true;
            // Asked twice, since a thread of its own can be handing work to another.
            if (asleep && !has_more_to_do && jury_->asleep_or_ended())
                return jury_->ended_within(2ms);
            if (asleep) slept += 1ms;
            if (since(start) > job_.limits.wall_time) break;
        }
        return jury_->ended();
    }

    Execution time_out() {
        const bool flooded = to_jury_.is_full();
        Execution execution{.outcome = abandon(*submission_)};
        clock_.pass_wall_limit(execution.outcome);
        const bool hangs = clock_.blocked_too_long() && !flooded && interactor_hangs();
        abandon(*jury_);
        if (!hangs) return execution;
        return with_judgement(
            std::move(execution),
            {{.status = Status::je,
              .message = for_anyone("the interactor hangs: it neither reads its input nor ends")}});
    }

    // The submission has been ended. An interactor that was waiting for it wakes at the end of its
    // input.
    bool interactor_hangs() {
        const auto has_spoken = [this] {
            return to_submission_.unread_bytes() > 0 || to_submission_.is_closed();
        };
        if (has_spoken()) return false;
        if (to_jury_.unread_bytes() > 0) return clock_.input_ignored();
        to_jury_.close_write_end();
        return !jury_->ended_within(patience) && jury_->asleep_or_ended() && !has_spoken() &&
               !jury_->ended();
    }

    // A rejection stands in the extra time, or a submission could use that time to escape it.
    check::Judgement hear_interactor(exec::Outcome ending) {
        check::Judgement judgement = check::read_interactor(interactor_, ending);
        if (judgement.result.status != Status::ac ||
            ending.cpu_time <= interactor_.limits.cpu_time) {
            return judgement;
        }
        ending.stop = Stop::cpu_time;
        return check::read_interactor(interactor_, ending);
    }

    // An acceptance does not excuse a submission that goes on to fail.
    static Execution with_judgement(Execution execution, check::Judgement judgement) {
        execution.output = judgement.record;
        if (judgement.result.status != Status::ac || execution.outcome.succeeded()) {
            execution.judgement = std::move(judgement);
        }
        return execution;
    }

    const TestJob& job_;
    const int cancel_fd_ = job_.cancellation.fd();
    const check::Checker interactor_;
    exec::ProgramPipe to_submission_;
    exec::ProgramPipe to_jury_;
    std::unique_ptr<exec::Process> submission_;
    std::unique_ptr<exec::Process> jury_;
    InteractionClock clock_{job_.limits.wall_time};
    Clock::time_point started_;
    Clock::time_point sampled_;
    sandbox::FileWatch exchanges_;
    /// When, from the start, the interactor was last seen to read or write.
    Duration last_exchange_{};
};

}  // namespace

Execution interact(const TestJob& job, const check::Case& data) {
    Execution first = Interaction(job, data, exec::ProgramPipe::Kind::direct).run();
    const bool was_counted = job.transcript != nullptr;
    if (was_counted || !interactor_said(Status::je, first) || job.cancellation.is_requested())
        return first;

    log::debug(job.test.name + ": the interactor failed; running it again to count its input");
    Execution counted = Interaction(job, data, exec::ProgramPipe::Kind::counted).run();
    // Counting slows the exchange, so any other verdict of that run could be our doing.
    return counted.outcome.stop == Stop::output ? std::move(counted) : std::move(first);
}

}  // namespace judge::grade
