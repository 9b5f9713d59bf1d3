// The two FIFOs between a manager and one process of a submission.
#pragma once

#include <array>

#include "base/temp_folder.hpp"
#include "exec/fifo.hpp"

namespace judge::grade {

/// The FIFOs are named by the direction that CMS gives them. Some managers and their stubs swap
/// the two, so unless they are a process's standard streams, the direction is told from their use.
class FifoPair {
public:
    enum class Side { manager, process };

    /// They get a folder of their own, whose name no other process can guess.
    FifoPair(const fs::path& temp_folder, bool directions_are_known);

    exec::Fifo& to_manager() { return to_manager_; }
    exec::Fifo& to_process() { return to_process_; }
    std::array<exec::Fifo*, 2> both() { return {&to_manager_, &to_process_}; }

    /// One side has ended. What the other still writes is from now on for `discard`.
    void note_end_of(Side side);
    /// Lets the other side see that end.
    void release();

    /// Drops some of what nobody will read. Adds to `watched` what to wait on for more.
    void discard(std::vector<int>& watched);
    /// What the process has written since the manager ended.
    std::uint64_t excess_bytes() const { return first_to_end_ == Side::manager ? discarded_ : 0; }
    /// Whether the process ended first, and left something that the manager has yet to read.
    bool has_last_words();
    /// Whether the process ended first, without having opened its FIFO to the manager.
    bool was_never_opened() const { return was_never_opened_; }
    /// For when the process has ended and the manager sleeps. A process can open either FIFO for
    /// writing, so one that is full and that the manager holds is the manager's output after all.
    void unblock_manager();

private:
    TempFolder folder_;
    exec::Fifo to_manager_;
    exec::Fifo to_process_;
    bool directions_are_known_;
    std::optional<Side> first_to_end_;
    /// Those that the side that has ended did not write to.
    std::vector<exec::Fifo*> unheard_;
    std::uint64_t discarded_ = 0;
    bool was_never_opened_ = false;
};

}  // namespace judge::grade
