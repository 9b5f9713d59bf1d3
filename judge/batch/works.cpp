#include "batch/works.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"
#include "batch/project.hpp"
#include "batch/project_entries.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

bool holds_sources(const SubmissionFile& folder) {
    return folder.kind == Kind::folder && folder.holds_a_program() &&
           !is_test_folder_name(folder.name) && !is_build_folder_name(folder.name);
}

class Works {
public:
    Works(const SubmissionFile& hand_in, const ProblemNames& names, const FileChoice& choice,
          PlacedEntries& entries)
        : hand_in_(hand_in), names_(names), choice_(choice), entries_(entries) {}

    void place(const SubmissionFile& folder, const Placed& whose) {
        gather(folder, whose);
        for (const Placed& work : named_) {
            if (choice_.counts(*work.program.start)) settled_problems_.insert(work.problem);
        }
        for (const Placed& work : named_) choose(work);
        if (unnamed_.empty()) return;
        const ProjectFiles files(hand_in_, choice_, [this](const SubmissionFile& entry) {
            return entry.kind == Kind::folder && names_.problem_of(entry) != nullptr;
        });
        for (const ProjectFile& file : files.all()) {
            if (file.is_test || file.node->name == "__init__.py") parts_.insert(file.node);
        }
        for (const Placed& work : unnamed_) place_unnamed(work);
    }

private:
    void gather(const SubmissionFile& folder, const Placed& whose) {
        for (const SubmissionFile& work : folder.children) {
            const auto* problem = names_.problem_of(work);
            const Placed placed{whose.id + "/" + work.name,
                                whose.author,
                                problem != nullptr ? problem->id : "",
                                work.error,
                                {&work}};
            if (!names_.is_work(work) && work.kind != Kind::unreadable) {
                entries_.add_stray(placed);
            } else if (problem != nullptr) {
                named_.push_back(placed);
            } else if (is_way_to_work(work, folder)) {
                gather(work, placed);
            } else {
                unnamed_.push_back(placed);
            }
        }
    }

    bool leads_to_work(const SubmissionFile& folder) const {
        return holds_sources(folder) &&
               (names_.count_in(folder) > 0 ||
                std::ranges::any_of(folder.children, std::bind_front(&Works::leads_to_work, this)));
    }

    // Several such folders with no work beside them may be several authors'.
    bool is_way_to_work(const SubmissionFile& folder, const SubmissionFile& parent) const {
        return leads_to_work(folder) &&
               (folder.name == "src" || names_.count_in(parent) > 0 ||
                std::ranges::count_if(parent.children, holds_sources) == 1);
    }

    void choose(const Placed& placed) {
        const SubmissionFile& work = *placed.program.start;
        if (choice_.counts(work)) return place_named(placed, choice_);
        if (settled_problems_.contains(placed.problem))
            return entries_.skip(placed.id, "does not match --only");
        // An author's own globs say nothing about that author's other problems.
        if (choice_.is_settled(work) && !settled_problems_.empty())
            return place_named(placed, FileChoice());
        entries_.add({placed.id, placed.author, placed.problem,
                      placed.id + ": does not match --only. Name it with another --only."});
    }

    void place_named(Placed placed, const FileChoice& choice) {
        const SubmissionFile& work = *placed.program.start;
        if (work.kind == Kind::program) placed.program = program_from(work, choice);
        if (names_.catalogue->find(work.stem()) == nullptr) {
            placed.program.warnings.push_back(work.name + ": was taken to be for " +
                                              placed.problem +
                                              ", since a second upload renames a file.");
        }
        if (work.kind == Kind::folder &&
            !(names_.takes_answers && names_.takes_answers(names_.problem_of(work))))
            return place_project_as_one(work, placed, choice, entries_);
        for (const Program::File& file : placed.program.files) parts_.insert(file.node);
        entries_.add(std::move(placed));
    }

    // The author's `queue.py`, for another problem, must not hide the standard module.
    Program program_from(const SubmissionFile& work, const FileChoice& choice) const {
        const Project project(hand_in_, choice, [&](const SubmissionFile& entry) {
            const auto* problem = names_.problem_of(entry);
            return !entry.contains(work) && problem != nullptr &&
                   (names_.is_work(entry) ||
                    (entry.is_misnamed_program && problem != names_.problem_of(work)));
        });
        const std::vector<ProjectFile>& files = project.files().all();
        const auto file = std::ranges::find(files, &work, &ProjectFile::node);
        return file != files.end() ? project.program_from(*file)
                                   : Program{&work, {{&work, work.name}}};
    }

    bool serves_named_work(const SubmissionFile& work) const {
        if (work.kind != Kind::folder) return parts_.contains(&work) || is_build_script(work.name);
        return !holds_sources(work) ||
               std::ranges::all_of(work.children, [this](const SubmissionFile& child) {
                   return !child.holds_a_program() || serves_named_work(child);
               });
    }

    // Its problem may be misspelt, and then grading it gives an error that says so.
    void place_unnamed(Placed placed) {
        const SubmissionFile& work = *placed.program.start;
        if (!choice_.counts(work)) return entries_.skip(placed.id, "does not match --only");
        if (!named_.empty() && serves_named_work(work))
            return entries_.skip(placed.id, "is no program of its own");
        placed.problem = work.stem();
        if (work.kind == Kind::program) placed.program.files = {{&work, work.name}};
        entries_.add(std::move(placed));
    }

    const SubmissionFile& hand_in_;
    const ProblemNames& names_;
    const FileChoice& choice_;
    PlacedEntries& entries_;
    std::vector<Placed> named_;
    std::vector<Placed> unnamed_;
    /// Those for which some work counts.
    std::set<std::string> settled_problems_;
    std::set<const SubmissionFile*> parts_;
};

}  // namespace

const package::Catalogue::Item* ProblemNames::problem_of(const SubmissionFile& work) const {
    const package::Catalogue::Item* problem = catalogue->find(work.stem());
    return problem != nullptr ? problem : catalogue->find(original_name(work.stem()));
}

bool ProblemNames::is_work(const SubmissionFile& work) const {
    if (work.holds_a_program()) return true;
    const package::Catalogue::Item* problem = problem_of(work);
    return work.kind == Kind::folder && problem != nullptr && takes_answers &&
           takes_answers(problem);
}

std::ptrdiff_t ProblemNames::count_in(const SubmissionFile& folder) const {
    return std::ranges::count_if(folder.children, [this](const SubmissionFile& child) {
        return problem_of(child) != nullptr && is_work(child);
    });
}

void place_works(const SubmissionFile& hand_in, const SubmissionFile& folder, const Placed& whose,
                 const ProblemNames& names, const FileChoice& choice, PlacedEntries& entries) {
    Works(hand_in, names, choice, entries).place(folder, whose);
}

}  // namespace judge::batch
