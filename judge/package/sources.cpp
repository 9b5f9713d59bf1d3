#include "package/sources.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/units.hpp"
#include "package/archive.hpp"

namespace judge::package {
namespace {

constexpr std::uint64_t largest_source_bytes = 64 * mib;
constexpr std::size_t most_source_files = 5000;

void add_file(const fs::path& file, std::string name, Source& source) {
    const Cleaned cleaned = clean(read_file(file, largest_source_bytes).detached());
    // Line ends and UTF-8's mark are too common in sources to be worth a word.
    if (cleaned.was_wide)
        source.warnings.push_back(name + ": " + cleaned.change + ", so it was read as UTF-8.");
    source.files.push_back({std::move(name), cleaned.text});
}

Source read_zipped_source(const fs::path& archive) {
    const cache::Entry entry = unpack(archive, cache::Cache::from_environment());
    const fs::path unpacked = entry.path / unpacked_folder;
    try {
        const Tree tree({unpacked});
        fs::path folder = unpacked;
        for (auto entries = tree.list(folder); entries.size() == 1 && entries.front().is_folder &&
                                               !fs::is_symlink(entries.front().path);
             entries = tree.list(folder))
            folder = entries.front().path;
        Source source = read_source(folder, tree);
        source.name = name_of(archive);
        source.path = archive;
        if (has_guessed_names(entry)) source.warnings.push_back(guessed_names_warning(archive));
        return source;
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), unpacked.native(), archive.native()));
    }
}

}  // namespace

bool is_named_in(std::string_view text, const fs::path& file) {
    const auto says = [text](const std::string& words) {
        return text.find(words) != std::string_view::npos;
    };
    if (is_header(file)) {
        return says('"' + file.string() + '"') || says('<' + file.string() + '>');
    }
    const std::string module = file.stem();
    return file.extension() == ".py" &&
           (says("from " + module + " import") || says("import " + module + "\n") ||
            says("import " + module + " ") || says("import " + module + ",") ||
            says("import " + module + ";"));
}

void add_source_file(const fs::path& file, std::string name, Source& source) {
    add_file(file, std::move(name), source);
    std::uint64_t total_bytes = 0;
    for (const SourceFile& part : source.files) total_bytes += part.contents.view().size();
    if (total_bytes <= largest_source_bytes && source.files.size() <= most_source_files) return;
    throw InputError(source.path.string(),
                     "passes the limit of " + size_text(largest_source_bytes) + " in " +
                         std::to_string(most_source_files) + " files for one program",
                     "Name the source file, or a folder that holds only the program");
}

Source read_source(const fs::path& path, const Tree& tree) {
    Source source{.name = name_of(path), .path = path};
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
        add_file(path, source.name, source);
        return source;
    }
    for (const TreeEntry& file : tree.list_files(path))
        add_source_file(file.path, file.name, source);
    if (source.files.empty()) {
        throw InputError(path.string(), "is an empty folder", "Put the program's source in it");
    }
    return source;
}

Source read_source(const fs::path& path) {
    std::error_code ignored;
    if (suffix_of(path) == ".zip" && !fs::is_directory(path, ignored))
        return read_zipped_source(path);
    return read_source(
        path, Tree(fs::is_directory(path, ignored) ? std::vector{path} : std::vector<fs::path>()));
}

Source read_source_with_neighbours(const fs::path& path) {
    Source source = read_source(path);
    if (fs::is_directory(path) || suffix_of(path) == ".zip") return source;
    std::vector<fs::directory_entry> neighbours = list_folder(fs::absolute(path).parent_path());
    for (std::size_t reader = 0; reader < source.files.size(); ++reader) {
        const Bytes text = source.files[reader].contents;
        const auto take_if_named = [&](const fs::directory_entry& neighbour) {
            const fs::path name = neighbour.path().filename();
            if (name == source.name || !is_named_in(text.view(), name) ||
                !neighbour.is_regular_file())
                return false;
            add_file(neighbour, name, source);
            return true;
        };
        std::erase_if(neighbours, take_if_named);
    }
    if (source.files.size() > 1) source.entry_point = source.name;
    return source;
}

std::string name_of(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    return normal.has_filename() ? normal.filename() : normal.parent_path().filename();
}

}  // namespace judge::package
