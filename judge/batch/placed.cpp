#include "batch/placed.hpp"

#include <set>

#include "base/encoding.hpp"

namespace judge::batch {
namespace {

std::string why_no_program(const SubmissionFile& file) {
    if (is_foreign_archive(file)) return "is an archive, but no zip. Unpack it.";
    if (has({"onlinetext.html", "text.html", "link.html"}, file.name))
        return "is a text or a link that was typed into the page. Hand in the source as a file.";
    return "is not a program in any language that we know. Hand in the source, with its "
           "language's suffix.";
}

}  // namespace

bool is_foreign_archive(const SubmissionFile& file) {
    return has(split_words(".rar .7z .tar .tgz .gz .bz2 .xz .zst"), suffix_of(file.path));
}

void PlacedEntries::add(Placed placed) {
    Program& program = placed.program;
    if (!program.error.empty()) {
        placed.error = placed.id + ": " + program.error;
        program.doubts.clear();  // They speak of a program that was graded.
    }
    for (const std::string& doubt : program.doubts) {
        program.warnings.push_back(placed.id + ": " + doubt);
        warn(program.warnings.back());
    }
    placed_.push_back(std::move(placed));
}

void PlacedEntries::skip(const std::string& id, const std::string& reason) {
    skipped_.push_back(escape_line(id) + ": " + reason);
}

void PlacedEntries::warn(const std::string& warning) {
    warnings_.push_back(escape_line(warning));
}

void PlacedEntries::finish() {
    report_rivals();
    report_strays();
    std::set<std::string> authors;
    for (const Placed& placed : placed_) authors.insert(placed.author.name);
    for (Placed& fallback : expected_) {
        if (authors.insert(fallback.author.name).second) placed_.push_back(std::move(fallback));
    }
    report_left_out(root_, "");
}

std::optional<Entry> PlacedEntries::next() {
    if (next_ == placed_.size()) return std::nullopt;
    const Placed& placed = placed_[next_++];
    return Entry{.id = escape_line(placed.id),
                 .author = escape_line(placed.author.name),
                 .tags = placed.author.tags,
                 .problem = placed.problem,
                 .error = placed.error,
                 .read_source = [&placed] { return source_of(placed.program); }};
}

void PlacedEntries::report_rivals() {
    std::map<std::pair<std::string, std::string>, std::vector<Placed*>> programs;
    for (Placed& placed : placed_) {
        if (placed.program.start != nullptr)
            programs[{placed.author.name, placed.problem}].push_back(&placed);
    }
    for (const auto& [whose, rivals] : programs) {
        if (rivals.size() == 1) continue;
        Strings ids;
        for (const Placed* rival : rivals) ids.push_back(rival->id);
        const std::string warning = whose.first + ": it is unclear which of " + list_some(ids) +
                                    " counts, so each has a result. Name one with --only.";
        warn(warning);
        for (Placed* rival : rivals) rival->program.warnings.push_back(warning);
    }
}

void PlacedEntries::report_strays() {
    std::set<std::pair<std::string, std::string>> covered;
    for (const Placed& placed : placed_)
        covered.insert({{placed.author.name, placed.problem}, {placed.author.name, ""}});
    for (Placed& stray : strays_) {
        const SubmissionFile& file = *stray.program.start;
        const bool is_note = to_lower(file.name).starts_with("readme");
        if (is_note || covered.contains({stray.author.name, stray.problem})) {
            skip(stray.id, "is not a program");
            continue;
        }
        // A student of a download has one line, however many documents they handed in.
        if (!stray.author.tags.author_id.empty())
            covered.insert({stray.author.name, stray.problem});
        stray.error = stray.id + ": " + why_no_program(file);
        placed_.push_back(std::move(stray));
    }
}

void PlacedEntries::report_left_out(const SubmissionFile& folder, const std::string& prefix) {
    for (const std::string& name : folder.hidden_work)
        skip(prefix + name, "is hidden, as its name starts with a dot");
    for (const auto& [name, path] : folder.made_by_tools)
        skip(prefix + name, "was made by an installer or a build tool");
    for (const SubmissionFile& child : folder.children)
        report_left_out(child, prefix + child.name + "/");
}

}  // namespace judge::batch
