#include "report/authors.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "report/roster/roster.hpp"

namespace judge::report {
namespace {

bool is_windows_device(const std::string& name) {
    const std::string stem = to_lower(name.substr(0, name.find('.')));
    const bool is_port =
        stem.size() == 4 && has({"com", "lpt"}, stem.substr(0, 3)) && is_digit(stem[3]);
    return is_port || has({"con", "prn", "aux", "nul"}, stem);
}

std::string safe_file_name(const std::string& author) {
    constexpr std::size_t longest_bytes = 100;
    std::string name =
        author.substr(0, character_start(author, std::min(author.size(), longest_bytes)));
    const auto is_reserved = [](char byte) {
        return std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos;
    };
    std::ranges::replace_if(name, is_reserved, '_');
    const bool starts_badly = name.find_first_of(".- ") == 0 || is_windows_device(name);
    return starts_badly ? "_" + name : name;
}

void drop_what_was_printed(Verdict& verdict) {
    const std::string note = "(left out, as it may quote another author's file)";
    if (!verdict.compile.output.empty()) verdict.compile.output = note;
    for (TestResult& test : verdict.tests) {
        if (test.crash) test.crash->reason.clear();
        if (!test.excerpts) continue;
        if (!test.excerpts->errors.empty()) test.excerpts->errors = note;
        test.excerpts->output = {note};
        test.excerpts->dialogue.reset();
    }
}

}  // namespace

void tell_namesakes_apart(Results& results) {
    std::map<std::string, std::set<std::string>> ids;
    for (const Submission& submission : results.submissions) {
        if (!submission.tags.author_id.empty())
            ids[submission.author].insert(submission.tags.author_id);
    }
    for (Submission& submission : results.submissions) {
        const std::string& id = submission.tags.author_id;
        if (!id.empty() && ids.at(submission.author).size() > 1)
            submission.author += " (" + id + ")";
    }
}

ByAuthor split_by_author(Results results) {
    ByAuthor all;
    for (Submission& submission : results.submissions) {
        Results& own = all[submission.author];
        own.author = submission.author;
        if (submission.verdict.borrows_code) drop_what_was_printed(submission.verdict);
        own.submissions.push_back(std::move(submission));
    }
    return all;
}

Strings authors_in(const ByAuthor& all) {
    Strings authors;
    for (const auto& [author, results] : all) {
        if (!author.empty()) authors.push_back(author);
    }
    return authors;
}

std::map<std::string, std::string> file_names_for(const Strings& authors) {
    std::map<std::string, std::size_t> uses;
    for (const std::string& author : authors) ++uses[to_lower(author)];
    std::map<std::string, std::string> names;
    for (const std::string& author : authors) {
        const std::string name = safe_file_name(author);
        const bool is_their_own = name == author && uses.at(to_lower(author)) == 1;
        // Only names with a hash hold this sign, so no author can choose another's file.
        names[author] = is_their_own && name.find('~') == std::string::npos
                            ? name
                            : name + "~" + sha256(author).substr(0, 8);
    }
    return names;
}

// The importer splits a name at its underscores, and skips one that starts with a dot or a tilde.
std::optional<std::string> moodle_feedback_name(const Submission& submission) {
    const std::string& id = submission.tags.author_id;
    if (!is_numeric_id(id)) return std::nullopt;
    std::string name = replace_all(safe_file_name(submission.author), "_", " ");
    name.erase(0, name.find_first_not_of(" .~"));
    return name + "_" + id + "_assignsubmission_file_feedback";
}

}  // namespace judge::report
