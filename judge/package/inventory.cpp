#include "package/inventory.hpp"

#include "base/error.hpp"
#include "package/contest_links.hpp"
#include "package/icpc/layout.hpp"
#include "package/library_checker/repository.hpp"
#include "package/locate.hpp"
#include "package/package.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

void add(const Tree& tree, const fs::path& path, const std::string& name, Inventory& inventory) {
    if (!fs::is_directory(path)) {
        if (fs::is_regular_file(path)) inventory.files[name] = path;
        return;
    }
    const std::vector<TreeEntry> files = tree.list_files(path);
    for (const TreeEntry& file : files) inventory.files[name + "/" + file.name] = file.path;
    // Even an empty folder can tell what format a package is in.
    if (files.empty()) inventory.files[name + "/.empty"] = "/dev/null";
}

// It is the user's, and no package's, so its links may lead anywhere.
void add_own_folder(const fs::path& folder, const fs::path& name, Inventory& inventory) {
    inventory.files[name / ".empty"] = "/dev/null";
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        Tree::check_depth(*entry, entry.depth());
        if (is_litter(entry->path().filename().native())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            inventory.files[name / entry->path().lexically_relative(folder)] = *entry;
        }
    }
}

// Working folders hold stray links, and one must not take its whole folder along.
void add_what_can_be_read(const Tree& tree, const fs::path& folder, const std::string& name,
                          int depth, Inventory& inventory) {
    Tree::check_depth(folder, depth);
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const fs::path own = entry.path().filename();
        if (is_litter(own.native())) continue;
        try {
            const fs::path path = tree.find(folder, own).value_or("");
            if (fs::is_regular_file(path)) inventory.files[name / own] = path;
            if (fs::is_directory(path))
                add_what_can_be_read(tree, path, name / own, depth + 1, inventory);
        } catch (const InputError&) {
            continue;
        }
    }
}

// Polygon keeps some in hidden folders, and a bad link to a picture must not cost the text.
void add_statement_folders(const Tree& tree, const fs::path& problem, Inventory& inventory) {
    for (const char* name : {"statement", "problem_statement", "statement-sections", "statements",
                             "statements/.html", "statements/.pdf"}) {
        try {
            const auto folder = tree.find(problem, name);
            if (!folder || !fs::is_directory(*folder)) continue;
            add_what_can_be_read(
                tree, *folder, inventory.root / folder->lexically_relative(problem), 0, inventory);
        } catch (const InputError&) {
            continue;
        }
    }
}

}  // namespace

Inventory take_inventory(const fs::path& problem, const fs::path& contest,
                         const std::vector<fs::path>& include_folders) {
    Inventory inventory{.root = "problems/" + name_of(problem)};
    for (std::size_t index = 0; index < include_folders.size(); ++index)
        add_own_folder(include_folders[index], copied_include_folder(index), inventory);
    if (!fs::is_directory(problem)) {
        inventory.files[inventory.root] = problem;
        return inventory;
    }
    std::vector<fs::path> bounds = targets_of(find_contest_links(problem, contest));
    const IcpcLayout layout(problem, bounds);
    bounds.insert(bounds.end(), layout.folders().begin(), layout.folders().end());
    const Tree tree(bounds);
    if (is_olympiad_task(problem)) {
        read_problem(problem, {.contest = contest});  // Refuses a bad link that grading does need.
        add_what_can_be_read(tree, problem, inventory.root, 0, inventory);
        return inventory;
    }
    for (const fs::directory_entry& entry : list_folder(problem)) {
        const std::string name = entry.path().filename();
        if (is_litter(name) && to_lower(name) != ".timelimit") continue;
        try {
            add(tree, tree.find(problem, name).value_or(""), inventory.root + "/" + name,
                inventory);
        } catch (const InputError&) {
            // A bad link elsewhere, as in a statement, does not keep a package from being graded.
            if (!is_package(problem) || is_read_for_grading(name)) throw;
        }
    }
    add_statement_folders(tree, problem, inventory);
    for (const std::string part : {"submissions", "output_validator", "data"}) {
        const auto folder = layout.part(part);
        if (folder && !tree.find(problem, part))
            add(tree, *folder, inventory.root + "/" + part, inventory);
    }
    if (library_checker::is_problem(problem)) {
        const auto common = library_checker::find_shared_common(problem);
        if (common) add(Tree({*common}), *common, "common", inventory);
    }
    // A problem called `lib` would take it for its own checker.
    const fs::path library = layout.library().value_or(bundle_root() / "checkers/lib");
    bounds.push_back(library);
    if (name_of(problem) != "lib") add(Tree(bounds), library, "checkers/lib", inventory);
    return inventory;
}

}  // namespace judge::package
