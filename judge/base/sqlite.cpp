#include "base/sqlite.hpp"

#include <sqlite3.h>

namespace judge {
namespace {

int bind(sqlite3_stmt* statement, int index, const SqlValue& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value))
        return ::sqlite3_bind_int64(statement, index, *number);
    if (const auto* number = std::get_if<double>(&value))
        return ::sqlite3_bind_double(statement, index, *number);
    if (const auto* text = std::get_if<std::string>(&value))
        return ::sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC,
                                     SQLITE_UTF8);
    return ::sqlite3_bind_null(statement, index);
}

SqlValue column_of(sqlite3_stmt* statement, int column) {
    switch (::sqlite3_column_type(statement, column)) {
        case SQLITE_NULL:
            return {};
        case SQLITE_INTEGER:
            return static_cast<std::int64_t>(::sqlite3_column_int64(statement, column));
        case SQLITE_FLOAT:
            return ::sqlite3_column_double(statement, column);
        default:
            const auto* bytes = static_cast<const char*>(::sqlite3_column_blob(statement, column));
            return bytes == nullptr
                       ? ""
                       : std::string(bytes, static_cast<std::size_t>(
                                                ::sqlite3_column_bytes(statement, column)));
    }
}

}  // namespace

std::string SqlRow::text(std::size_t column) const {
    const auto* found = std::get_if<std::string>(&values.at(column));
    return found != nullptr ? *found : "";
}

std::int64_t SqlRow::integer(std::size_t column) const {
    const auto* found = std::get_if<std::int64_t>(&values.at(column));
    return found != nullptr ? *found : 0;
}

std::optional<double> SqlRow::real(std::size_t column) const {
    if (const auto* whole = std::get_if<std::int64_t>(&values.at(column)))
        return static_cast<double>(*whole);
    const auto* found = std::get_if<double>(&values.at(column));
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

Sqlite::Sqlite(const fs::path& file, std::string_view statements)
    : database_(nullptr, ::sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    const int code = ::sqlite3_open(file.empty() ? "" : fs::absolute(file).c_str(), &opened);
    database_.reset(opened);
    check(code);
    ::sqlite3_busy_timeout(opened, 5000);  // A backup may hold it for a moment.
    constexpr std::string_view heading = "-- name: ";
    std::string name;
    for (const std::string& line : split(statements, '\n')) {
        if (line.starts_with(heading)) name = line.substr(heading.size());
        texts_[name] += line + "\n";
    }
}

void Sqlite::check(int code) const {
    if (code == SQLITE_OK || code == SQLITE_DONE) return;
    throw StorageError(std::string("the database failed: ") + ::sqlite3_errmsg(database_.get()));
}

void Sqlite::step_through(sqlite3_stmt* statement, const UseRow& use) const {
    while (::sqlite3_step(statement) == SQLITE_ROW) {
        SqlRow row;
        for (int column = 0; column < ::sqlite3_column_count(statement); ++column)
            row.values.push_back(column_of(statement, column));
        use(std::move(row));
    }
    check(::sqlite3_reset(statement));  // Gives the last step's error.
}

std::vector<SqlRow> Sqlite::run(const std::string& name, const std::vector<SqlValue>& arguments) {
    std::vector<SqlRow> rows;
    for_each(name, arguments, [&rows](SqlRow&& row) { rows.push_back(std::move(row)); });
    return rows;
}

void Sqlite::for_each(const std::string& name, const std::vector<SqlValue>& arguments,
                      const UseRow& use) {
    if (!prepared_.contains(name)) {
        sqlite3_stmt* made = nullptr;
        check(::sqlite3_prepare_v2(database_.get(), texts_.at(name).c_str(), -1, &made, nullptr));
        prepared_.emplace(name, Statement(made, ::sqlite3_finalize));
    }
    sqlite3_stmt* statement = prepared_.at(name).get();
    ::sqlite3_reset(statement);  // `use` may have thrown last time.
    ::sqlite3_clear_bindings(statement);
    int index = 0;
    for (const SqlValue& argument : arguments) check(bind(statement, ++index, argument));
    step_through(statement, use);
}

std::vector<SqlRow> Sqlite::execute(const std::string& sql) {
    std::vector<SqlRow> rows;
    for (const char* rest = sql.c_str(); *rest != '\0';) {
        sqlite3_stmt* made = nullptr;
        check(::sqlite3_prepare_v2(database_.get(), rest, -1, &made, &rest));
        const Statement statement(made, ::sqlite3_finalize);
        if (!statement) continue;
        rows.clear();
        step_through(made, [&rows](SqlRow&& row) { rows.push_back(std::move(row)); });
    }
    return rows;
}

void Sqlite::roll_back() noexcept {
    ::sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace judge
