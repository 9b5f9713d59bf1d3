#include "cache/cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/temp_folder.hpp"

namespace judge::cache {
namespace {

constexpr std::uint64_t default_cap_bytes = 4096 * mib;
// Everything lies below one folder of ours, since the user may name one that holds other things.
constexpr const char* own_folder = "judge-cache-1";
constexpr const char* entries_folder = "entries";
// Lists an entry's files, so that one that a cleaner has thinned out is made afresh.
constexpr const char* contents_file = ".contents";

// The cache holds answers and checkers, so it is private.
fs::path make_folders(const fs::path& parent) {
    const fs::path root = parent / own_folder;
    std::error_code error;
    fs::create_directories(parent, error);
    for (const fs::path& folder : {root, root / entries_folder, root / "tmp"}) {
        if (error || ::access(folder.c_str(), W_OK) == 0) continue;
        if ((::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) ||
            ::access(folder.c_str(), W_OK) != 0) {
            error = std::error_code(errno, std::generic_category());
        }
    }
    if (!error) return fs::canonical(root);
    throw InputError(parent.string(), "cannot be used as the cache: " + error.message(),
                     "Set JUDGE_CACHE_DIR to a folder that you can write to");
}

// The cache may be cleared under a server that runs for months.
void restore(const fs::path& root) {
    if (::access((root / "tmp").c_str(), F_OK) != 0 ||
        ::access((root / entries_folder).c_str(), F_OK) != 0)
        make_folders(root.parent_path());
}

// Each name locks one byte of one file, so locks leave no litter. Held until the Fd closes.
Fd lock_name(const fs::path& root, const std::string& name) {
    restore(root);
    Fd file = open_path(root / "lock", O_RDWR | O_CREAT);
    struct flock range{};
    range.l_type = F_WRLCK;
    range.l_start = static_cast<off_t>(std::hash<std::string>()(name) >> 2U);
    range.l_len = 1;
    // Polled, so that Ctrl-C is noticed while another process works.
    while (::fcntl(file.get(), F_OFD_SETLK, &range) != 0) {
        if (errno != EAGAIN && errno != EACCES) throw_errno("lock the cache at", root.string());
        wait_readable({}, std::chrono::milliseconds(5));
    }
    return file;
}

bool is_plain_file(const fs::directory_entry& entry) {
    return !entry.is_symlink() && entry.is_regular_file();
}

std::uint64_t folder_bytes(const fs::path& folder) {
    constexpr std::uint64_t block_bytes = 4096;
    std::uint64_t bytes = block_bytes;
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(folder, ignored)) {
        // Entries that link to one file each bear a share of it.
        const std::uint64_t links = is_plain_file(entry) ? entry.hard_link_count() : 0;
        bytes += std::max<std::uint64_t>(block_bytes, links > 0 ? entry.file_size() / links : 0);
    }
    return bytes;
}

// After a power cut, a named entry with empty files would give wrong verdicts.
void seal(const TempFolder& draft) {
    constexpr std::size_t most_synced_singly = 50;
    std::vector<fs::path> files;
    std::string contents;
    for (const auto& file : fs::recursive_directory_iterator(draft.path())) {
        if (is_plain_file(file)) files.push_back(file);
        contents += file.path().native().substr(draft.path().native().size() + 1) + '\0';
    }
    if (files.size() > most_synced_singly) {
        checked(::syncfs(draft.fd()), "save", draft.path().string());
        files.clear();
    }
    for (const fs::path& file : files) {
        checked(::fdatasync(open_path(file, O_RDONLY).get()), "save", file.string());
    }
    write_file_at(draft.fd(), contents_file, contents + "." + '\0');
    checked(::fchmod(draft.fd(), 0755), "share", draft.path().string());
}

bool is_whole(int entry) {
    const Strings names = split(try_read_at(entry, contents_file).value_or(""), '\0');
    const auto exists = [entry](const std::string& name) {
        return ::faccessat(entry, name.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    };
    return !names.empty() && names.back() == "." && std::all_of(names.begin(), names.end(), exists);
}

}  // namespace

Cache::Cache(const fs::path& root, std::uint64_t cap_bytes)
    : root_(make_folders(root)), cap_bytes_(cap_bytes) {
    sweep_temp_folders(temp_folder());
}

Cache Cache::from_environment() {
    std::uint64_t cap_bytes = default_cap_bytes;
    if (const std::string cap = environment("JUDGE_CACHE_MIB"); !cap.empty()) {
        const auto size = parse_number(cap);
        if (!size || *size < 0 || *size > 1e9) {
            throw InputError("JUDGE_CACHE_MIB", "'" + cap + "' is not a size",
                             "Give the cache's cap in MiB, such as 4096");
        }
        cap_bytes = from_mib(*size);
    }
    if (const fs::path own = environment("JUDGE_CACHE_DIR"); !own.empty()) return {own, cap_bytes};
    if (const fs::path shared = environment("XDG_CACHE_HOME"); shared.is_absolute()) {
        return {shared / "judge", cap_bytes};
    }
    if (const fs::path home = environment("HOME"); !home.empty()) {
        return {home / ".cache/judge", cap_bytes};
    }
    throw InputError("the cache", "HOME is not set", "Set JUDGE_CACHE_DIR to a folder for it");
}

fs::path Cache::entry_path(std::string_view kind, const std::string& key) const {
    return root_ / entries_folder / (std::string(kind) + "-" + key);
}

std::optional<Entry> Cache::find(std::string_view kind, const std::string& key) const {
    fs::path path = entry_path(kind, key);
    Fd hold = hold_folder(path);
    if (!hold || !is_whole(hold.get())) return std::nullopt;
    ::futimens(hold.get(), nullptr);  // Marks it as recently used.
    return Entry{std::move(path), std::make_shared<const Fd>(std::move(hold))};
}

std::optional<Entry> Cache::find_or_make(std::string_view kind, const std::string& key,
                                         const Filler& fill) const {
    if (auto entry = find(kind, key)) return entry;
    const fs::path path = entry_path(kind, key);
    const Fd turn = lock_name(root_, path.filename());
    if (auto entry = find(kind, key)) return entry;
    return make(path, fill);
}

std::optional<Entry> Cache::replace(std::string_view kind, const std::string& key,
                                    const Filler& fill) const {
    const fs::path path = entry_path(kind, key);
    const Fd turn = lock_name(root_, path.filename());
    return make(path, fill);
}

Entry Cache::make_transient(const std::function<void(int folder)>& fill) const {
    struct Owner {
        TempFolder folder;
        Fd opened = open_path(folder.path(), O_DIRECTORY);

        explicit Owner(const fs::path& parent) : folder(parent) {}
    };
    restore(root_);
    const auto owner = std::make_shared<const Owner>(temp_folder());
    fill(owner->opened.get());
    checked(::fchmod(owner->opened.get(), 0755), "share", owner->folder.path().string());
    return {owner->folder.path(), {owner, &owner->opened}};
}

std::optional<Entry> Cache::make(const fs::path& path, const Filler& fill) const {
    TempFolder draft(temp_folder());
    if (!fill(draft.fd())) return std::nullopt;
    seal(draft);
    discard(path);
    Entry entry{path, std::make_shared<const Fd>(draft.keep_as(path))};
    account_for(folder_bytes(path));
    return entry;
}

// Renamed first, so that nobody can find it half removed.
void Cache::discard(const fs::path& entry) const {
    const fs::path doomed = temp_folder() / random_name();
    if (::rename(entry.c_str(), doomed.c_str()) == 0) remove_tree(doomed);
}

// A running total spares us a walk of the whole cache for each new entry.
void Cache::account_for(std::uint64_t added_bytes) const {
    const Fd turn = lock_name(root_, "size");
    const Fd folder = open_path(root_, O_DIRECTORY);
    const auto recorded = number_after(try_read_at(folder.get(), "size").value_or(""), "");
    std::uint64_t total = recorded.value_or(0) + added_bytes;
    if (!recorded || total > cap_bytes_) total = evict();
    write_file_at(folder.get(), "size", std::to_string(total) + "\n");
}

// Gives the size that remains.
std::uint64_t Cache::evict() const {
    struct Candidate {
        fs::file_time_type last_used;
        std::uint64_t bytes;
        fs::path path;
    };
    std::vector<Candidate> candidates;
    std::uint64_t total = 0;
    for (const fs::directory_entry& entry : list_folder(root_ / entries_folder)) {
        candidates.push_back({entry.last_write_time(), folder_bytes(entry), entry});
        total += candidates.back().bytes;
    }
    if (total <= cap_bytes_) return total;

    std::sort(candidates.begin(), candidates.end(),
              [](const auto& left, const auto& right) { return left.last_used < right.last_used; });
    for (const Candidate& candidate : candidates) {
        if (total <= cap_bytes_ / 5 * 4) break;  // Some room, so that evictions are rare.
        const Fd claimed = claim_folder(candidate.path);
        if (!claimed) continue;
        discard(candidate.path);
        total -= candidate.bytes;
    }
    return total;
}

}  // namespace judge::cache
