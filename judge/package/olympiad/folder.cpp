#include "package/olympiad/folder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

bool is_shell_script(const fs::path& file) {
    if (file.has_extension()) return suffix_of(file) == ".sh";
    return fs::is_regular_file(file) && read_file(file).view().starts_with("#!");
}

// Juries link a generator to /bin/echo and a validator to /bin/true.
std::optional<Source> script_for_system_link(const fs::path& link) {
    std::error_code ignored;
    const std::string target = fs::read_symlink(link, ignored);
    if (!has({"/bin/echo", "/bin/true", "/usr/bin/echo", "/usr/bin/true"}, target))
        return std::nullopt;
    return Source{.name = link.filename(),
                  .path = link,
                  .files = {{"run", Bytes("#!/bin/sh\nexec " + target + " \"$@\"\n")}}};
}

// The files that a program's file includes in quotes or may import, from the program's folder.
std::vector<fs::path> files_named_by(const SourceFile& file) {
    std::vector<fs::path> names;
    for (const std::string& line : split(file.contents.view(), '\n')) {
        const std::string_view included = included_by(line);
        if (included.starts_with('"'))
            names.push_back(fs::path(file.name).parent_path() /
                            included.substr(1, included.size() - 2));
        const Strings words =
            suffix_of(file.name) == ".py" ? split_words(replace_all(line, ",", " ")) : Strings();
        if (words.size() < 2 || !has({"import", "from"}, words[0])) continue;
        for (std::size_t word = 1; word < (words[0] == "from" ? 2 : words.size()); ++word)
            names.emplace_back(words[word] + ".py");
    }
    return names;
}

bool is_within_its_folder(const fs::path& normal) {
    return !normal.empty() && normal.is_relative() && !normal.native().starts_with('.');
}

// Python 3 has neither the print statement nor these functions, unless a program defines them.
bool needs_python2(std::string_view text) {
    for (const std::string name : {"xrange", "raw_input"}) {
        if (text.find(name + "(") != text.npos && text.find(name + " =") == text.npos) return true;
    }
    return std::ranges::any_of(split(text, '\n'), [](const std::string& line) {
        const Strings words = split_words(line);
        return words.size() > 1 && words[0] == "print" && !words[1].starts_with('(') &&
               words[1] != "=";
    });
}

void add_to_library(const SourceFile& file, const fs::path& includer, Problem& problem) {
    const auto known = std::ranges::find(problem.library, file.name, &SourceFile::name);
    if (known == problem.library.end()) return problem.library.push_back(file);
    if (known->contents.view() == file.contents.view()) return;
    throw InputError(
        includer.string(),
        "includes " + file.name + ", and another program includes another file of that name",
        "Rename one of the two, or make them headers");
}

const std::map<std::string, std::string> grader_languages{
    {".c", "c"},        {".cpp", "cpp"}, {".go", "go"},     {".java", "java"},  {".pas", "pascal"},
    {".py", "python3"}, {".rs", "rust"}, {".cs", "csharp"}, {".hs", "haskell"}, {".php", "php"}};

bool is_pascal_library(const fs::path& file) {
    return file.filename().native().ends_with("lib.pas");
}

}  // namespace

fs::path TaskFolder::require(const fs::path& relative, const std::string& place) const {
    std::optional<fs::path> file;
    try {
        file = find(relative);
    } catch (const InputError& error) {
        throw InputError(place.empty() ? error.what() : place + ": " + error.what());
    }
    if (file && fs::is_regular_file(*file)) return *file;
    throw InputError(place.empty() ? root_.string() : place,
                     "there is no file " + relative.lexically_normal().string(),
                     "Add it, or mend the name");
}

std::vector<fs::path> TaskFolder::list(const fs::path& relative) const {
    std::vector<fs::path> names;
    const auto folder = find(relative);
    if (!folder || !fs::is_directory(*folder)) return names;
    for (const fs::directory_entry& entry : list_folder(*folder)) {
        const fs::path name = entry.path().filename();
        if (!is_litter(name.native())) names.push_back(relative / name);
    }
    return names;
}

std::optional<fs::path> TaskFolder::find_program(const Strings& names) const {
    Strings sources;
    std::optional<fs::path> other;
    std::optional<fs::path> last_resort;
    for (const fs::path name : names) {
        for (const fs::path& file : list(name.parent_path())) {
            if (to_lower(file.stem().native()) != to_lower(name.filename().native())) continue;
            if (has_source_suffix(file)) {
                sources.push_back(file);
            } else if (!is_header(file) && !fs::is_directory(root_ / file) &&
                       !has({".txt", ".md", ".pyc", ".o", ".log"}, suffix_of(file))) {
                other = file;
                if (has({".cs", ".hs", ".lua", ".ml", ".php", ".pl", ".rb", ".ts"},
                        suffix_of(file)))
                    last_resort = file;
            }
        }
    }
    if (sources.size() > 1) {
        throw InputError((root_ / sources.front()).string(),
                         "has the same job as " + sources.back(),
                         "Keep one of them, or rename the other");
    }
    if (!sources.empty()) return sources.front();
    if (!other || is_shell_script(require(*other))) return other;
    if (last_resort) return last_resort;
    throw InputError((root_ / *other).string(),
                     "is compiled, or in a language that this judge lacks",
                     "Put its source beside it, such as " + other->stem().string() + ".cpp");
}

