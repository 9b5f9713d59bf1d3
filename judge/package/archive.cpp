#include "package/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "package/utf8_locale.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_zip_entries = 200'000;
constexpr std::uint64_t most_unpacked_bytes = 8192 * mib;
constexpr std::size_t longest_path_bytes = 1024;
constexpr const char* guess_mark = "names-guessed";

class ZipReader {
public:
    /// A `code_page` is that of the names which the archive does not state to be UTF-8.
    ZipReader(const fs::path& path, std::string_view bytes, const std::string& code_page = "")
        : path_(path), code_page_(code_page), reader_(::archive_read_new(), ::archive_read_free) {
        // Not the streaming reader, which would take a truncated file for a shorter package.
        ::archive_read_support_format_zip_seekable(reader_.get());
        if (!code_page.empty() &&
            ::archive_read_set_format_option(reader_.get(), "zip", "hdrcharset",
                                             code_page.c_str()) != ARCHIVE_OK)
            mutated();
        if (::archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
            mutated();
    }

    /// Null at the end.
    archive_entry* next() {
        throw_if_interrupted();
        archive_entry* entry = nullptr;
        const int status = ::archive_read_next_header(reader_.get(), &entry);
        if (status == ARCHIVE_EOF) return nullptr;
        if (status == ARCHIVE_WARN && !code_page_.empty())
            refuse("has a name that is not in " + code_page_, "Give another --zip-encoding");
        if (status < ARCHIVE_WARN || ::archive_entry_pathname(entry) == nullptr) mutated();
        if (::archive_entry_is_encrypted(entry) != 0)
            refuse("is encrypted", "Zip it without a password");
        return entry;
    }

    void read_entry(archive_entry* entry, const auto& use) {
        const auto stated_bytes = static_cast<std::uint64_t>(::archive_entry_size(entry));
        for (std::uint64_t copied = 0;;) {
            throw_if_interrupted();
            const la_ssize_t count =
                ::archive_read_data(reader_.get(), block_.data(), block_.size());
            if (count == 0) return;
            copied += static_cast<std::uint64_t>(std::max<la_ssize_t>(count, 0));
            if (count < 0 || copied > stated_bytes) mutated();
            use(std::string_view(block_.data(), static_cast<std::size_t>(count)));
        }
    }

    [[noreturn]] void refuse(const std::string& cause, const std::string& remedy) const {
        throw InputError(path_.string(), cause, remedy);
    }

private:
    [[noreturn]] void mutated() const {
        const char* reason = ::archive_error_string(reader_.get());
        refuse(
            "is truncated, damaged or not a zip archive (" +
                std::string(trim(reason != nullptr ? reason : "an entry is larger than it says")) +
                ")",
            "Download or zip it again");
    }

    Utf8Locale locale_;
    fs::path path_;
    std::string code_page_;
    std::unique_ptr<archive, int (*)(archive*)> reader_;
    std::string block_ = std::string(256 * kib, '\0');
};

// How an archive spells its names.
struct Spelling {
    /// Some name is not UTF-8.
    bool has_code_page = false;
    /// Some backslash is plainly a separator, and no second half of a Chinese or Japanese letter.
    bool has_backslashes = false;
};

bool follows_a_high_byte(std::string_view name, std::size_t index) {
    return index > 0 && static_cast<unsigned char>(name[index - 1]) >= 0x80;
}

Spelling spelling_of(ZipReader zip) {
    Spelling spelling;
    for (std::size_t count = 0; count < most_zip_entries; ++count) {
        archive_entry* entry = zip.next();
        if (entry == nullptr) break;
        const std::string_view name = ::archive_entry_pathname(entry);
        spelling.has_code_page |= !is_utf8(name);
        for (auto at = name.find('\\'); at != name.npos; at = name.find('\\', at + 1))
            spelling.has_backslashes |= !follows_a_high_byte(name, at);
    }
    return spelling;
}

// As UTF-8, with slashes between its parts.
std::string decoded_name(const std::string& raw, const Spelling& spelling) {
    if (is_utf8(raw)) return replace_all(raw, "\\", "/");
    const std::string name = to_utf8(raw, "CP437").value();  // It has a letter for every byte.
    const bool are_letters = !spelling.has_backslashes || raw.find('/') != std::string::npos;
    return are_letters ? name : replace_all(name, "\\", "/");
}

// The entry's path within the package, or nothing if it is litter. A folder's ends in a slash.
std::string path_of_entry(archive_entry* entry, const Spelling& spelling, const ZipReader& zip) {
    const std::string stored = decoded_name(::archive_entry_pathname(entry), spelling);
    Strings parts = split(stored, '/');
    if (stored.starts_with('/') || stored.find(":/") == 1 || has(parts, "..")) {
        zip.refuse("its entry " + stored + " leads outside the package",
                   "Zip it with relative paths");
    }
    const auto too_long = [](const std::string& part) { return part.size() > NAME_MAX; };
    if (stored.size() > longest_path_bytes || std::any_of(parts.begin(), parts.end(), too_long)) {
        zip.refuse("the name " + stored.substr(0, 60) + "... is too long", "Shorten it");
    }
    std::erase(parts, ".");
    std::erase(parts, "");
    const bool is_folder = stored.ends_with('/') || ::archive_entry_filetype(entry) == AE_IFDIR;
    if (parts.empty() || has(parts, "__MACOSX") || has(parts, ".git")) return "";
    return join(parts, "/") + (is_folder ? "/" : "");
}

// The same, but nothing for a folder.
std::string name_of_entry(archive_entry* entry, const Spelling& spelling, const ZipReader& zip) {
    const std::string path = path_of_entry(entry, spelling, zip);
    return path.ends_with('/') ? "" : path;
}

// Refuses before anything is written. No entry lies below another, so none is written through a
// link.
void inspect(ZipReader zip, const Spelling& spelling) {
    std::set<std::string> names;
    std::size_t entries = 0;
    std::uint64_t total_bytes = 0;
    while (archive_entry* entry = zip.next()) {
        const auto bytes = static_cast<std::uint64_t>(::archive_entry_size(entry));
        total_bytes += std::min(bytes, most_unpacked_bytes + 1);
        if (++entries > most_zip_entries || total_bytes > most_unpacked_bytes) {
            zip.refuse(
                "unpacks to more than the limit of " +
                    (entries > most_zip_entries ? std::to_string(most_zip_entries) + " entries"
                                                : size_text(most_unpacked_bytes)),
                "If you trust it, unpack it yourself and name the folder");
        }
        const std::string name = name_of_entry(entry, spelling, zip);
        if (bytes > largest_file_bytes)
            zip.refuse("its entry " + name + " is larger than the limit of " +
                           size_text(largest_file_bytes),
                       "Check that it is the right file");
        if (!name.empty() && !names.insert(name).second) {
            zip.refuse("holds " + name + " twice", "Zip it again");
        }
    }
    for (const std::string& name : names) {
        const auto below = names.lower_bound(name + "/");
        if (below == names.end() || !below->starts_with(name + "/")) continue;
        zip.refuse("its entry " + *below + " lies below " + name + ", which is a link or a file",
                   "Zip it again");
    }
}

void extract(ZipReader zip, const Spelling& spelling, int folder) {
    make_folder_at(folder, unpacked_folder);
    while (archive_entry* entry = zip.next()) {
        const std::string name = name_of_entry(entry, spelling, zip);
        if (name.empty()) continue;
        const std::string path = unpacked_folder + ("/" + name);
        if (const char* target = ::archive_entry_symlink(entry)) {
            make_parents_at(folder, path);
            // Tree checks where it leads before anything follows it.
            if (::symlinkat(target, folder, path.c_str()) != 0) {
                zip.refuse("its link " + name + " cannot be made: " + errno_text(), "Zip it again");
            }
        } else {
            const Fd file = create_file_at(folder, path);
            zip.read_entry(entry,
                           [&file](std::string_view block) { write_all(file.get(), block); });
        }
    }
}

// Such a zip is only its closing record, which libarchive takes for damage.
bool is_empty_zip(std::string_view bytes) {
    return bytes.starts_with("PK\5\6" + std::string(16, '\0'));
}

}  // namespace

