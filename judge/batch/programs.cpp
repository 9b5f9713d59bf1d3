#include "batch/programs.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "batch/outline.hpp"
#include "package/sources.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

// More than this are a class's submissions, which share at most headers.
constexpr std::size_t most_related_files = 50;

struct File {
    const SubmissionFile* node;
    Bytes text;
};

// In these languages, a file without the word can only be part of a program.
bool lacks_main(const File& file) {
    const Strings suffixes = split_words(".c .cc .cpp .cxx .c++ .java .kt .go .rs");
    return has(suffixes, suffix_of(file.node->path)) && !file.text.view().empty() &&
           file.text.view().find("main") == std::string_view::npos;
}

bool is_module(const SubmissionFile& file) {
    return file.path.extension() == ".py";
}

// As in `#include "lib/a.h"`, `from lib.a import b` or `import app.lib.A;`.
bool names_folder(std::string_view text, const std::string& name) {
    return std::ranges::any_of(
        Strings{'"' + name + '/', "./" + name + '/', "import " + name + '.',
                "import " + name + '\n', "import " + name + ' ', "from " + name + '.',
                "from " + name + " import", '.' + name + '.', "mod " + name + ';'},
        [text](const std::string& words) { return text.find(words) != std::string_view::npos; });
}

/// The source files that lie directly in one folder.
class Neighbours {
public:
    explicit Neighbours(const SubmissionFile& folder) {
        for (const SubmissionFile& child : folder.children) {
            if (child.kind == Kind::program ||
                (child.kind == Kind::other && package::is_header(child.path)))
                files_.push_back({&child});
        }
        for (const File& file : files_) {
            if (package::is_header(file.node->path) || (are_few() && is_module(*file.node)))
                possible_parts_.push_back(&file);
        }
        if (!are_few() && possible_parts_.empty()) return;
        for (File& file : files_) file.text = text_or_nothing(*file.node);
    }

    std::vector<Program> each_with_its_parts() const {
        std::vector<Program> programs;
        for (const File& file : files_) {
            if (!package::is_header(file.node->path)) programs.push_back(with_parts(file));
        }
        return programs;
    }

    std::vector<Program> whole_programs() const {
        std::vector<Program> programs = each_with_its_parts();
        if (!are_few()) return programs;
        const std::vector<Program> all = programs;
        std::erase_if(programs, [&all](const Program& part) {
            return std::ranges::any_of(all, [&part](const Program& whole) {
                return whole.holds(*part.start) && !part.holds(*whole.start);
            });
        });
        return programs;
    }

    /// Null unless exactly one file can start.
    const SubmissionFile* sole_start() const {
        if (!are_few()) return nullptr;
        std::vector<Program> programs = whole_programs();
        std::erase_if(programs, [this](const Program& program) {
            return lacks_main(*std::ranges::find(files_, program.start, &File::node));
        });
        return programs.size() == 1 ? programs.front().start : nullptr;
    }

    bool is_mentioned(const SubmissionFile& node) const {
        return std::ranges::any_of(files_, [&node](const File& file) {
            const std::string_view text = file.text.view();
            if (node.kind == Kind::folder) return names_folder(text, node.name);
            // A single letter or two would be found in any text.
            const std::string stem = node.stem();
            return file.node != &node &&
                   (package::is_named_in(text, node.name) ||
                    package::is_named_in(text, stem + ".h") ||
                    (stem.size() > 2 && text.find(stem) != std::string_view::npos));
        });
    }

private:
    bool are_few() const { return files_.size() <= most_related_files; }

    Program with_parts(const File& start) const {
        Program program{start.node, {{start.node, start.node->name}}};
        for (std::vector readers{&start}; !readers.empty();) {
            const std::string_view text = readers.back()->text.view();
            readers.pop_back();
            for (const File* file : possible_parts_) {
                if (program.holds(*file->node) || !package::is_named_in(text, file->node->name))
                    continue;
                program.files.push_back({file->node, file->node->name});
                program.entry_point = start.node->name;
                readers.push_back(file);
            }
        }
        return program;
    }

    std::vector<File> files_;
    std::vector<const File*> possible_parts_;
};

// Packages name further packages, so the list of files grows while it is read.
void add_packages(const fs::path& folder, Source& source) {
    const package::Tree tree({folder});
    const std::string start = source.files.front().name;
    std::set<std::string> seen;
    for (std::size_t next = 0; next < source.files.size(); ++next) {
        for (const std::string& module : modules_named_in(source.files[next].contents.view())) {
            const std::size_t scope_end = module.starts_with('@') ? module.find('/') + 1 : 0;
            const std::string name = module.substr(0, module.find('/', scope_end));
            std::error_code ignored;
            if (name.empty() || name.starts_with('.') || name.find("/.") != std::string::npos ||
                !seen.insert(name).second ||
                !is_within(fs::canonical(folder / name, ignored), fs::canonical(folder, ignored)) ||
                !fs::is_directory(folder / name, ignored))
                continue;
            if (source.entry_point.empty()) source.entry_point = start;
            for (const package::TreeEntry& file : tree.list_files(folder / name)) {
                if (has({".js", ".cjs", ".mjs", ".json"}, suffix_of(file.name)))
                    package::add_source_file(file.path, "node_modules/" + name + "/" + file.name,
                                             source);
            }
        }
    }
}

}  // namespace

bool Program::holds(const SubmissionFile& file) const {
    return start == &file || std::ranges::count(files, &file, &File::node) > 0;
}

std::vector<Program> programs_of_many_authors(const SubmissionFile& folder) {
    std::vector<Program> programs = Neighbours(folder).each_with_its_parts();
    for (Program& program : programs) program.is_among_many_authors = true;
    return programs;
}

bool is_plainly_one_program(const SubmissionFile& folder) {
    const Neighbours files(folder);
    const SubmissionFile* start = files.sole_start();
    return start != nullptr &&
           std::ranges::all_of(folder.children, [&](const SubmissionFile& child) {
               return &child == start || !child.holds_a_program() || files.is_mentioned(child) ||
                      (child.kind == Kind::program && to_lower(start->stem()) == "main");
           });
}

Source source_of(const Program& program) {
    const SubmissionFile& start = *program.start;
    Source source = program.files.empty() ? source_of_folder(start)
                                          : Source{.name = start.name, .path = start.path};
    source.entry_point = program.entry_point;
    if (!start.warning.empty()) source.warnings.push_back(start.warning);
    append(source.warnings, program.warnings);
    for (const auto& [node, name] : program.files) {
        if (node->kind == Kind::unreadable) throw InputError(node->error);
        package::add_source_file(node->path, name, source);
        if (!program.is_among_many_authors || node == &start || !is_module(*node)) continue;
        source.borrowed.push_back(name);
        source.warnings.push_back(source.name + ": imports " + name +
                                  ", which is also graded as another author's submission.");
    }
    if (!program.packages.empty()) add_packages(program.packages, source);
    return source;
}

}  // namespace judge::batch
