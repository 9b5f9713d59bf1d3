#include "batch/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "batch/file_roles.hpp"
#include "batch/project_entries.hpp"
#include "batch/works.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

// The only folder with a program in it, whatever else lies beside it.
const SubmissionFile* sole_folder_of_programs_in(const SubmissionFile& folder) {
    const auto has_programs = [](const SubmissionFile& child) {
        return child.kind == Kind::folder && child.holds_a_program();
    };
    return std::ranges::count_if(folder.children, has_programs) == 1
               ? &*std::ranges::find_if(folder.children, has_programs)
               : nullptr;
}

bool is_laid_out_as_project(const SubmissionFile& folder) {
    return std::ranges::count(folder.children, "src", &SubmissionFile::name) > 0 &&
           std::ranges::any_of(folder.children, [](const SubmissionFile& child) {
               return child.name == "include" || is_build_script(child.name);
           });
}

class Placement {
public:
    Placement(PlacedEntries& entries, const package::Catalogue* catalogue,
              TakesAnswers takes_answers)
        : entries_(entries),
          catalogue_(catalogue),
          names_{catalogue, std::move(takes_answers)},
          wants_only_answers_(catalogue == nullptr && names_.takes_answers &&
                              names_.takes_answers(nullptr)) {}

    void place(const LayoutOptions& options) {
        if (wants_only_answers_ && !options.only.empty())
            throw InputError("--only", "chooses among sources, but the problem is output-only",
                             "Leave it out");
        if (!options.plain_names) {
            download_ = regroup_download(entries_.root(), [&](const std::string& name) {
                return catalogue_ != nullptr ? catalogue_->find(name) != nullptr
                                             : to_lower(name) == to_lower(options.problem);
            });
        }
        for (const std::string& warning : download_.warnings) entries_.warn(warning);
        const SubmissionFile& top = *unwrap(&entries_.root(), "", &Placement::wraps_all);
        if (catalogue_ != nullptr) return place_authors(top, options.only);
        choose_files(top, options.only);
        if (wants_only_answers_) return place_answers(top);
        place_for_one_problem(top);
    }

private:
    Author author_of(const SubmissionFile& hand_in) const {
        const auto found = download_.students.find(hand_in.name);
        if (found == download_.students.end()) return {hand_in.stem()};
        return {found->second.name, found->second.tags};
    }

    void choose_files(const SubmissionFile& top, const Strings& globs) {
        choice_ = FileChoice(globs, top, download_);
        for (const SubmissionFile& hand_in : top.children) {
            const std::string& id = hand_in.name;
            const bool is_lone_source = hand_in.kind == Kind::program && catalogue_ == nullptr;
            if (!globs.empty() && (is_lone_source || !hand_in.children.empty())) {
                entries_.expect({id, author_of(hand_in), "",
                                 id + ": has no program that matches --only. Name this author's "
                                      "with another --only."});
            } else if (download_.students.contains(id)) {
                entries_.expect({id, author_of(hand_in), "",
                                 id + ": holds no program. Hand in the program's source."});
            }
        }
    }

    const SubmissionFile* unwrap(const SubmissionFile* folder, const std::string& prefix,
                                 bool (Placement::*wraps)(const SubmissionFile&) const) {
        const SubmissionFile* sole = folder->sole_folder();
        if (sole == nullptr || !(this->*wraps)(*sole)) return folder;
        for (const SubmissionFile& child : folder->children) {
            if (&child != sole) entries_.skip(prefix + child.name, "is not a program");
        }
        return unwrap(sole, prefix, wraps);
    }

    // A lone folder may also be the only author's.
    bool wraps_all(const SubmissionFile& folder) const {
        if (download_.top != nullptr) return !download_.students.contains(folder.name);
        if (wants_only_answers_)
            return std::ranges::count(folder.children, Kind::folder, &SubmissionFile::kind) > 0;
        if (catalogue_ == nullptr)
            return !is_plainly_one_program(folder) && !is_laid_out_as_project(folder);
        std::ptrdiff_t one_level_down = 0;
        for (const SubmissionFile& child : folder.children)
            one_level_down += names_.count_in(child);
        const std::ptrdiff_t here = names_.count_in(folder);
        return one_level_down > here ||
               (here == 0 &&
                std::ranges::count(folder.children, Kind::program, &SubmissionFile::kind) == 0);
    }

    bool wraps_an_authors_work(const SubmissionFile& folder) const {
        return names_.problem_of(folder) == nullptr &&
               (names_.count_in(folder) > 0 || folder.sole_folder() != nullptr);
    }

