#include "batch/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "batch/programs.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

// The only folder, if there is nothing else beside it that could be a submission.
const SubmissionFile* sole_folder_in(const SubmissionFile& folder) {
    const SubmissionFile* sole = nullptr;
    for (const SubmissionFile& child : folder.children) {
        if (child.kind == Kind::other) continue;
        if (child.kind != Kind::folder || sole != nullptr) return nullptr;
        sole = &child;
    }
    return sole;
}

// The only folder with a program in it, whatever else lies beside it.
const SubmissionFile* sole_folder_of_programs_in(const SubmissionFile& folder) {
    const auto has_programs = [](const SubmissionFile& child) {
        return child.kind == Kind::folder && child.holds_a_program();
    };
    return std::ranges::count_if(folder.children, has_programs) == 1
               ? &*std::ranges::find_if(folder.children, has_programs)
               : nullptr;
}

bool is_foreign_archive(const SubmissionFile& file) {
    return has(split_words(".rar .7z .tar .tgz .gz .bz2 .xz .zst"), suffix_of(file.path));
}

class Placement final : public Entries {
public:
    Placement(SubmissionFile root, const package::Catalogue* catalogue, TakesAnswers takes_answers)
        : root_(std::move(root)),
          catalogue_(catalogue),
          takes_answers_(std::move(takes_answers)),
          wants_only_answers_(catalogue == nullptr && takes_answers_ && takes_answers_(nullptr)) {
        const SubmissionFile& top = *unwrap(&root_, "", &Placement::wraps_all);
        if (catalogue != nullptr) {
            place_authors(top);
        } else if (wants_only_answers_) {
            place_answers(top);
        } else {
            place_for_one_problem(top);
        }
        report_strays();
        report_hidden(root_, "");
    }

    std::optional<Entry> next() override {
        if (next_ == placed_.size()) return std::nullopt;
        const Placed& placed = placed_[next_++];
        return Entry{.id = escape_line(placed.id),
                     .author = escape_line(placed.author),
                     .problem = placed.problem,
                     .error = placed.error,
                     .read_source = [&placed] { return source_of(placed.program); }};
    }
    void rewind() override { next_ = 0; }
    Strings skipped() const override { return skipped_; }

private:
    struct Placed {
        std::string id;
        std::string author;
        std::string problem;
        std::string error;
        Program program;
    };

    const SubmissionFile* unwrap(const SubmissionFile* folder, const std::string& prefix,
                                 bool (Placement::*wraps)(const SubmissionFile&) const) {
        const SubmissionFile* sole = sole_folder_in(*folder);
        if (sole == nullptr || !(this->*wraps)(*sole)) return folder;
        for (const SubmissionFile& child : folder->children) {
            if (&child != sole) skip(prefix + child.name, "is not a program");
        }
        return unwrap(sole, prefix, wraps);
    }

    std::ptrdiff_t problems_named_in(const SubmissionFile& folder) const {
        return std::ranges::count_if(folder.children, [this](const SubmissionFile& child) {
            return catalogue_->find(child.stem()) != nullptr && is_work(child);
        });
    }

    bool is_work(const SubmissionFile& work) const {
        if (work.holds_a_program()) return true;
        const package::Catalogue::Item* problem = catalogue_->find(work.stem());
        return work.kind == Kind::folder && problem != nullptr && takes_answers_ &&
               takes_answers_(problem);
    }

    // A lone folder may also be the only author's.
    bool wraps_all(const SubmissionFile& folder) const {
        if (wants_only_answers_)
            return std::ranges::count(folder.children, Kind::folder, &SubmissionFile::kind) > 0;
        if (catalogue_ == nullptr) return !is_plainly_one_program(folder);
        std::ptrdiff_t one_level_down = 0;
        for (const SubmissionFile& child : folder.children)
            one_level_down += problems_named_in(child);
        const std::ptrdiff_t here = problems_named_in(folder);
        return one_level_down > here ||
               (here == 0 &&
                std::ranges::count(folder.children, Kind::program, &SubmissionFile::kind) == 0);
    }

    bool wraps_an_authors_work(const SubmissionFile& folder) const {
        return catalogue_->find(folder.stem()) == nullptr &&
               (problems_named_in(folder) > 0 || sole_folder_in(folder) != nullptr);
    }

    // One author would hardly solve the same problem in two folders.
    bool holds_several_authors(const SubmissionFile& folder) const {
        std::map<const package::Catalogue::Item*, const SubmissionFile*> first_solvers;
        for (const SubmissionFile& author : folder.children) {
            for (const SubmissionFile& work : author.children) {
                const auto* problem = catalogue_->find(work.stem());
                if (problem != nullptr && is_work(work) &&
                    first_solvers.try_emplace(problem, &author).first->second != &author)
                    return problems_named_in(folder) == 0;
            }
        }
        return false;
    }

    void place_authors(const SubmissionFile& folder) {
        const SubmissionFile* sole = sole_folder_of_programs_in(folder);
        for (const SubmissionFile& child : folder.children) {
            if (&child == sole && holds_several_authors(child)) {
                place_authors(child);
            } else {
                place_author(child);
            }
        }
    }

