#include "package/icpc/source_tags.hpp"

#include <algorithm>

#include "package/expectations.hpp"

namespace judge::package {
namespace {

// The words after the tag, up to the end of its line or of its comment.
std::optional<Strings> find_tag(const Source& source, const std::string& tag) {
    for (const SourceFile& file : source.files) {
        const std::string text = to_lower(file.contents.view());
        const std::size_t start = text.find(tag);
        if (start == std::string::npos) continue;
        std::string line(first_line(std::string_view(text).substr(start + tag.size())));
        for (const char* end : {"*/", "*)", "}", "\"", "'"})
            line.resize(std::min(line.size(), line.find(end)));
        return split_words(replace_all(replace_all(line, ",", " "), ":", " "));
    }
    return std::nullopt;
}

class TagReader {
public:
    TagReader(Solver& solver, Problem& problem) : solver_(solver), problem_(problem) {}

    void read_results(const Strings& words, const std::string& tag, const std::string& folder) {
        const std::vector<Status> listed = statuses_in(words, tag);
        if (listed.empty()) return;
        const Statuses verdicts(listed.begin(), listed.end());
        if (!has({"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}, folder)) {
            solver_.expectations.push_back(
                expectation_of_verdicts(verdicts, "its " + tag, problem_));
        } else if (!verdicts.contains(*status_named(folder))) {
            warn(tag, "it contradicts the folder, which decides. Move the file, or mend the tag");
        }
    }

    void read_score(double score) {
        Expectation expectation = expectation_about_all(problem_, "its @EXPECTED_SCORE@");
        expectation.score = {score, score};
        solver_.expectations.push_back(std::move(expectation));
    }

    void read_grades(const Strings& words) {
        const std::string tag = "@EXPECTED_GRADES@";
        const std::vector<Status> grades = statuses_in(words, tag);
        if (grades.empty()) return;
        std::vector<const Group*> groups;
        for (const Group& top : problem_.root.subgroups) {
            if (top.subgroups.empty()) groups.push_back(&top);
            for (const Group& group : top.subgroups) groups.push_back(&group);
        }
        if (groups.size() == grades.size() + 1 && groups.front()->name == "sample")
            groups.erase(groups.begin());
        if (groups.size() != grades.size())
            return warn(tag, "ignored. Give one verdict for each group");
        for (std::size_t index = 0; index < grades.size(); ++index) {
            const std::string& name = groups[index]->name;
            Expectation expectation = expectation_about(
                problem_, "its " + tag,
                [&name](const std::string& test) { return test.starts_with(name + "/"); });
            expectation.scope = name;
            expectation.groups = {name};
            expectation.overall = {grades[index]};
            if (grades[index] != Status::ac) expectation.required = expectation.overall;
            solver_.expectations.push_back(std::move(expectation));
        }
    }

private:
    void warn(const std::string& tag, const std::string& text) {
        problem_.warnings.push_back(solver_.path.string() + ": " + tag + ": " + text + ".");
    }

    std::vector<Status> statuses_in(const Strings& words, const std::string& tag) {
        std::vector<Status> statuses;
        for (const std::string& word : words) {
            if (const auto status = status_named(word)) {
                statuses.push_back(*status);
                continue;
            }
            warn(tag, "ignored, as '" + word +
                          "' is no verdict. Use names such as CORRECT and TIMELIMIT");
            return {};
        }
        return statuses;
    }

    Solver& solver_;
    Problem& problem_;
};

}  // namespace

void read_source_tags(const Source& source, const std::string& folder, Solver& solver,
                      Problem& problem) {
    TagReader reader(solver, problem);
    if (const auto words = find_tag(source, "@expected_results@"))
        reader.read_results(*words, "@EXPECTED_RESULTS@", folder);
    if (const auto words = find_tag(source, "@expected_score@")) {
        const auto score = words->size() == 1 ? parse_number(words->front()) : std::nullopt;
        if (score) reader.read_score(*score);
        if (!score) reader.read_results(*words, "@EXPECTED_SCORE@", folder);
    }
    if (const auto words = find_tag(source, "@expected_grades@")) reader.read_grades(*words);
}

}  // namespace judge::package
