#include "grade/tasks/fifo_pair.hpp"

#include <algorithm>

namespace judge::grade {

FifoPair::FifoPair(const fs::path& temp_folder, bool directions_are_known)
    : folder_(temp_folder),
      to_manager_(folder_.path() / "to_manager"),
      to_process_(folder_.path() / "to_process"),
      directions_are_known_(directions_are_known) {}

// A program closes all of its files as it ends, so a FIFO that no writer has closed was not its
// own.
void FifoPair::note_end_of(Side side) {
    if (first_to_end_) return;
    first_to_end_ = side;
    if (directions_are_known_)
        return unheard_.push_back(side == Side::manager ? &to_manager_ : &to_process_);
    was_never_opened_ = side == Side::process && !to_manager_.closed_by_anyone();
    for (exec::Fifo* fifo : both()) {
        if (!fifo->closed_by_a_writer()) unheard_.push_back(fifo);
    }
}

void FifoPair::unblock_manager() {
    for (exec::Fifo* fifo : {&to_process_, &to_manager_}) {
        if (unheard_.empty() && fifo->is_released() && fifo->has_writer() && fifo->is_full())
            unheard_.push_back(fifo);
    }
}

void FifoPair::release() {
    for (exec::Fifo* fifo : both()) fifo->release();
}

void FifoPair::discard(std::vector<int>& watched) {
    for (const exec::Fifo* fifo : unheard_) {
        discarded_ += fifo->discard();
        if (fifo->has_writer()) watched.push_back(fifo->read_end());
    }
}

bool FifoPair::has_last_words() {
    return first_to_end_ == Side::process && std::ranges::any_of(both(), [this](exec::Fifo* fifo) {
               return std::ranges::count(unheard_, fifo) == 0 && fifo->unread_bytes() > 0;
           });
}

}  // namespace judge::grade
