#include "service/storage/snapshot.hpp"

#include <unistd.h>

#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/stamp.hpp"
#include "base/text.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

constexpr const char* list_file = "list";
constexpr const char* last_snapshot_kind = "last-snapshot";
constexpr std::size_t hash_length = 64;

struct ListedFile {
    std::string hash;
    std::string link_number;
    std::string name;
};

struct FileList {
    std::string root;
    std::vector<ListedFile> files;
};

// A worker takes no path on trust.
std::string inner_path(const std::string& path) {
    const Strings parts = split(path, '/');
    if (parts.size() > 1 && !has(parts, "") && !has(parts, "..") &&
        path.find('\0') == std::string::npos)
        return path;
    throw JudgeError("a problem's list of files has the unsafe path " + path);
}

FileList parse_list(std::string_view text) {
    FileList list;
    for (const std::string& line : split(text, '\n')) {
        if (list.root.empty()) {
            list.root = inner_path(line);
        } else if (line.size() > hash_length && is_sha256(line.substr(0, hash_length))) {
            const std::size_t space = line.find(' ', hash_length + 1);
            list.files.push_back({line.substr(0, hash_length),
                                  line.substr(hash_length, space - hash_length),
                                  inner_path(line.substr(space + 1))});
        } else if (!line.empty()) {
            throw JudgeError("a problem's list of files is damaged");
        }
    }
    return list;
}

void fetch_checked(const std::string& hash, const std::string& name, const Fetch& fetch,
                   int folder) {
    fetch(hash, create_file_at(folder, name).get());
    if (sha256_of_file(open_at(folder, name, O_RDONLY).get()) != hash)
        throw JudgeError(for_jury_or(name, "a file of the problem") +
                         for_anyone(" does not match its hash") + for_jury(" " + hash));
}

// The snapshot that was last made of the same problem, whose files the next one can link to.
class LastSnapshot {
public:
    LastSnapshot(const std::string& root, const cache::Cache& cache) {
        const auto note = cache.find(last_snapshot_kind, sha256(root));
        const std::string hash = note ? try_read_at(note->hold->get(), "hash").value_or("") : "";
        entry_ = is_sha256(hash) ? cache.find("snapshot", hash) : std::nullopt;
        const std::string list =
            entry_ ? try_read_at(entry_->hold->get(), list_file).value_or("") : "";
        if (sha256(list) != hash) return;
        std::set<std::string> seen;
        for (const ListedFile& file : parse_list(list).files) {
            if (seen.insert(file.hash + file.link_number).second)
                names_.emplace(file.hash, file.name);
        }
    }

    /// Each of its files is given only once, since two links to one would be taken for one test.
    bool link(const ListedFile& file, int folder) {
        const auto found = names_.find(file.hash);
        if (found == names_.end()) return false;
        const std::string name = names_.extract(found).mapped();
        const int source = entry_->hold->get();
        const Fd kept = try_open_at(source, name, O_RDONLY);
        return kept && sha256_of_file(kept.get()) == file.hash &&
               ::linkat(source, name.c_str(), folder, file.name.c_str(), 0) == 0;
    }

private:
    std::optional<cache::Entry> entry_;
    std::multimap<std::string, std::string> names_;
};

// A linked test is run once, and a copied one again, so each must stay what it was.
void fill(const std::string& hash, const Fetch& fetch, const cache::Cache& cache, int folder) {
    fetch_checked(hash, list_file, fetch, folder);
    const FileList list = parse_list(try_read_at(folder, list_file).value_or(""));
    LastSnapshot last(list.root, cache);
    std::map<std::string, std::string> first_with;
    for (const ListedFile& file : list.files) {
        const auto [first, is_new] = first_with.emplace(file.hash + file.link_number, file.name);
        make_parents_at(folder, file.name);
        const bool is_linked =
            is_new ? last.link(file, folder)
                   : ::linkat(folder, first->second.c_str(), folder, file.name.c_str(), 0) == 0;
        if (!is_linked) fetch_checked(file.hash, file.name, fetch, folder);
    }
}

}  // namespace

std::string Snapshot::with_short_paths(std::string_view message) const {
    return replace_all(message, entry.path.native() + "/", "");
}

Message Snapshot::with_short_paths(const Message& message) const {
    return message.map([this](std::string_view text) { return with_short_paths(text); });
}

bool is_snapshot_cached(const std::string& hash, const cache::Cache& cache) {
    return is_sha256(hash) && cache.find("snapshot", hash).has_value();
}

Snapshot obtain_snapshot(const std::string& hash, const Fetch& fetch, const cache::Cache& cache) {
    if (!is_sha256(hash)) throw JudgeError("'" + hash + "' is not a problem's hash");
    bool is_new = false;
    const cache::Entry entry = *cache.find_or_make("snapshot", hash, [&](int folder) {
        fill(hash, fetch, cache, folder);
        return is_new = true;
    });
    const FileList list = parse_list(read_file(entry.path / list_file).view());
    if (is_new) {
        cache.replace(last_snapshot_kind, sha256(list.root), [&hash](int folder) {
            write_file_at(folder, "hash", hash);
            return true;
        });
    }
    Snapshot snapshot{hash, entry.path / list.root, {{hash, entry.path / list_file}}, entry};
    for (const ListedFile& file : list.files)
        snapshot.files.emplace(file.hash, entry.path / file.name);
    return snapshot;
}

Snapshot take_snapshot(const package::Inventory& inventory, const std::string& settings,
                       const cache::Cache& cache) {
    std::string list = inventory.root + "\n";
    std::map<std::string, fs::path> by_hash;
    std::map<std::string, std::size_t> link_numbers;
    for (const auto& [name, path] : inventory.files) {
        if (name.find('\n') != std::string::npos)
            throw InputError(path.string(), "has a line feed in its name", "Rename it");
        const std::string hash = sha256_of_file(open_path(path, O_RDONLY).get());
        by_hash.emplace(hash, path);
        const std::size_t number =
            link_numbers.emplace(stamp_of(path), link_numbers.size()).first->second;
        list += join({hash, std::to_string(number), name}, " ") + "\n";
    }
    const std::string settings_hash = sha256(settings);
    if (!settings.empty())
        list +=
            join({settings_hash, std::to_string(link_numbers.size()), settings_file}, " ") + "\n";
    const auto copy = [&](const std::string& hash, int file) {
        if (!by_hash.contains(hash))
            return write_all(file, hash == settings_hash ? settings : list);
        for_each_block(open_path(by_hash.at(hash), O_RDONLY).get(),
                       [file](std::string_view block) { write_all(file, block); });
    };
    return obtain_snapshot(sha256(list), copy, cache);
}

}  // namespace judge::service
