// Where each id's line is in a file of results. It is a temporary database, so that a batch of any
// size takes the same memory.
#pragma once

#include "base/sqlite.hpp"
#include "model/verdict.hpp"

namespace judge::batch {

struct Span {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

/// For one thread at a time. Every failure is a JudgeError.
class ResultIndex {
public:
    struct Line {
        Span span;
        /// Empty for a line that is never to be kept.
        std::string fingerprint;
        Status status = Status::skip;
    };
    /// The lines of claimed ids are kept. Those of other ids are withdrawn.
    enum class Fate { kept, withdrawn };
    struct Totals {
        std::uint64_t kept_bytes = 0;
        std::uint64_t withdrawn_lines = 0;
    };

    ResultIndex();

    void put(const std::string& id, const Line& line);
    /// An empty line if the id has none.
    Line find(const std::string& id);
    /// False if it has been claimed before.
    bool claim(const std::string& id);
    void withdraw(Span span);

    /// Goes in the file's order.
    void for_each(Fate fate, const std::function<void(Span)>& visit);
    Totals totals();

private:
    void query(const std::string& name, const std::vector<SqlValue>& arguments,
               const Sqlite::UseRow& use = nullptr);

    Sqlite sql_;
};

}  // namespace judge::batch
