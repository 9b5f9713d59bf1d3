#include "check/protocol.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "exec/describe.hpp"
#include "model/json.hpp"
#include "sandbox/scratch.hpp"

namespace judge::check {
namespace {

std::string as_message(std::string_view text) {
    return escape_text(shorten(trim(text), 4 * kib));
}

std::string printed_message(const exec::Outcome& outcome) {
    const std::string errors =
        as_message(outcome.names.restore(as_message(outcome.read_errors().view())));
    return errors.empty() ? as_message(outcome.read_output().view()) : errors;
}

CheckResult failure(const Answer& answer, const std::string& rule, const std::string& said) {
    const std::string ending = answer.role + (" " + exec::describe(answer.outcome, answer.limits));
    return {.status = Status::je,
            .message = joined(for_anyone(ending + rule), ": ", for_jury(said))};
}

std::string read_feedback_text(int feedback, const char* file) {
    const auto text = sandbox::read_left_file(feedback, file);
    return text ? as_message(text->view()) : "";
}

std::string read_metrics(int feedback, Strings& warnings) {
    const auto text = sandbox::read_left_file(feedback, "metrics.json");
    if (!text) return {};
    const auto metrics = clean_metrics(text->view());
    if (!metrics)
        warnings.emplace_back(
            "the checker's metrics.json is not a small JSON object, so it is left out.");
    return metrics.value_or("");
}

std::string read_image(int feedback, const std::string& stem, Strings& warnings) {
    constexpr std::size_t largest_image_bytes = 256 * kib;
    for (const auto& [suffix, type] :
         {std::pair{"svg", "svg+xml"}, {"png", "png"}, {"jpg", "jpeg"}, {"jpeg", "jpeg"}}) {
        const auto image = sandbox::read_left_file(feedback, stem + suffix);
        if (!image) continue;
        if (image->view().size() > largest_image_bytes) {
            warnings.push_back("the checker's picture is larger than " +
                               size_text(largest_image_bytes) + ", so it is left out.");
            continue;
        }
        return std::string("data:image/") + type + ";base64," + to_base64(image->view());
    }
    return {};
}

void read_score_files(int feedback, CheckResult& result) {
    const auto points = sandbox::read_left_file(feedback, "score.txt");
    const auto share = sandbox::read_left_file(feedback, "score_multiplier.txt");
    if (!points && !share) return;
    const std::string_view text = trim((points ? points : share)->view());
    result.score_is_share = !points;
    result.score = parse_number(text);
    if (points && share) {
        result.score_fault = for_anyone("wrote both score.txt and score_multiplier.txt");
    } else if (!result.score || (share && (*result.score < 0 || *result.score > 1))) {
        result.score_fault =
            for_anyone("wrote ") +
            for_jury_or("'" + escape_line(shorten(text, 40)) + "'", "an unusable score") +
            for_anyone(share ? " to score_multiplier.txt, which takes a number from 0 to 1"
                             : " to score.txt, which takes a number");
    }
    if (!result.score_fault.empty()) result.score.reset();
}

CheckResult read_icpc(const Answer& answer) {
    constexpr int accepted = 42;
    constexpr int rejected = 43;
    const exec::Outcome& outcome = answer.outcome;
    const std::string for_team = read_feedback_text(answer.feedback, "teammessage.txt");
    std::string said = read_feedback_text(answer.feedback, "judgemessage.txt");
    if (said.empty()) said = read_feedback_text(answer.feedback, "judgeerror.txt");
    if (said.empty()) said = for_team;
    if (!outcome.exited() || (outcome.exit_code != accepted && outcome.exit_code != rejected)) {
        return failure(answer,
                       outcome.succeeded() ? ", but must exit with 42 for AC or 43 for WA" : "",
                       std::string(trim(said + "\n" + printed_message(outcome))));
    }
    if (said.empty() && outcome.exit_code == rejected) said = printed_message(outcome);
    CheckResult result{.status = outcome.exit_code == accepted ? Status::ac : Status::wa,
                       .message = for_jury(said),
                       .team_message = for_team};
    result.metrics = read_metrics(answer.feedback, result.warnings);
    result.image = read_image(answer.feedback, "judgeimage.", result.warnings);
    result.team_image = read_image(answer.feedback, "teamimage.", result.warnings);
    read_score_files(answer.feedback, result);
    return result;
}

// Checkers may print debugging text first.
std::optional<std::string_view> after_line_start(std::string_view text, const std::string& start) {
    if (text.starts_with(start)) return text.substr(start.size());
    const std::size_t found = text.rfind("\n" + start);
    if (found == std::string_view::npos) return std::nullopt;
    return text.substr(found + 1 + start.size());
}

// Only at a line's start, since a checker's message may quote the contestant.
bool starts_with_sign(std::string_view line, std::string_view sign) {
    constexpr std::string_view any_text = "{any}";
    if (!line.starts_with(sign.substr(0, sign.find(any_text)))) return false;
    while (true) {
        const std::string_view part = sign.substr(0, sign.find(any_text));
        const std::size_t found = line.find(part);
        if (found == std::string_view::npos) return false;
        if (part.size() == sign.size()) return true;
        line.remove_prefix(found + part.size());
        sign.remove_prefix(part.size() + any_text.size());
    }
}

// Exit codes 1 and 2 are also how many runtimes end on an uncaught exception.
bool reports_a_crash(std::string_view errors, const Strings& signs) {
    while (!errors.empty()) {
        const std::string_view line = first_line(errors);
        const auto is_shown = [line](const std::string& sign) {
            return starts_with_sign(line, sign);
        };
        if (std::ranges::any_of(signs, is_shown)) return true;
        errors.remove_prefix(std::min(line.size() + 1, errors.size()));
    }
    return false;
}

// Some CMS checkers are built on testlib, and exit with 0 whatever they find.
bool speaks_like_cms(const exec::Outcome& outcome, std::string_view errors) {
    const auto share = parse_number(trim(outcome.read_output().view()));
    return share && *share >= 0 && *share <= 1 && !after_line_start(errors, "ok");
}

CheckResult read_testlib(const Answer& answer) {
    enum Code { ok = 0, wrong_answer = 1, presentation = 2, dirt = 4, points = 7, early_end = 8 };
    const int code = answer.outcome.exit_code;
    const Bytes printed = answer.outcome.read_errors();
    const std::string_view errors = printed.view();
    const std::string said = printed_message(answer.outcome);
    if (!answer.outcome.exited() || (code != ok && reports_a_crash(errors, answer.crash_signs))) {
        return failure(answer, "", said);
    }
    // Its exit code is the grade itself, and so can equal any of the others.
    if (after_line_start(errors, "partially correct")) {
        return {
            .status = Status::wa,
            .message = about_test(said),
            .score_fault = for_anyone("used testlib's _pc, whose scale is undefined; use quitp")};
    }
    if (code == ok && speaks_like_cms(answer.outcome, errors)) {
        return failure(answer,
                       " and printed a score; if it is for CMS, pass --checker-protocol cms", said);
    }
    if (code == ok) return {.status = Status::ac, .message = about_test(said)};
    if (code == wrong_answer || code == presentation || code == dirt || code == early_end) {
        return {.status = Status::wa, .message = about_test(said)};
    }
    const Strings words = split_words(first_line(after_line_start(errors, "points ").value_or("")));
    const auto score =
        code == points && !words.empty() ? parse_number(words.front()) : std::nullopt;
    if (!score || *score < 0) return failure(answer, "", said);
    return {.status = *score > 0 ? Status::ac : Status::wa,
            .message = about_test(said),
            .score = score};
}

CheckResult read_cms(const Answer& answer) {
    const Bytes errors = answer.outcome.read_errors();
    const std::string_view first = first_line(errors.view());
    std::string said = as_message(first);
    const std::string rest = as_message(errors.view().substr(first.size()));
    const auto share = parse_number(trim(first_line(answer.outcome.read_output().view())));
    if (!answer.outcome.succeeded()) return failure(answer, "", printed_message(answer.outcome));
    if (!share || (!answer.is_measure && (*share < 0 || *share > 1))) {
        return failure(answer,
                       answer.is_measure ? ", but must print a number"
                                         : ", but must print a number from 0 to 1",
                       said);
    }
    // TPS's testlib.h prints 0 even when it finds the jury's data at fault.
    if (said.starts_with("Judge Failure"))
        return failure(answer, " and reported a failure", printed_message(answer.outcome));
    if (said == "translate:success") said = "the output is correct";
    if (said == "translate:wrong") said = "the output is not correct";
    if (said == "translate:partial") said = "the output is partly correct";
    return {.status = *share > 0 ? Status::ac : Status::wa,
            .message = joined(about_test(said), ": ", for_jury(rest)),
            .score = share,
            .score_is_share = true};
}

// HUSTOJ takes any other ending for WA too, and so blames the contestant for a checker's crash.
CheckResult read_hustoj(const Answer& answer) {
    const int code = answer.outcome.exit_code;
    const std::string said = printed_message(answer.outcome);
    if (!answer.outcome.exited() ||
        (code != 0 && reports_a_crash(answer.outcome.read_errors().view(), answer.crash_signs)))
        return failure(answer, "", said);
    if (code > 1) return failure(answer, ", but must exit with 0 for AC or 1 for WA", said);
    return {.status = code == 0 ? Status::ac : Status::wa, .message = about_test(said)};
}

}  // namespace

Strings protocol_arguments(Protocol protocol, const CasePaths& paths) {
    if (protocol == Protocol::testlib) return {paths.input, paths.output, paths.answer};
    return {paths.input, paths.answer,
            protocol == Protocol::icpc ? paths.feedback_folder : paths.output};
}

CheckResult read_answer(Protocol protocol, const Answer& answer) {
    if (protocol == Protocol::testlib) return read_testlib(answer);
    if (protocol == Protocol::hustoj) return read_hustoj(answer);
    return protocol == Protocol::cms ? read_cms(answer) : read_icpc(answer);
}

}  // namespace judge::check