    // One author would hardly solve the same problem in two folders.
    bool holds_several_authors(const SubmissionFile& folder) const {
        std::map<const package::Catalogue::Item*, const SubmissionFile*> first_solvers;
        for (const SubmissionFile& author : folder.children) {
            for (const SubmissionFile& work : author.children) {
                const auto* problem = catalogue_->find(work.stem());
                if (problem != nullptr && names_.is_work(work) &&
                    first_solvers.try_emplace(problem, &author).first->second != &author)
                    return names_.count_in(folder) == 0;
            }
        }
        return false;
    }

    void place_authors(const SubmissionFile& folder, const Strings& globs) {
        const SubmissionFile* sole = sole_folder_of_programs_in(folder);
        const bool has_class =
            sole != nullptr && download_.top == nullptr && holds_several_authors(*sole);
        if (has_class) {
            place_authors(*sole, globs);
        } else {
            choose_files(folder, globs);
        }
        for (const SubmissionFile& child : folder.children) {
            if (!has_class || &child != sole) place_author(child);
        }
    }

    void place_author(const SubmissionFile& hand_in) {
        const std::string& id = hand_in.name;
        const Author author = author_of(hand_in);
        if (hand_in.kind == Kind::other && is_foreign_archive(hand_in))
            return entries_.add_stray({id, author, "", "", {&hand_in}});
        if (hand_in.kind == Kind::other) return entries_.skip(id, "is not a program");
        if (hand_in.kind == Kind::unreadable) return entries_.add({id, author, "", hand_in.error});
        if (hand_in.kind == Kind::program) {
            return entries_.add({id,
                                 {},
                                 "",
                                 id + ": is in no author's folder. Move it to AUTHOR/PROBLEM" +
                                     hand_in.path.extension().string() + ", or pass --problem."});
        }
        const auto student = download_.students.find(id);
        const auto* assignment = student == download_.students.end()
                                     ? nullptr
                                     : catalogue_->find(student->second.assignment);
        if (assignment != nullptr && names_.count_in(hand_in) == 0)
            return place_project(hand_in, {id, author, assignment->id}, choice_, entries_);
        const SubmissionFile& folder =
            *unwrap(&hand_in, id + "/", &Placement::wraps_an_authors_work);
        if (folder.children.empty()) entries_.skip(id, "is empty");
        place_works(hand_in, folder, {id, author}, names_, choice_, entries_);
    }

    void place_answers(const SubmissionFile& top) {
        for (const SubmissionFile& child : top.children) {
            if (child.kind == Kind::folder) {
                entries_.add({child.name, author_of(child), "", "", {&child}});
            } else if (to_lower(child.name).starts_with("readme")) {
                entries_.skip(child.name, "is in no author's folder");
            } else {
                entries_.add(
                    {child.name, author_of(child), "",
                     child.kind == Kind::unreadable
                         ? child.error
                         : child.name +
                               ": is in no author's folder. The problem is output-only, so give "
                               "each author a folder or a zip of answers."});
            }
        }
    }

    void place_for_one_problem(const SubmissionFile& top) {
        std::set<const SubmissionFile*> used;
        for (const Program& program : programs_of_many_authors(top)) {
            const SubmissionFile& start = *program.start;
            if (choice_.counts(start)) {
                entries_.add({start.name, author_of(start), "", "", program});
            } else {
                entries_.skip(start.name, "does not match --only");
            }
            for (const Program::File& file : program.files) used.insert(file.node);
        }
        for (const SubmissionFile& child : top.children) {
            if (used.contains(&child)) continue;
            const Placed placed{child.name, author_of(child), "", child.error, {&child}};
            if (child.kind == Kind::folder) {
                place_project(child, placed, choice_, entries_);
            } else if (child.kind == Kind::unreadable) {
                entries_.add(placed);
            } else if (download_.top != nullptr && !is_foreign_archive(child)) {
                entries_.skip(child.name, "is not a program");
            } else {
                entries_.add_stray(placed);
            }
        }
    }

    PlacedEntries& entries_;
    const package::Catalogue* catalogue_;
    ProblemNames names_;
    bool wants_only_answers_;
    Download download_;
    FileChoice choice_;
};

}  // namespace

std::unique_ptr<Entries> entries_by_layout(SubmissionFile root, const package::Catalogue* catalogue,
                                           TakesAnswers takes_answers,
                                           const LayoutOptions& options) {
    auto entries = std::make_unique<PlacedEntries>(std::move(root));
    Placement(*entries, catalogue, std::move(takes_answers)).place(options);
    entries->finish();
    return entries;
}

}  // namespace judge::batch
