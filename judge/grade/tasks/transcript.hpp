// Records a dialogue of any length in bounded room, by keeping its start and its end.
#pragma once

#include <deque>
#include <mutex>
#include <string_view>

#include "model/excerpts.hpp"

namespace judge::grade {

/// Safe across threads.
class Transcript {
public:
    void add(Speaker from, std::string_view bytes);
    /// Once nothing more is added.
    Dialogue finish();

private:
    void end_turn();

    std::mutex mutex_;
    Dialogue first_;
    std::deque<Turn> last_;
    std::size_t first_bytes_ = 0;
    std::size_t last_bytes_ = 0;
    std::size_t skipped_ = 0;
    /// The turn under way, as raw bytes. A long one has lost its middle.
    Turn current_;
};

}  // namespace judge::grade
