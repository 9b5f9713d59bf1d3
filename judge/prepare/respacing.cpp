// Only a hash of the pinned answer is kept. Usual spacings are tried until one has that hash, and
// the checker is shown the two answers. If none has, the hash of the tokens must match, and the
// checker is shown the two spacings that differ most.
#include "prepare/respacing.hpp"

#include <algorithm>

#include "grade/checking.hpp"

namespace judge::prepare {
namespace {

struct Spacing {
    /// In place of the blanks between two tokens of a line, and of each line feed between two.
    std::string within_line;
    std::string between_lines;
    std::string at_end;
};

std::string respaced(std::string_view text, const Spacing& spacing) {
    std::string result;
    std::string gap;
    for (const char byte : text) {
        if (!is_space(byte)) {
            result.append(result.empty() ? "" : gap) += byte;
            gap.clear();
        } else if (byte == '\n') {
            gap = spacing.between_lines;
        } else if (gap.empty()) {
            gap = spacing.within_line;
        }
    }
    return result + spacing.at_end;
}

std::optional<Bytes> find_pinned_answer(std::string_view answer, const std::string& pinned) {
    for (const auto& [within_line, between_lines] :
         {std::pair(" ", "\n"), {" ", " \n"}, {" ", " "}, {"\n", "\n"}, {" ", "\r\n"}}) {
        const std::string body = respaced(answer, {within_line, between_lines, ""});
        for (const char* end : {"\n", " \n", "", " ", "\n\n", "\r\n"}) {
            if (std::string text = body + end; sha256(text) == pinned)
                return Bytes(std::move(text));
        }
    }
    return std::nullopt;
}

}  // namespace

std::string hash_of_tokens(std::string_view text) {
    return sha256(respaced(text, {" ", " ", ""}));
}

bool is_harmlessly_respaced(const grade::PreparedProblem& problem, const Test& test,
                            const check::Case& data, exec::Runner& runner) {
    const Recipe& recipe = *test.recipe;
    const std::string_view answer = data.answer.view();
    const bool has_tokens_hash = !recipe.answer_tokens_sha256.empty();
    if (has_tokens_hash && hash_of_tokens(answer) != recipe.answer_tokens_sha256) return false;

    std::vector<Bytes> others;
    if (const auto pinned = find_pinned_answer(answer, recipe.answer_sha256)) {
        others = {*pinned};
    } else if (has_tokens_hash) {
        others = {Bytes(respaced(answer, {" ", " ", ""})),
                  Bytes(respaced(answer, {" \n\n ", " \n\n ", " \n\n"}))};
    }
    const auto check = [&](const Bytes& as_answer, const Bytes& as_output) {
        check::Case with_answer = data;
        with_answer.answer = problem.as_given(as_answer);
        return grade::check_output(problem, test, with_answer, as_output, nullptr, runner).result;
    };
    if (others.empty()) return false;
    const CheckResult alone = check(data.answer, data.answer);
    const auto is_same = [&alone](const CheckResult& result) {
        return result.status == Status::ac && result.score == alone.score;
    };
    return is_same(alone) && std::ranges::all_of(others, [&](const Bytes& other) {
               return is_same(check(other, data.answer)) && is_same(check(data.answer, other));
           });
}

}  // namespace judge::prepare
