#include "service/storage/database.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include <array>

namespace judge::service {
namespace {

// "JUDG", in the file's header.
constexpr std::int64_t application_id = 0x4A554447;

// The database's version is the number of these that it has had. Never edit one that is released.
constexpr std::array migrations{
#include "migration-1.sql.inc"
    ,
#include "migration-2.sql.inc"
};

constexpr std::string_view statements_text =
#include "statements.sql.inc"
    ;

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
    for (; version < migrations.size(); ++version) {
        sql.execute(std::string("BEGIN IMMEDIATE;") + migrations.at(version) +
                    "PRAGMA application_id = " + std::to_string(application_id) +
                    "; PRAGMA user_version = " + std::to_string(version + 1) + "; COMMIT");
    }
}

}  // namespace

Database open_database(const fs::path& folder) {
    Fd lock = lock_folder(folder);
    const fs::path file = folder / "judge.sqlite3";
    try {
        open_at(AT_FDCWD, file, O_RDWR | O_CREAT, 0600);  // SQLite would let everyone read it.
        Sqlite sql(file, statements_text);
        migrate(sql, file);
        return {std::move(lock), std::move(sql)};
    } catch (const JudgeError& error) {
        throw InputError(file.string(), error.what(),
                         "Check the disk, restore the file from a backup, or give another --data");
    }
}

}  // namespace judge::service
