#include "batch/result_index.hpp"

namespace judge::batch {
namespace {

constexpr std::string_view index_statements =
#include "result_index.sql.inc"
    ;

SqlValue as_value(std::uint64_t number) {
    return static_cast<std::int64_t>(number);
}

Span span_in(const SqlRow& row) {
    return {static_cast<std::uint64_t>(row.integer(0)), static_cast<std::uint64_t>(row.integer(1))};
}

}  // namespace

ResultIndex::ResultIndex() : sql_({}, index_statements) {
    sql_.execute(std::string(index_statements.substr(0, index_statements.find("-- name: "))));
}

void ResultIndex::query(const std::string& name, const std::vector<SqlValue>& arguments,
                        const Sqlite::UseRow& use) {
    try {
        sql_.for_each(name, arguments, use);
    } catch (const StorageError& error) {
        throw JudgeError(std::string("cannot keep the index of the results in a temporary file: ") +
                         error.what() +
                         ". Set TMPDIR to a folder with room, and run the same command again");
    }
}

void ResultIndex::put(const std::string& id, const Line& line) {
    query("put", {id, as_value(line.span.offset), as_value(line.span.bytes), line.fingerprint,
                  static_cast<std::int64_t>(line.status)});
}

ResultIndex::Line ResultIndex::find(const std::string& id) {
    Line line;
    query("find", {id}, [&line](const SqlRow& row) {
        line = {span_in(row), row.text(2), static_cast<Status>(row.integer(3))};
    });
    return line;
}

bool ResultIndex::claim(const std::string& id) {
    bool is_first = false;
    query("claim", {id}, [&is_first](const SqlRow& /*row*/) { is_first = true; });
    return is_first;
}

void ResultIndex::withdraw(Span span) {
    query("withdraw", {as_value(span.offset), as_value(span.bytes)});
}

void ResultIndex::for_each(Fate fate, const std::function<void(Span)>& visit) {
    query(fate == Fate::kept ? "kept" : "withdrawn", {},
          [&visit](const SqlRow& row) { visit(span_in(row)); });
}

ResultIndex::Totals ResultIndex::totals() {
    Totals totals;
    query("totals", {}, [&totals](const SqlRow& row) {
        totals = {static_cast<std::uint64_t>(row.integer(0)),
                  static_cast<std::uint64_t>(row.integer(1))};
    });
    return totals;
}

}  // namespace judge::batch
