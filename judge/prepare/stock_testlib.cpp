#include "prepare/stock_testlib.hpp"

#include <algorithm>

#include "toolchain/compile/scripts.hpp"

namespace judge::prepare {
namespace {

bool is_testlib(const SourceFile& file) {
    return fs::path(file.name).filename() == "testlib.h";
}

// The stock header has no 42 at all, while a program may have it as a bound.
bool may_exit_with_42(const SourceFile& file) {
    if (!holds_word(file.contents.view(), "42")) return false;
    if (is_testlib(file)) return true;
    const auto ends_with_it = [](const std::string& line) {
        return holds_word(line, "42") &&
               (line.find("exit") != line.npos || holds_word(line, "return") ||
                holds_word(replace_all(line, "_", " "), "ac"));
    };
    return std::ranges::any_of(split(to_lower(file.contents.view()), '\n'), ends_with_it);
}

bool is_stock(const Source& program, const char* registration, const Problem& problem) {
    const auto registers = [registration](const SourceFile& file) {
        return !is_testlib(file) && holds_word(file.contents.view(), registration);
    };
    if (toolchain::has_scripts(program) || std::ranges::none_of(program.files, registers) ||
        std::ranges::any_of(program.files, may_exit_with_42))
        return false;
    return std::ranges::any_of(program.files, is_testlib) ||
           std::ranges::none_of(problem.library, [](const SourceFile& file) {
               return is_testlib(file) && may_exit_with_42(file);
           });
}

}  // namespace

void recognise_stock_testlib(Problem& problem, bool protocol_is_named) {
    const auto say = [&problem](const Source& program) {
        problem.assumptions.push_back(
            program.path.string() +
            ": is built on a stock testlib.h, so it is run by testlib's rules.");
    };
    for (InputValidator& validator : problem.validators) {
        if (!is_stock(validator.source, "registerValidation", problem)) continue;
        validator.kind = InputValidator::Kind::testlib;
        say(validator.source);
    }
    const std::vector<const Source*> judges = problem.judging_programs();
    if (protocol_is_named || problem.protocol != Protocol::icpc || problem.most_passes > 1 ||
        judges.size() != 1)
        return;
    const Source& judge = *judges.front();
    if (!is_stock(judge, problem.checkers.empty() ? "registerInteraction" : "registerTestlibCmd",
                  problem))
        return;
    problem.protocol = Protocol::testlib;
    say(judge);
}

}  // namespace judge::prepare