cache::Entry unpack(const fs::path& archive, const cache::Cache& cache,
                    const std::string& code_page) {
    const Bytes bytes = read_file(archive);
    if (is_empty_zip(bytes.view()))
        throw InputError(archive.string(), "is a zip with no files in it", "Zip the files again");
    const std::string key = Key().add(sha256(bytes.view())).add(code_page).hex();
    return *cache.find_or_make("package", key, [&](int folder) {
        const Spelling spelling = spelling_of({archive, bytes.view()});
        // macOS writes UTF-8 without saying so.
        const std::string stated = spelling.has_code_page ? code_page : "";
        inspect({archive, bytes.view(), stated}, spelling);
        extract({archive, bytes.view(), stated}, spelling, folder);
        if (spelling.has_code_page && stated.empty()) write_file_at(folder, guess_mark, "");
        return true;
    });
}

std::vector<SourceFile> read_zip(std::string_view bytes, const std::string& origin,
                                 const ZipLimits& limits) {
    if (is_empty_zip(bytes)) return {};
    const Spelling spelling = spelling_of({origin, bytes});
    inspect({origin, bytes}, spelling);
    std::vector<SourceFile> files;
    std::uint64_t total_bytes = 0;
    ZipReader zip(origin, bytes);
    while (archive_entry* entry = zip.next()) {
        const std::string name = path_of_entry(entry, spelling, zip);
        if (name.empty()) continue;
        if (::archive_entry_symlink(entry) != nullptr)
            zip.refuse("its entry " + name + " is a link", "Zip the file that it leads to");
        const auto size = static_cast<std::uint64_t>(::archive_entry_size(entry));
        total_bytes += size;
        if (size > limits.file_bytes || total_bytes > limits.total_bytes ||
            files.size() == limits.files) {
            zip.refuse("passes the limit of " + std::to_string(limits.files) + " files, of " +
                           size_text(limits.file_bytes) + " each and " +
                           size_text(limits.total_bytes) + " in all",
                       "Leave some out");
        }
        std::string contents;
        zip.read_entry(entry, [&contents](std::string_view block) { contents += block; });
        files.push_back({name, Bytes(std::move(contents))});
    }
    return files;
}

bool has_guessed_names(const cache::Entry& unpacked) {
    return fs::exists(unpacked.path / guess_mark);
}

std::string guessed_names_warning(const fs::path& archive) {
    return archive.filename().string() +
           ": has names that are not UTF-8, which are read as code page 437.";
}

}  // namespace judge::package
