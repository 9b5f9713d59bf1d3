#include "batch/submission_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "batch/file_roles.hpp"
#include "package/archive.hpp"
#include "package/sources.hpp"
#include "package/tree.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

constexpr int deepest = 32;
// The whole upload, each author's part of it, and a zip that the author put in that.
constexpr int most_nested_archives = 3;

bool is_zip(const fs::path& path) {
    return suffix_of(path) == ".zip";
}

class Walker {
public:
    explicit Walker(const SubmissionFileRules& rules) : rules_(rules) {}

    void open(SubmissionFile& node, fs::path bounds, int depth, int archives,
              std::string guess) const {
        throw_if_interrupted();
        if (depth > deepest)
            throw InputError(node.name, "lies too deep",
                             "Flatten the folders, or remove the link that leads in a circle");
        fs::path folder = node.path;
        if (!fs::is_directory(folder)) {
            if (archives == most_nested_archives)
                throw InputError(
                    node.name,
                    "lies within " + std::to_string(archives) + " other zips, so it is not opened",
                    "Unpack it");
            const cache::Entry entry =
                package::unpack(node.path, rules_.cache, rules_.zip_encoding);
            guess = package::has_guessed_names(entry)
                        ? package::guessed_names_warning(node.path) +
                              " Name the right one with --zip-encoding."
                        : "";
            node.hold = entry.hold;
            bounds = folder = entry.path / package::unpacked_folder;
            ++archives;
        }
        node.kind = Kind::folder;
        for (const fs::directory_entry& entry : list_folder(folder)) {
            SubmissionFile child{.name = entry.path().filename(), .path = entry.path()};
            const bool is_ascii =
                std::ranges::all_of(child.name, [](char byte) { return (byte & 0x80) == 0; });
            child.warning = is_ascii || guess.empty() ? node.warning : guess;
            if (is_hidden_work(entry)) node.hidden_work.push_back(child.name);
            if (package::is_litter(child.name) || is_left_out(child.path)) continue;
            if (is_made_by_tool(child.path)) {
                // A link could lead to the answers, so nothing is ever read through it.
                if (!entry.is_symlink()) node.made_by_tools[child.name] = child.path;
                continue;
            }
            try {
                classify(child, entry, bounds, depth, archives, guess);
            } catch (const InputError& error) {
                child = {Kind::unreadable,
                         child.name,
                         child.path,
                         {},
                         replace_all(error.what(), child.path.native(), child.name)};
            }
            if (depth > 0 && child.children.empty() && child.made_by_tools.contains("pyvenv.cfg")) {
                node.made_by_tools[child.name] = child.path;
            } else {
                node.children.push_back(std::move(child));
            }
        }
    }

private:
    void classify(SubmissionFile& node, const fs::directory_entry& entry, const fs::path& bounds,
                  int depth, int archives, const std::string& guess) const {
        std::error_code error;
        // A link could hand a compiler the answers, and its messages would show them.
        if (entry.is_symlink(error) &&
            (!is_within(fs::canonical(entry, error), bounds) || entry.is_directory(error)))
            throw InputError(node.name, "is a link to a folder, or to no file of the submissions",
                             "Put a copy in its place");
        if (entry.is_directory(error) || is_zip(node.path))
            return open(node, bounds, depth + 1, archives, guess);
        if (!entry.is_regular_file(error))
            throw InputError(node.name, "is not an ordinary file", "Remove it");
        const bool could_be_any =
            has({"", ".txt"}, suffix_of(node.path)) && !to_lower(node.name).starts_with("readme");
        if (toolchain::has_program_suffix(node.name, rules_.languages) ||
            (rules_.language_is_named && could_be_any))
            node.kind = Kind::program;
        // An editor may have saved `sum.py` as `sum.py.txt`.
        node.is_misnamed_program = node.kind == Kind::other &&
                                   (looks_like_program(node.path) ||
                                    (has({".txt", ".rtf"}, suffix_of(node.path)) &&
                                     toolchain::has_program_suffix(node.stem(), rules_.languages)));
    }

    bool is_hidden_work(const fs::directory_entry& entry) const {
        const auto is_program = [this](const fs::directory_entry& file) {
            const std::string name = file.path().filename();
            return !name.starts_with("._") && toolchain::has_program_suffix(name, rules_.languages);
        };
        if (!entry.path().filename().native().starts_with('.')) return false;
        std::error_code ignored;
        return is_program(entry) || std::any_of(fs::directory_iterator(entry, ignored),
                                                fs::directory_iterator(), is_program);
    }

    bool is_left_out(const fs::path& path) const {
        return std::ranges::any_of(rules_.left_out, [&path](const fs::path& own) {
            std::error_code ignored;
            return own.filename() == path.filename() && fs::equivalent(own, path, ignored);
        });
    }

    const SubmissionFileRules& rules_;
};

// Documents and pictures beside a program are no part of it, and would count toward its size.
void add_files(const SubmissionFile& folder, const std::string& prefix, Source& source) {
    for (const SubmissionFile& child : folder.children) {
        if (child.kind == Kind::unreadable) throw InputError(child.error);
        if (child.kind == Kind::folder) {
            if (!child.hold) add_files(child, prefix + child.name + "/", source);
        } else if (!is_document_or_binary(child.path)) {
            package::add_source_file(child.path, prefix + child.name, source);
        }
    }
}

}  // namespace

std::string SubmissionFile::stem() const {
    if (kind == Kind::folder && !hold) return name;
    const fs::path shorter = fs::path(name).stem();
    return shorter.extension() == ".tar" ? shorter.stem() : shorter;
}

bool SubmissionFile::holds_a_program() const {
    return kind == Kind::program || std::ranges::any_of(children, &SubmissionFile::holds_a_program);
}

bool SubmissionFile::contains(const SubmissionFile& file) const {
    return this == &file || std::ranges::any_of(children, [&file](const SubmissionFile& child) {
               return child.contains(file);
           });
}

const SubmissionFile* SubmissionFile::sole_folder() const {
    const SubmissionFile* sole = nullptr;
    for (const SubmissionFile& child : children) {
        if (child.kind == Kind::other) continue;
        if (child.kind != Kind::folder || sole != nullptr) return nullptr;
        sole = &child;
    }
    return sole;
}

Bytes text_or_nothing(const SubmissionFile& file) {
    try {
        return read_text(file.path, 4 * mib);
    } catch (const InputError&) {
        return {};
    }
}

SubmissionFile read_submission_files(const fs::path& path, const SubmissionFileRules& rules) {
    SubmissionFile root{.name = package::name_of(path), .path = path};
    Walker(rules).open(root, fs::weakly_canonical(fs::absolute(path)), 0, 0, "");
    return root;
}

Source source_of_folder(const SubmissionFile& folder) {
    const SubmissionFile* inner = &folder;
    while (inner->children.size() == 1 && inner->children.front().kind == Kind::folder)
        inner = &inner->children.front();
    Source source{.name = folder.name, .path = folder.path};
    add_files(*inner, "", source);
    if (source.files.empty())
        throw InputError(folder.name, "holds no source file", "Hand in the program's source");
    return source;
}

}  // namespace judge::batch