    void place_author(const SubmissionFile& author) {
        if (author.kind == Kind::other && is_foreign_archive(author))
            return strays_.push_back({author.name, author.stem(), "", "", {&author}});
        if (author.kind == Kind::other) return skip(author.name, "is not a program");
        if (author.kind == Kind::unreadable)
            return refuse(author.name, author.stem(), author.error);
        if (author.kind == Kind::program) {
            return refuse(author.name, "",
                          author.name + ": is in no author's folder. Move it to AUTHOR/PROBLEM" +
                              author.path.extension().string() + ", or pass --problem.");
        }
        const std::string prefix = author.name + "/";
        const SubmissionFile& folder = *unwrap(&author, prefix, &Placement::wraps_an_authors_work);
        if (folder.children.empty()) skip(author.name, "is empty");
        place_works(folder, prefix, author.stem());
    }

    void place_works(const SubmissionFile& folder, const std::string& prefix,
                     const std::string& author) {
        for (const SubmissionFile& work : folder.children) {
            Placed placed{prefix + work.name, author, work.stem(), work.error, {&work}};
            const package::Catalogue::Item* problem = catalogue_->find(work.stem());
            if (problem == nullptr && &work == sole_folder_of_programs_in(folder) &&
                problems_named_in(work) > 0 && problems_named_in(folder) == 0) {
                place_works(work, placed.id + "/", author);
                continue;
            }
            if (problem != nullptr) placed.problem = problem->id;
            const bool counts = is_work(work) || work.kind == Kind::unreadable;
            if (!counts && problem == nullptr) placed.problem.clear();
            (counts ? placed_ : strays_).push_back(std::move(placed));
        }
    }

    void place_answers(const SubmissionFile& top) {
        for (const SubmissionFile& child : top.children) {
            if (child.kind == Kind::folder) {
                placed_.push_back({child.name, child.stem(), "", "", {&child}});
            } else if (to_lower(child.name).starts_with("readme")) {
                skip(child.name, "is in no author's folder");
            } else {
                refuse(child.name, child.stem(),
                       child.kind == Kind::unreadable
                           ? child.error
                           : child.name +
                                 ": is in no author's folder. The problem is output-only, so give "
                                 "each author a folder or a zip of answers.");
            }
        }
    }

    void place_for_one_problem(const SubmissionFile& top) {
        std::set<const SubmissionFile*> used;
        for (const Program& program : programs_of_many_authors(top)) {
            placed_.push_back({program.start->name, program.start->stem(), "", "", program});
            used.insert(program.start);
            used.insert(program.parts.begin(), program.parts.end());
        }
        for (const SubmissionFile& child : top.children) {
            if (!used.contains(&child)) place_anywhere(child, child.name, child.stem());
        }
    }

    void place_anywhere(const SubmissionFile& node, const std::string& id,
                        const std::string& author) {
        if (node.kind == Kind::unreadable) return refuse(id, author, node.error);
        if (node.kind != Kind::folder)
            return (node.kind == Kind::program ? placed_ : strays_)
                .push_back({id, author, "", "", {&node}});
        if (node.children.empty()) return skip(id, "is empty");
        const std::vector<Program> programs = programs_in(node);
        if (programs.size() == 1 && programs.front().start == &node)
            return placed_.push_back({id, author, "", "", programs.front()});
        for (const Program& program : programs)
            placed_.push_back({id + "/" + program.start->name, author, "", "", program});
        for (const SubmissionFile& child : node.children) {
            const auto holds_it = [&child](const Program& program) { return program.holds(child); };
            if (std::ranges::none_of(programs, holds_it))
                place_anywhere(child, id + "/" + child.name, author);
        }
    }

    // What is no program matters only if it is all that its author handed in, for a problem or at
    // all.
    void report_strays() {
        std::set<std::pair<std::string, std::string>> covered;
        for (const Placed& placed : placed_)
            covered.insert({{placed.author, placed.problem}, {placed.author, ""}});
        for (Placed& stray : strays_) {
            const bool is_note = to_lower(stray.program.start->name).starts_with("readme");
            if (is_note || covered.contains({stray.author, stray.problem})) {
                skip(stray.id, "is not a program");
                continue;
            }
            stray.error =
                stray.id +
                (is_foreign_archive(*stray.program.start)
                     ? ": is an archive, but no zip. Unpack it."
                     : ": is not a program in any language that we know. Hand in the source, "
                       "with its language's suffix.");
            placed_.push_back(std::move(stray));
        }
        strays_.clear();
    }

    void report_hidden(const SubmissionFile& folder, const std::string& prefix) {
        for (const std::string& name : folder.hidden_work)
            skip(prefix + name, "is hidden, as its name starts with a dot");
        for (const SubmissionFile& child : folder.children)
            report_hidden(child, prefix + child.name + "/");
    }

    void refuse(const std::string& id, const std::string& author, const std::string& error) {
        placed_.push_back({id, author, "", error});
    }
    void skip(const std::string& id, const std::string& reason) {
        skipped_.push_back(escape_line(id) + ": " + reason);
    }

    SubmissionFile root_;
    const package::Catalogue* catalogue_;
    TakesAnswers takes_answers_;
    bool wants_only_answers_;
    std::vector<Placed> placed_;
    std::vector<Placed> strays_;
    Strings skipped_;
    std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Entries> entries_by_layout(SubmissionFile root, const package::Catalogue* catalogue,
                                           TakesAnswers takes_answers) {
    return std::make_unique<Placement>(std::move(root), catalogue, std::move(takes_answers));
}

}  // namespace judge::batch
