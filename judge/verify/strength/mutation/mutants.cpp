#include "verify/strength/mutation/mutants.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "verify/strength/mutation/operators.hpp"
#include "verify/strength/mutation/syntax.hpp"

namespace judge::verify {
namespace {

// A schema repeats the expression on one line, which it cannot do with a directive in it.
std::optional<Span> switchable_span(const Tokens& tokens, const TokenChange& change,
                                    std::string_view source) {
    if (tokens.dialect() != Dialect::c || !change.role || !is_run_time_code(tokens, change.first))
        return std::nullopt;
    const bool is_whole = change.role != Mutant::Role::value;
    const std::size_t first = is_whole ? change.first : start_of_expression(tokens, change.first);
    const std::size_t last = is_whole ? change.last : end_of_expression(tokens, change.last);
    const Span span{tokens[first].offset, tokens[last].end_offset()};
    if (source.substr(span.begin, span.end - span.begin).find('#') != source.npos &&
        line_at(source, span.begin) != line_at(source, span.end))
        return std::nullopt;
    return span;
}

}  // namespace

std::vector<Mutant> find_mutants(std::string_view source, Dialect dialect) {
    const Tokens tokens(source, dialect);
    std::vector<TokenChange> changes = find_changes(tokens);
    std::ranges::stable_partition(changes, &TokenChange::is_global);
    std::vector<Mutant> mutants;
    std::set<std::tuple<std::size_t, std::size_t, std::string>> made;
    for (const TokenChange& change : changes) {
        Span span{tokens[change.first].offset, tokens[change.last].end_offset()};
        if (change.last >= tokens.size() || span.end <= span.begin) continue;
        const std::string_view old = source.substr(span.begin, span.end - span.begin);
        if (old.find('\n') != old.npos || is_in_assertion(tokens, change.first)) continue;
        const std::string replacement = replace_all(change.replacement, kept_text, old);
        const auto context = switchable_span(tokens, change, source);
        // What is dropped takes the space before it along.
        while (replacement.empty() && span.begin > (context ? context->begin : 0) &&
               source[span.begin - 1] == ' ' && !starts_statement(tokens, change.first) &&
               !tokens[change.last + 1].is({"("}))
            --span.begin;
        if (replacement == old || !made.emplace(span.begin, span.end, replacement).second) continue;
        mutants.push_back({change.mistake, span, replacement, context.value_or(span),
                           context ? change.role : std::nullopt});
    }
    return mutants;
}

std::string with_changes(std::string_view source, std::vector<const Mutant*> mutants) {
    std::ranges::sort(mutants, std::greater(), [](const Mutant* one) { return one->span.begin; });
    std::string changed(source);
    for (const Mutant* mutant : mutants) {
        changed.replace(mutant->span.begin, mutant->span.end - mutant->span.begin,
                        mutant->replacement);
    }
    return changed;
}

}  // namespace judge::verify
