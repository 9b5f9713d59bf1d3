#include "grade/tasks/transcript.hpp"

#include <utility>

#include "check/excerpt.hpp"

namespace judge::grade {
namespace {

// These hold for each end, of a turn and of the dialogue.
constexpr std::size_t turn_end_bytes = 512;
constexpr std::size_t dialogue_end_turns = 30;
constexpr std::size_t dialogue_end_bytes = 4 * kib;

}  // namespace

void Transcript::add(Speaker from, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    if (from != current_.from) end_turn();
    current_.from = from;
    std::string& text = current_.text.append(bytes);
    // A little more than will be shown, so that the cut is noticed and falls between characters.
    constexpr std::size_t kept = turn_end_bytes + 4;
    if (text.size() > 2 * kept) text.erase(kept, text.size() - 2 * kept);
}

void Transcript::end_turn() {
    if (current_.text.empty()) return;
    Turn turn{current_.from, check::excerpt_ends(std::exchange(current_.text, {}), turn_end_bytes)};
    if (first_.size() < dialogue_end_turns && first_bytes_ < dialogue_end_bytes) {
        first_bytes_ += turn.text.size();
        first_.push_back(std::move(turn));
        return;
    }
    last_bytes_ += turn.text.size();
    last_.push_back(std::move(turn));
    while (last_.size() > dialogue_end_turns ||
           (last_bytes_ > dialogue_end_bytes && last_.size() > 2)) {
        last_bytes_ -= last_.front().text.size();
        last_.pop_front();
        ++skipped_;
    }
}

Dialogue Transcript::finish() {
    const std::lock_guard lock(mutex_);
    end_turn();
    if (!last_.empty()) last_.front().skipped = skipped_;
    first_.insert(first_.end(), last_.begin(), last_.end());
    return std::move(first_);
}

}  // namespace judge::grade
