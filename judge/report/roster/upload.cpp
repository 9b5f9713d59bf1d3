#include "report/roster/upload.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "report/phrases.hpp"
#include "report/roster/matching.hpp"

namespace judge::report {
namespace {

using HandIn = std::vector<const Submission*>;

bool has_verdict(const Submission& submission) {
    return submission.error.empty() && submission.verdict.status != Status::je;
}

bool is_pass_fail(const Verdict& verdict) {
    return !verdict.score && !verdict.max_score && !verdict.lower_is_better;
}

Strings problems_in(const std::vector<Submission>& submissions) {
    std::set<std::string> problems;
    for (const Submission& submission : submissions) {
        if (submission.error.empty()) problems.insert(submission.verdict.problem);
    }
    return {problems.begin(), problems.end()};
}

double share_earned(const Verdict& verdict) {
    if (is_pass_fail(verdict)) return verdict.status == Status::ac ? 1 : 0;
    if (verdict.lower_is_better || verdict.max_score.value_or(0) <= 0) {
        throw InputError(verdict.problem, "has no full score, so its scores cannot be scaled",
                         "Give the problem a maximum score, or use --format gradebook");
    }
    return std::clamp(verdict.score.value_or(0) / *verdict.max_score, 0.0, 1.0);
}

// Empty if the results settle the grade.
std::string why_undecided(const HandIn& hand_in) {
    std::map<std::string, Strings> by_problem;
    for (const Submission* submission : hand_in) {
        const Verdict& verdict = submission->verdict;
        if (!submission->error.empty()) return "it could not be graded: " + submission->error;
        if (verdict.status == Status::je) {
            return "the judge failed (JE): " + std::string(first_line(verdict.message.jury)) +
                   ". Mend that, and run the batch again.";
        }
        if (const Strings caveats = caveats_of(verdict); !caveats.empty()) return caveats.front();
        by_problem[verdict.problem].push_back(submission->name());
    }
    for (const auto& [problem, names] : by_problem) {
        if (names.size() == 1) continue;
        return "there are " + counted(names.size(), "result") + " for " + problem + ": " +
               list_some(names) + ". Choose the file that counts with 'judge batch --only'.";
    }
    return "";
}

class GradeFiller {
public:
    GradeFiller(const std::vector<Submission>& submissions, Roster roster, Strings problems)
        : roster_(std::move(roster)),
          problems_(std::move(problems)),
          hand_ins_(roster_.students.size()) {
        upload_.column = escape_line(roster_.sheet.cell(0, roster_.grade_column));
        upload_.students = roster_.students.size();
        hand_out(submissions);
        warn_of_scoring(submissions);
    }

    Upload fill() && {
        for (std::size_t index = 0; index < hand_ins_.size(); ++index)
            settle(roster_.students[index], hand_ins_[index]);
        upload_.csv = std::string(roster_.byte_order_mark) + to_csv(roster_.sheet);
        return std::move(upload_);
    }

private:
    void hand_out(const std::vector<Submission>& submissions) {
        const std::vector<Match> matches = match_students(submissions, roster_);
        std::set<std::pair<std::string, std::string>> strangers;
        for (std::size_t index = 0; index < submissions.size(); ++index) {
            const Submission& submission = submissions[index];
            for (const std::size_t student : matches[index].students)
                hand_ins_[student].push_back(&submission);
            if (!matches[index].doubt.empty()) doubts_[&submission] = matches[index].doubt;
            const std::string& name =
                submission.author.empty() ? submission.name() : submission.author;
            const std::string& id = submission.tags.author_id;
            if (matches[index].students.empty() && strangers.emplace(name, id).second)
                upload_.no_student.push_back({name, id, matches[index].reason});
        }
        if (!std::ranges::all_of(hand_ins_, &HandIn::empty)) return;
        std::string cause = "none of the results is by one of its students";
        if (!upload_.no_student.empty()) {
            const Listed& first = upload_.no_student.front();
            cause += " (" + first.name + ": " + first.reason + ")";
        }
        throw InputError(roster_.sheet.file, cause, "Give the export for the same assignment");
    }

    // A warning that every verdict has is about the problem, and is given once.
    void warn_of_scoring(const std::vector<Submission>& submissions) {
        std::set<std::string> pass_fail;
        std::map<std::string, std::size_t> uses;
        std::size_t verdicts = 0;
        for (const Submission& submission : submissions) {
            if (!has_verdict(submission)) continue;
            ++verdicts;
            if (is_pass_fail(submission.verdict)) pass_fail.insert(submission.verdict.problem);
            for (const std::string& warning : submission.verdict.warnings) ++uses[warning];
        }
        for (const auto& [warning, count] : uses) {
            if (count == verdicts) upload_.warnings.push_back(warning);
        }
        for (const std::string& problem : pass_fail) {
            upload_.warnings.push_back(problem +
                                       ": is pass-fail, so it earns all or nothing. For partial "
                                       "credit, run the batch with --score-tests.");
        }
        if (problems_.size() > 1) {
            upload_.warnings.push_back("these problems count equally towards the grade: " +
                                       list_some(problems_, 20) + ".");
        }
    }

    void settle(const Student& student, const HandIn& hand_in) {
        const auto listed = [&student](const std::string& reason = "") {
            return Listed{escape_line(student.name), student.id, reason};
        };
        if (hand_in.empty()) return upload_.no_hand_in.push_back(listed());
        if (std::ranges::any_of(hand_in, [](const Submission* one) { return one->tags.late; }))
            upload_.late.push_back(listed());
        const std::string obstacle =
            student.locked.empty() ? why_undecided(hand_in) : student.locked;
        if (!obstacle.empty()) return upload_.not_graded.push_back(listed(obstacle));

        double share = 0;
        for (const Submission* submission : hand_in)
            share += share_earned(submission->verdict) / static_cast<double>(problems_.size());
        // Moodle skips a grade above the maximum.
        const double grade =
            std::min(std::round(share * student.max_grade * 100) / 100, student.max_grade);
        Strings notes = notes_on(hand_in);
        const std::string before = roster_.sheet.cell(student.row, roster_.grade_column);
        if (!before.empty() && parse_decimal(before) != grade)
            notes.push_back(format_number(grade) + " replaces the grade " + escape_line(before) +
                            ".");
        for (const std::string& note : notes) upload_.notes.push_back(listed(note));
        roster_.sheet.rows[student.row][roster_.grade_column] = format_number(grade);
        ++upload_.graded;
    }

    Strings notes_on(const HandIn& hand_in) const {
        Strings notes;
        Strings untried = problems_;
        for (const Submission* submission : hand_in) {
            const Verdict& verdict = submission->verdict;
            std::erase(untried, verdict.problem);
            if (doubts_.contains(submission)) notes.push_back(doubts_.at(submission));
            if (verdict.status == Status::ce)
                notes.push_back(submission->name() + " does not compile, and earns 0.");
            for (const std::string& warning : verdict.warnings) {
                if (!has(upload_.warnings, warning)) notes.push_back(warning);
            }
        }
        if (!untried.empty())
            notes.push_back("nothing was handed in for " + list_some(untried) + ", which earns 0.");
        return notes;
    }

    Roster roster_;
    Strings problems_;
    std::vector<HandIn> hand_ins_;
    std::map<const Submission*, std::string> doubts_;
    Upload upload_;
};

}  // namespace

Upload fill_in(const std::vector<Submission>& submissions, Sheet sheet, RosterReader read,
               const std::string& column) {
    const Strings problems = problems_in(submissions);
    return GradeFiller(submissions, read(std::move(sheet), {column, problems}), problems).fill();
}

}  // namespace judge::report
