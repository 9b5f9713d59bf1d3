#include "service/storage/database.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <thread>

#include "base/log.hpp"

namespace judge::service {
namespace {

// "JUDG", in the file's header.
constexpr std::int64_t application_id = 0x4A554447;

// The database's version is the number of these that it has had. Never edit one that is released.
constexpr std::array migrations{
#include "migration-1.sql.inc"
    ,
#include "migration-2.sql.inc"
    ,
#include "migration-3.sql.inc"
};

constexpr std::string_view statements_text =
#include "callbacks.sql.inc"
#include "jobs.sql.inc"
#include "submissions.sql.inc"
    ;

// SQLite plans a statement before it knows the arguments, so each index needs a copy of `filter`.
std::string all_statements() {
    const std::size_t start = statements_text.find("-- name: filter");
    const std::string_view filter =
        statements_text.substr(start, statements_text.find(';', start) - start);
    std::string text(statements_text);
    for (const auto& [name, rows] :
         {std::pair("all", "true"), std::pair("by_id", "id = ?7"),
          std::pair("by_author", "author = ?3"),
          std::pair("by_status", "number IN (SELECT number FROM submissions WHERE status = ?5)")}) {
        text +=
            replace_all(replace_all(filter, "name: filter", std::string("name: filter_") + name),
                        "{rows}", rows) +
            ";\n";
    }
    return text;
}

// Private, since it holds sources and what secret tests showed.
Fd lock_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) ::chmod(folder.c_str(), 0700);
    Fd lock = try_open_at(AT_FDCWD, folder / "lock", O_RDWR | O_CREAT, 0600);
    if (!lock)
        throw InputError(folder.string(), error ? error.message() : errno_text(),
                         "Give --data a folder that you can write to");
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
    throw InputError(folder.string(), "another server is using it",
                     "Stop that one, or give another --data");
}

void migrate(Sqlite& sql, const fs::path& file) {
    const auto number_from = [&sql](const char* query) {
        return sql.execute(query).at(0).integer(0);
    };
    const bool is_new = number_from("SELECT count(*) FROM sqlite_master") == 0;
    if (!is_new && number_from("PRAGMA application_id") != application_id)
        throw InputError(file.string(), "is some other program's database", "Give another --data");
    auto version = static_cast<std::size_t>(number_from("PRAGMA user_version"));
    if (version > migrations.size())
        throw InputError(file.string(), "is from a later version of the judge", "Run that version");
    sql.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    if (!is_new && version < migrations.size()) log::info("migrating " + file.string());
    for (; version < migrations.size(); ++version) {
        sql.execute(std::string("BEGIN IMMEDIATE;") + migrations.at(version) +
                    "PRAGMA application_id = " + std::to_string(application_id) +
                    "; PRAGMA user_version = " + std::to_string(version + 1) + "; COMMIT");
    }
}

Sqlite open_for_writing(const fs::path& file) try {
    open_at(AT_FDCWD, file, O_RDWR | O_CREAT, 0600);  // SQLite would let everyone read it.
    Sqlite sql(file, all_statements());
    migrate(sql, file);
    // A migration can fill the log with the whole database. Undoing a statement needs no file.
    sql.execute("PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY");
    return sql;
} catch (const JudgeError& error) {
    throw InputError(file.string(), error.what(),
                     "Check the disk, restore the file from a backup, or give another --data");
}

}  // namespace

Database::Database(const fs::path& folder)
    : lock_(lock_folder(folder)),
      file_(folder / "judge.sqlite3"),
      writer_(open_for_writing(file_)) {}

void Database::use_reader(Readers& readers, const std::function<void(Sqlite&)>& use) {
    std::unique_lock lock(mutex_);
    readers.returned.wait(lock, [&] { return !readers.idle.empty() || readers.unopened > 0; });
    if (readers.idle.empty()) {
        readers.idle.emplace_back(file_, all_statements());
        --readers.unopened;
    }
    Sqlite reader = std::move(readers.idle.back());
    readers.idle.pop_back();
    lock.unlock();
    std::exception_ptr failure;
    try {
        use(reader);
    } catch (...) {
        failure = std::current_exception();
        reader.roll_back();
    }
    lock.lock();
    readers.idle.push_back(std::move(reader));
    readers.returned.notify_one();
    if (failure) std::rethrow_exception(failure);
}

SqlRows Database::read(const std::string& statement, const SqlValues& arguments) {
    SqlRows rows;
    use_reader(for_reading_, [&](Sqlite& sql) { rows = sql.run(statement, arguments); });
    return rows;
}

void Database::search(const std::function<void(Sqlite&)>& queries) {
    use_reader(for_searching_, [&queries](Sqlite& sql) {
        sql.execute("BEGIN");
        queries(sql);
        sql.run("commit");
    });
}

void Database::write(Durability durability, const std::function<void(Sqlite&)>& changes) {
    const std::lock_guard lock(writing_);
    try {
        if (durability != durability_) {
            writer_.execute(durability == Durability::on_the_disk ? "PRAGMA synchronous = FULL"
                                                                  : "PRAGMA synchronous = NORMAL");
            durability_ = durability;
        }
        writer_.run("begin");
        changes(writer_);
        writer_.run("commit");
    } catch (const StorageError& error) {
        writer_.roll_back();
        note_write(error.what());
        throw;
    } catch (...) {
        writer_.roll_back();
        throw;
    }
    note_write("");
}

SqlRows Database::write_one(const std::string& statement, const SqlValues& arguments,
                            Durability durability) {
    SqlRows rows;
    write(durability, [&](Sqlite& sql) { rows = sql.run(statement, arguments); });
    return rows;
}

void Database::write_each(std::size_t count,
                          const std::function<void(Sqlite&, std::size_t)>& change) {
    constexpr std::size_t at_once = 200;
    for (std::size_t first = 0; first < count; first += at_once) {
        // A mutex gives no turn to those who wait for it.
        if (first > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const std::size_t end = std::min(first + at_once, count);
        write(end == count ? Durability::on_the_disk : Durability::in_the_kernel, [&](Sqlite& sql) {
            for (std::size_t index = first; index < end; ++index) change(sql, index);
        });
    }
}

void Database::note_write(std::string failure) {
    const std::lock_guard lock(mutex_);
    failure_ = std::move(failure);
    failed_at_ = Clock::now();
}

std::string Database::write_failure() {
    const std::lock_guard lock(mutex_);
    return since(failed_at_) < std::chrono::seconds(10) ? failure_ : "";
}

}  // namespace judge::service
