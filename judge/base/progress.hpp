// How far a long command has come. The work counts its steps here, and a display may read them.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace judge {

/// The time that some steps will take, going by the latest ones: those of a command come in runs of
/// like cost, such as one solver's tests.
class Pace {
public:
    explicit Pace(Clock::time_point start) : ends_{start} {}

    void note_step(Clock::time_point end);
    /// Nothing until a step has ended.
    std::optional<Duration> time_for(std::size_t steps, Clock::time_point now) const;

private:
    std::deque<Clock::time_point> ends_;
};

/// Safe across threads.
class Progress {
public:
    struct Reading {
        std::string stage;
        std::size_t done = 0;
        /// Zero if only a deadline ends the stage.
        std::size_t total = 0;
        std::optional<Duration> left;
    };

    /// Under way for as long as it exists.
    class Stage {
    public:
        Stage(Progress& progress, std::string name, std::size_t total,
              std::optional<Clock::time_point> deadline = {});
        Stage(const Stage&) = delete;
        Stage& operator=(const Stage&) = delete;
        ~Stage();

        void step();
        /// Steps that turned out not to be needed. They say nothing about the pace.
        void skip(std::size_t steps);

    private:
        friend class Progress;

        Progress& progress_;
        Reading state_;
        std::optional<Clock::time_point> deadline_;
        Pace pace_{Clock::now()};
    };

    /// Of the stage that began last, if any is under way.
    std::optional<Reading> read() const;

private:
    mutable std::mutex mutex_;
    std::vector<const Stage*> stages_;
};

}  // namespace judge
