#include "batch/file_roles.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <regex>

#include "base/text.hpp"

namespace judge::batch {
namespace {

// `old/SumV2.java` gives `old`, `sum`, `v2` and `java`.
Strings words_of_path(const std::string& path) {
    static const std::regex capital("([a-z0-9])([A-Z])");
    static const std::regex marks("[-_./()]");
    return split_words(
        to_lower(std::regex_replace(std::regex_replace(path, capital, "$1 $2"), marks, " ")));
}

bool means_old(const std::string& word) {
    static const std::regex old(R"((old(er)?|backups?|bak|prev(ious)?|orig(inal)?)\d*)");
    return std::regex_match(word, old);
}

Strings words_without_version(const std::string& path) {
    static const std::regex version(R"((new|final|fixed|latest|copy)\d*|v\d+)");
    Strings words = words_of_path(fs::path(original_name(path)).stem());
    std::erase_if(words, [](const std::string& word) {
        return means_old(word) || std::regex_match(word, version);
    });
    return words;
}

}  // namespace

std::string original_name(const std::string& path) {
    static const std::regex copy(
        R"((.*?[^/])(?:-\d{1,2}| ?\(\d+\)|(?: -)? [Cc]opy(?: \d+)?)+(\.\w+)?)");
    const std::size_t name_start = path.rfind('/') + 1;
    const std::string name = path.substr(name_start);
    std::smatch match;
    if (!std::regex_match(name, match, copy)) return path;
    return path.substr(0, name_start) + match.str(1) + match.str(2);
}

bool is_marked_as_old(const std::string& path) {
    return std::ranges::any_of(words_of_path(path), means_old);
}

bool are_named_as_versions(const std::string& left, const std::string& right) {
    return words_without_version(left) == words_without_version(right);
}

bool is_java_descriptor(const std::string& name) {
    return has({"module-info.java", "package-info.java"}, original_name(name));
}

bool is_build_script(const std::string& name) {
    static const Strings names = split_words(
        "makefile gnumakefile cmakelists.txt meson.build pom.xml build.xml build.gradle "
        "build.gradle.kts cargo.toml setup.py build.sh compile.sh run.sh build.bat run.bat");
    return has(names, to_lower(original_name(name))) ||
           has({".sln", ".vcxproj", ".csproj", ".cbp"}, suffix_of(name));
}

bool is_build_folder_name(const std::string& name) {
    static const Strings names = split_words("build target out dist obj debug release x64");
    return has(names, to_lower(name)) || name.starts_with("cmake-build-");
}

bool is_made_by_tool(const fs::path& path) {
    const auto is_there = [](const fs::path& file) {
        std::error_code ignored;
        return fs::exists(file, ignored);
    };
    const std::string name = path.filename();
    if (has({"node_modules", "site-packages", "CMakeFiles", "htmlcov"}, name)) return true;
    if (is_build_folder_name(name) && is_there(path / "CMakeCache.txt")) return true;
    // A virtual environment may have been made in the project's own folder.
    static const Strings environment =
        split_words("bin etc include lib lib64 man scripts share pyvenv.cfg");
    if (has(environment, to_lower(name)) && is_there(path.parent_path() / "pyvenv.cfg"))
        return true;
    // The last two are in what Javadoc and Doxygen write, beside their scripts.
    static const Strings signs =
        split_words("conda-meta CACHEDIR.TAG allclasses-index.html doxygen.css");
    std::error_code ignored;
    return fs::is_directory(path, ignored) &&
           std::ranges::any_of(signs,
                               [&](const std::string& sign) { return is_there(path / sign); });
}

bool is_test_name(const std::string& name) {
    static const std::regex test(
        R"((unit_?|conf)?[Tt]est(s|er|ing)?([-_.A-Z0-9].*)?|.*([-_.](test|spec)|Test)(s|er)?)");
    return std::regex_match(fs::path(original_name(name)).stem().native(), test);
}

bool is_test_folder_name(const std::string& name) {
    static const Strings names = split_words("test tests __tests__ spec unittests unit_tests");
    return has(names, to_lower(name));
}

bool is_document_or_binary(const fs::path& file) {
    static const Strings suffixes =
        split_words(".pdf .doc .docx .odt .png .jpg .jpeg .exe .o .obj .gch .pdb .ilk");
    if (has(suffixes, suffix_of(file))) return true;
    std::array<char, 4> start{};
    std::ifstream(file, std::ios::binary).read(start.data(), start.size());
    // ELF and Mach-O programs have no suffix.
    return has({"\177ELF", "\xCF\xFA\xED\xFE"}, std::string_view(start.data(), start.size()));
}

bool looks_like_program(const fs::path& file) {
    static const Strings tools = split_words("gradlew mvnw configure run build compile");
    static const Strings signs{"input(", "sys.stdin", "#include", " main(", "readFileSync("};
    const std::string name = to_lower(file.filename().native());
    if (suffix_of(file) == ".ipynb") return true;
    if (!has({"", ".txt", ".rtf"}, suffix_of(file)) || name.starts_with("readme") ||
        has(tools, name) || is_build_script(name) || is_document_or_binary(file))
        return false;
    std::string start(8192, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start.starts_with("#!") || std::ranges::any_of(signs, [&start](const std::string& sign) {
               return start.find(sign) != std::string::npos;
           });
}

}  // namespace judge::batch
