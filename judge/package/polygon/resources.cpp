#include "package/polygon/resources.hpp"

#include <algorithm>

#include "package/sources.hpp"

namespace judge::package {
namespace {

void add_once(const fs::path& path, std::vector<SourceFile>& files) {
    if (std::ranges::count(files, path.filename().native(), &SourceFile::name) == 0)
        files.push_back({path.filename(), read_text(path, 64 * mib)});
}

bool is_in_family(const fs::path& file, const std::string& family) {
    static const std::map<std::string, Strings> suffixes{{"pascal", {".pas", ".pp"}},
                                                         {"python3", {".py"}},
                                                         {"java", {".java", ".jar"}},
                                                         {"kotlin", {".kt"}},
                                                         {"rust", {".rs"}},
                                                         {"go", {".go"}},
                                                         {"javascript", {".js"}},
                                                         {"csharp", {".cs"}},
                                                         {"haskell", {".hs"}},
                                                         {"ocaml", {".ml", ".mli"}},
                                                         {"perl", {".pl", ".pm"}},
                                                         {"php", {".php"}},
                                                         {"ruby", {".rb"}}};
    return suffixes.contains(family) && has(suffixes.at(family), suffix_of(file));
}

// Any other source would be compiled in, and bring a second `main` or break the build.
bool is_needed(const fs::path& file, const std::string& family, const std::string& lower_text) {
    if (!is_in_family(file, family))
        return holds_word(lower_text, to_lower(file.filename().native()));
    if (suffix_of(file) == ".jar") return true;
    // These use what lies in another file without naming the file.
    if (family == "go" || family == "kotlin") return !holds_word(read_text(file).view(), "main");
    return holds_word(lower_text, to_lower(file.stem().native()));
}

// A checker for testlib4j is a class that the library starts, once it is told the name.
void start_with_testlib4j(Source& checker) {
    const std::string name = fs::path(checker.name).stem();
    checker.entry_point = "StartChecker.java";
    checker.files.push_back({checker.entry_point, Bytes(replace_all(R"(public class StartChecker {
    public static void main(String[] files) throws Exception {
        ru.ifmo.testlib.CheckerFramework.main(
            new String[] {NAME.class.getName(), files[0], files[1], files[2]});
    }
})",
                                                                    "NAME", name))});
}

}  // namespace

void share_with_submissions(const std::vector<PolygonResource>& resources, Problem& problem) {
    for (const PolygonResource& resource : resources) {
        if (is_header(resource.path)) add_once(resource.path, problem.library);
        if (!has(resource.roles, "solution")) continue;
        for (const std::string& family : resource.families)
            add_once(resource.path, problem.included[family]);
    }
}

void share_with_program(const std::vector<PolygonResource>& resources, const std::string& role,
                        const std::string& family, Source& program, Problem& problem) {
    const std::string own_text(program.files.front().contents.view());
    std::string lower_text = to_lower(own_text);
    std::vector<PolygonResource> left = resources;
    const auto take_if_needed = [&](const PolygonResource& resource) {
        const fs::path& path = resource.path;
        const bool is_built_with_it = has(resource.roles, role) && has(resource.families, family);
        if (is_header(path) || path.filename() == program.name ||
            !(is_built_with_it || (resource.roles.empty() && is_needed(path, family, lower_text))))
            return false;
        const bool is_included =
            !is_built_with_it && has({".c", ".cc", ".cpp", ".cxx"}, suffix_of(path));
        add_once(path, is_included ? problem.library : program.files);
        lower_text += "\n" + to_lower(read_text(path).view());
        return true;
    };
    while (std::erase_if(left, take_if_needed) > 0) continue;
    if (program.files.size() > 1) program.entry_point = program.name;
    if (role == "checker" && family == "java" && holds_word(own_text, "ru.ifmo.testlib") &&
        holds_word(own_text, "Checker"))
        start_with_testlib4j(program);
}

}  // namespace judge::package
