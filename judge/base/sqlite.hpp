// A SQLite database whose statements are kept by name. sqlite3.h stays in sqlite.cpp.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <variant>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

struct sqlite3;       // NOLINT(readability-identifier-naming)
struct sqlite3_stmt;  // NOLINT(readability-identifier-naming)

namespace judge {

/// The database cannot be read or written just now, as when the disk is full.
class StorageError : public JudgeError {
public:
    using JudgeError::JudgeError;
};

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string>;

struct SqlRow {
    std::vector<SqlValue> values;

    /// Null gives an empty text, 0, or nothing.
    std::string text(std::size_t column) const;
    std::int64_t integer(std::size_t column) const;
    std::optional<double> real(std::size_t column) const;
};

/// For one thread at a time. Every failure is a StorageError.
class Sqlite {
public:
    using UseRow = std::function<void(SqlRow&&)>;

    /// In `statements`, each starts with a line `-- name: NAME`. With an empty path the database is
    /// temporary, and goes to a file only once it outgrows its cache.
    Sqlite(const fs::path& file, std::string_view statements);

    std::vector<SqlRow> run(const std::string& name, const std::vector<SqlValue>& arguments = {});
    /// Like `run`, with only one row in memory at a time.
    void for_each(const std::string& name, const std::vector<SqlValue>& arguments,
                  const UseRow& use);
    /// Runs any number of statements that take no arguments, and gives the last rows.
    std::vector<SqlRow> execute(const std::string& sql);
    /// Undoes the transaction, if one is open.
    void roll_back() noexcept;

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    void check(int code) const;
    void step_through(sqlite3_stmt* statement, const UseRow& use) const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
    std::map<std::string, std::string> texts_;
    std::map<std::string, Statement> prepared_;
};

}  // namespace judge
