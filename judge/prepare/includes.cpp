#include "prepare/includes.hpp"

#include <algorithm>

namespace judge::prepare {
namespace {

bool holds(const std::vector<SourceFile>& files, const fs::path& name) {
    return std::ranges::count(files, name.native(), &SourceFile::name) > 0;
}

// Where each of a file's `#include` lines could be met: beside it, or on the include path.
std::vector<fs::path> wanted_by(const SourceFile& file) {
    std::vector<fs::path> names;
    for (const std::string& line : split(file.contents.view(), '\n')) {
        const std::string_view spelling = included_by(line);
        if (spelling.empty()) continue;
        const fs::path name = spelling.substr(1, spelling.size() - 2);
        for (const fs::path& path : {fs::path(file.name).parent_path() / name, name}) {
            const fs::path normal = path.lexically_normal();
            if (!normal.empty() && normal.is_relative() && *normal.begin() != "..")
                names.push_back(normal);
        }
    }
    return names;
}

}  // namespace

void add_included_headers(const Source& program, Problem& problem) {
    if (problem.include_folders.empty()) return;
    std::set<fs::path> seen;
    for (std::vector<SourceFile> readers = program.files; !readers.empty();) {
        const std::vector<fs::path> names = wanted_by(readers.back());
        readers.pop_back();
        for (const fs::path& name : names) {
            if (!seen.insert(name).second || holds(program.files, name)) continue;
            for (const fs::path& folder : problem.include_folders) {
                std::error_code ignored;
                if (!holds(problem.library, name) && fs::is_regular_file(folder / name, ignored))
                    problem.library.push_back({name, read_text(folder / name, 64 * mib)});
            }
            const auto header =
                std::ranges::find(problem.library, name.native(), &SourceFile::name);
            if (header != problem.library.end()) readers.push_back(*header);
        }
    }
}

void add_included_headers(Problem& problem) {
    for (const Source* program : problem.judging_programs())
        add_included_headers(*program, problem);
    for (const Source& generator : problem.generators) add_included_headers(generator, problem);
    if (problem.scorer) add_included_headers(*problem.scorer, problem);
    for (const InputValidator& validator : problem.validators)
        add_included_headers(validator.source, problem);
}

}  // namespace judge::prepare
