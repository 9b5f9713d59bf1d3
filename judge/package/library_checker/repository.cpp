#include "package/library_checker/repository.hpp"

#include "package/tree.hpp"

namespace judge::package::library_checker {

bool is_info_file(const fs::path& file) {
    std::error_code ignored;
    if (to_lower(file.filename().native()) != "info.toml" || !fs::is_regular_file(file, ignored))
        return false;
    if (fs::exists(file.parent_path() / "hash.json", ignored)) return true;
    const std::string text = to_lower(read_text(file).view().substr(0, 64 * kib));
    return holds_word(text, "timelimit") || text.find("[[tests]]") != std::string::npos;
}

bool is_problem(const fs::path& folder) {
    // The reader checks where links lead.
    const auto file = Tree({"/"}).find(folder, "info.toml");
    return file && is_info_file(*file);
}

bool is_repository(const fs::path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder / "common", ignored) &&
           fs::exists(folder / "generate.py", ignored);
}

std::optional<fs::path> find_shared_common(const fs::path& problem) {
    std::error_code ignored;
    const fs::path real = fs::canonical(problem);
    if (fs::exists(fs::symlink_status(real / "common", ignored))) return std::nullopt;
    fs::path above = real;
    for (int level = 1; above.has_relative_path(); ++level) {
        above = above.parent_path();
        fs::path common = above / "common";
        // A link could lead anywhere on the host.
        if (fs::is_directory(fs::symlink_status(common, ignored)) && !is_within(real, common) &&
            (level <= 2 || is_repository(above)))
            return common;
    }
    return std::nullopt;
}

}  // namespace judge::package::library_checker
