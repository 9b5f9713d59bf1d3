#include "verify/strength/mutation/schema.hpp"

#include <algorithm>
#include <tuple>

namespace judge::verify {
namespace {

// It includes no header and names no `int`, since solvers redefine that. The setting is missing if
// the solver runs itself again.
std::string prelude_for(std::size_t count) {
    const std::string size = std::to_string(count);
    return "\nstatic char judge_on[" + size +
           "];"
           " extern char* judge_getenv(const char*) __asm__(\"getenv\");"
           " __attribute__((constructor(101))) static void judge_choose(void) {"
           " const char* chosen = judge_getenv(\"JUDGE_MUTANTS\"); unsigned k;"
           " for (k = 0; chosen && k < " +
           size + "; ++k) judge_on[k] = chosen[k] == '1'; }\n";
}

std::string changed_context(std::string_view source, const Mutant& mutant) {
    const Span& context = mutant.context;
    Mutant moved = mutant;
    moved.span = {mutant.span.begin - context.begin, mutant.span.end - context.begin};
    const std::string changed =
        with_changes(source.substr(context.begin, context.end - context.begin), {&moved});
    const Tokens tokens(changed, Dialect::c);
    std::string line;
    for (std::size_t index = 0; index < tokens.size(); ++index)
        line.append(tokens[index].text).append(" ");
    return line;
}

std::string opening_for(std::string_view source, const Mutant& mutant, std::size_t index) {
    const std::string test = " (judge_on[" + std::to_string(index) + "] ? ";
    if (mutant.role == Mutant::Role::statement) return test + "(void)0 : (void)(";
    const std::string convert = mutant.role == Mutant::Role::condition ? "!!(" : "(";
    return test + convert + changed_context(source, mutant) + ") : " + convert;
}

}  // namespace

std::string schema_of(std::string_view source, const std::vector<Mutant>& mutants,
                      const std::vector<std::size_t>& held) {
    // At one offset, what ends goes first, and then what starts, from the outermost inwards.
    std::vector<std::tuple<std::size_t, std::size_t, Mutant::Role, std::string>> insertions;
    for (const std::size_t index : held) {
        const Mutant& mutant = mutants[index];
        insertions.emplace_back(mutant.context.begin, source.size() - mutant.context.end + 2,
                                *mutant.role, opening_for(source, mutant, index));
        insertions.emplace_back(mutant.context.end, 0, *mutant.role, "))");
    }
    // Code before the first header would keep a precompiled one from being used.
    const std::size_t start = Tokens(source, Dialect::c).start_of_code();
    insertions.emplace_back(
        start, 1, Mutant::Role::statement,
        prelude_for(mutants.size()) + "#line " + std::to_string(line_at(source, start)) + "\n");
    std::ranges::sort(insertions);

    std::string schema;
    std::size_t copied = 0;
    for (const auto& [offset, rank, role, text] : insertions) {
        schema.append(source.substr(copied, offset - copied)).append(text);
        copied = offset;
    }
    return schema.append(source.substr(copied));
}

std::string schema_setting(const std::vector<std::size_t>& enabled, std::size_t count) {
    std::string switches(count, '0');
    for (const std::size_t index : enabled) switches[index] = '1';
    return "JUDGE_MUTANTS=" + switches;
}

}  // namespace judge::verify