Source TaskFolder::read_program(const fs::path& relative, Problem& problem) const {
    if (auto script = script_for_system_link(root_ / relative)) return std::move(*script);
    const fs::path path = require(relative);
    Source program = read_source(path, tree_);
    const Bytes own = program.files.front().contents;
    if (is_shell_script(path)) {
        const std::string start = own.view().starts_with("#!") ? "" : "#!/bin/bash\n";
        program.files = {{"run", Bytes(start + std::string(own.view()))}};
        return program;
    }
    program.entry_point = program.name;
    program.language = language_by_first_line(path, own.view());
    // A module's own first line must not decide.
    if (program.language.empty() && suffix_of(path) == ".py") program.language = "python3";

    add_named_files(relative.parent_path(), program);
    // An included source must not be compiled alone too.
    std::erase_if(program.files, [&](const SourceFile& file) {
        if (file.name == program.name || !has_source_suffix(file.name) ||
            suffix_of(file.name) == ".py")
            return false;
        add_to_library(file, path, problem);
        return true;
    });
    return program;
}

void TaskFolder::add_named_files(const fs::path& folder, Source& program) const {
    for (std::size_t reader = 0; reader < program.files.size(); ++reader) {
        for (const fs::path& named : files_named_by(program.files[reader])) {
            const fs::path name = named.lexically_normal();
            std::error_code ignored;
            const fs::file_status status = fs::symlink_status(root_ / folder / name, ignored);
            if (is_within_its_folder(name) && fs::exists(status) && !fs::is_directory(status) &&
                std::ranges::count(program.files, name.native(), &SourceFile::name) == 0)
                add_source_file(require(folder / name), name, program);
        }
    }
}

void TaskFolder::add_data_file(const fs::path& folder, const std::string& name,
                               Source& program) const {
    const fs::path normal = fs::path(name).lexically_normal();
    std::error_code ignored;
    if (!is_within_its_folder(normal) || has_source_suffix(normal) || !normal.has_extension() ||
        !fs::is_regular_file(root_ / folder / normal, ignored) ||
        std::ranges::count(program.files, normal.native(), &SourceFile::name) > 0)
        return;
    add_source_file(require(folder / normal), normal, program);
}

bool TaskFolder::read_graders(const Strings& folders, const Strings& names,
                              Problem& problem) const {
    std::vector<fs::path> files;
    for (const std::string& folder : folders)
        std::ranges::copy(list(folder), std::back_inserter(files));
    const auto file_of = [this](const fs::path& file) {
        return SourceFile{file.filename(), read_text(require(file), 64 * mib)};
    };
    for (const std::string& name : names) {
        for (const fs::path& grader : files) {
            const auto language = grader_languages.find(suffix_of(grader));
            if (grader.stem() != name || language == grader_languages.end()) continue;
            const std::string& code = language->second;
            if (!problem.included.emplace(code, std::vector{file_of(grader)}).second) continue;
            problem.languages.push_back(code);
            for (const fs::path& file : files) {
                const bool serves_it = code == "pascal"
                                           ? is_pascal_library(file)
                                           : (code == "c" || code == "cpp") && is_header(file);
                if (serves_it && file != grader && file.parent_path() == grader.parent_path())
                    problem.included[code].push_back(file_of(file));
            }
        }
        if (problem.included.empty()) continue;
        problem.grader = {name, problem.id};
        return true;
    }
    return false;
}

bool has_source_suffix(const fs::path& file) {
    static const Strings suffixes =
        split_words(".cpp .cc .cxx .c .py .py2 .pas .java .kt .rs .go .js .sh");
    return has(suffixes, suffix_of(file));
}

bool is_part_of_grader(const fs::path& file) {
    return has({"grader", "stub"}, file.stem().native()) || is_header(file) ||
           is_pascal_library(file);
}

std::string language_by_first_line(const fs::path& file, std::string_view text) {
    const std::string_view line = first_line(text.substr(0, 256));
    if (suffix_of(file) != ".py" || !line.starts_with("#!")) return "";
    // PyPy for Python 3 is called pypy3.
    const bool is_old = line.find("python2") != line.npos || holds_word(line, "pypy") ||
                        holds_word(line, "pypy2") ||
                        (holds_word(line, "python") && needs_python2(text));
    return is_old ? "python2" : "";
}

}  // namespace judge::package
