#include "verify/strength/mutation/operators.hpp"

#include <cmath>
#include <map>

#include "verify/strength/mutation/literals.hpp"
#include "verify/strength/mutation/syntax.hpp"

namespace judge::verify {
namespace {

std::string whole_text(long double number) {
    return std::to_string(static_cast<std::int64_t>(number));
}

bool names_modulus(const Token& token) {
    return token.kind == Token::Kind::name && to_lower(token.text).find("mod") != std::string::npos;
}

bool names_infinity(const Token& token) {
    const std::string name = to_lower(token.text);
    return has({"inf", "infinity", "oo", "linf", "infty", "'inf'", "\"inf\"", "'-inf'", "\"-inf\""},
               name) ||
           token.is({"INT_MAX", "INT_MIN", "LLONG_MAX", "LLONG_MIN", "LONG_MAX", "LONG_MIN"});
}

// A long list of constants is data, in which a change would be nobody's mistake.
bool opens_table(const Tokens& tokens, std::size_t index) {
    constexpr std::size_t shortest = 40;
    if (!tokens[index].opens() || tokens[index].partner - index < shortest) return false;
    for (std::size_t inner = index; inner < index + shortest; ++inner) {
        const Token& token = tokens[inner];
        if (token.kind == Token::Kind::name || token.is({";"})) return false;
    }
    return true;
}

class Operators {
public:
    explicit Operators(const Tokens& tokens)
        : tokens_(tokens), is_python_(tokens.dialect() == Dialect::python) {
        if (!is_python_) add_narrow_types(tokens, changes);
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            if (opens_table(tokens, index)) index = tokens[index].partner;
            change_constant(index);
            if (tokens[index].in_template || tokens[index - 1].is({"operator"})) continue;
            change_comparison(index);
            drop_term(index);
            // Elsewhere such tokens declare things.
            if (!is_python_ && !is_run_time_code(tokens, index)) continue;
            change_start_value(index);
            change_call(index);
            change_loop(index);
            drop_case(index);
            drop_statement(index);
        }
    }

    std::vector<TokenChange> changes;

private:
    void add(Mistake mistake, std::size_t first, std::size_t last, std::string replacement,
             Mutant::Role role = Mutant::Role::value) {
        changes.push_back({mistake, first, last, std::move(replacement), role});
    }

    bool is_binary(std::size_t index) const {
        const Token& before = tokens_[index - 1];
        return before.closes() || before.kind == Token::Kind::number ||
               (before.kind == Token::Kind::name && !before.is({"return", "else", "in", "case"}));
    }

    void change_comparison(std::size_t index) {
        static const std::map<std::string_view, std::string> neighbours{
            {"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}};
        const auto found = neighbours.find(tokens_[index].text);
        if (found != neighbours.end()) add(Mistake::comparison, index, index, found->second);
    }

    // A large literal is a size, a limit or a stand-in for infinity.
    void change_constant(std::size_t index) {
        const auto value = value_of(tokens_[index]);
        const Token& before = tokens_[index - 1];
        if (tokens_[index].is({"LLONG_MAX", "LONG_MAX", "INT64_MAX"}))
            add(Mistake::start_value, index, index, "2147483647");
        if (!value || *value < 10 || *value != std::floor(*value) || before.is({"%", "%="}) ||
            names_modulus(before) || names_modulus(tokens_[index - 2]))
            return;
        const bool is_global = !is_python_ && !is_run_time_code(tokens_, index);
        const auto shrink_to = [&](Mistake mistake, long double smaller) {
            changes.push_back(
                {mistake, index, index, whole_text(smaller), Mutant::Role::value, is_global});
        };
        if (*value >= 1e8) return shrink_to(Mistake::start_value, *value > 4e9 ? 1e9 : *value / 10);
        const long double unit = std::pow(10.0L, std::floor(std::log10(*value)));
        const long double round = std::floor(*value / unit) * unit;
        const bool has_slack = *value > round && *value <= round * 1.1L;
        const Mistake mistake =
            is_global || before.is({"[", "*"}) ? Mistake::short_array : Mistake::off_by_one;
        shrink_to(mistake, has_slack ? round : *value - 1);
        if (*value >= 1000) shrink_to(Mistake::short_array, *value / 10);
    }

    void drop_term(std::size_t index) {
        const Token& token = tokens_[index];
        if (!token.is({"%", "+", "-"}) || !is_binary(index)) return;
        const std::size_t last = end_of_operand(tokens_, index + 1);
        if (token.is({"%"})) return add(Mistake::no_modulus, index, last, "");
        if (tokens_[last + 1].is({"*", "/", "//", "%"})) return;
        if (names_modulus(tokens_[last])) return add(Mistake::no_modulus, index, last, "");
        const auto value = value_of(tokens_[index + 1]);
        if (!value || *value > 100 || last != index + 1 || names_modulus(tokens_[index - 3]))
            return;
        const bool is_size = !is_python_ && !is_run_time_code(tokens_, index);
        changes.push_back({is_size ? Mistake::short_array : Mistake::off_by_one, index, last, "",
                           Mutant::Role::value, is_size});
    }

    void change_start_value(std::size_t index) {
        if (!tokens_[index].is({"="})) return;
        const std::size_t first = index + 1;
        const std::size_t last = end_of_expression(tokens_, first);
        if (last != end_of_operand(tokens_, first)) return;
        const bool is_negative = tokens_[first].is({"-"});
        const auto value = value_of(tokens_[last]);
        const bool is_infinite = names_infinity(tokens_[last]) ||
                                 (tokens_[last].is({")"}) && names_infinity(tokens_[last - 1]));
        if (is_infinite || (value && (is_negative || *value == 1)))
            add(Mistake::start_value, first, last, "0");
        if (is_infinite && is_python_ && !is_negative)
            add(Mistake::start_value, first, last, "10**9");
        if (value && !is_negative && *value <= 2)
            add(Mistake::start_value, first, last, whole_text(*value + 1));
    }

    void change_call(std::size_t index) {
        const Token& name = tokens_[index];
        if (!tokens_[index + 1].is({"("}) || tokens_[index - 1].is({".", "def"})) return;
        static const std::map<std::string_view, std::string> opposites{
            {"min", "max"},
            {"max", "min"},
            {"min_element", "max_element"},
            {"max_element", "min_element"}};
        static const std::map<std::string_view, std::string> neighbours{
            {"lower_bound", "upper_bound"},
            {"upper_bound", "lower_bound"},
            {"bisect_left", "bisect_right"},
            {"bisect_right", "bisect_left"}};
        if (opposites.contains(name.text))
            add(Mistake::min_for_max, index, index, opposites.at(name.text));
        if (neighbours.contains(name.text))
            add(Mistake::comparison, index, index, neighbours.at(name.text));
        const std::size_t first = tokens_[index - 1].is({"::"}) ? index - 2 : index;
        if (name.is({"abs", "llabs", "fabs"})) add(Mistake::no_special_case, first, index, "");
        if (name.is({"min", "max"})) drop_clamp(first, index + 1);
    }

    // `max(0, x)` and `min(x, limit)` guard against a special case.
    void drop_clamp(std::size_t first, std::size_t open) {
        const std::size_t comma = end_of_expression(tokens_, open + 1) + 1;
        const std::size_t close = tokens_[open].partner;
        if (!tokens_[comma].is({","}) || end_of_expression(tokens_, comma + 1) + 1 != close) return;
        if (comma == open + 1 || comma + 1 >= close) return;
        const auto keep = [&](std::size_t from, std::size_t to) {
            const std::string kept(tokens_[from].text.begin(), tokens_[to].text.end());
            add(Mistake::no_special_case, first, close, "(" + kept + ")");
        };
        keep(comma + 1, close - 1);
        keep(open + 1, comma - 1);
    }

    void change_loop(std::size_t index) {
        const Token& token = tokens_[index];
        const bool is_in_header = tokens_[token.parent - 1].is({"for"});
        if (!is_python_ && token.is({"<"}) && is_in_header) {
            const std::size_t last = end_of_expression(tokens_, index + 1, Logic::ends_it);
            add(Mistake::off_by_one, index + 1, last, "{} - 1");
        }
        const Token& open = tokens_[index + 1];
        const bool counts =
            is_python_ ? token.is({"range"})
                       : has({"rep", "forn", "fore"}, to_lower(token.text)) || token.is({"FOR"});
        if (!counts || !open.opens()) return;
        for (std::size_t first = index + 2; first < open.partner;) {
            const std::size_t last = end_of_expression(tokens_, first);
            const bool is_end = last + 1 == open.partner;
            if (is_python_ && is_end && first == index + 2)
                add(Mistake::off_by_one, first, last, "1, {}");
            if (is_python_ || first > index + 2)
                add(Mistake::off_by_one, first, last, is_end ? "{} - 1" : "{} + 1");
            first = last + 2;
        }
    }

    void drop_case(std::size_t index) {
        const Token& token = tokens_[index];
        if (token.is({"if", "elif"}) && is_python_) {
            add(Mistake::no_special_case, index + 1, end_of_expression(tokens_, index + 1),
                "False");
        } else if (token.is({"if"}) && tokens_[index + 1].opens()) {
            add(Mistake::no_special_case, index + 2, tokens_[index + 1].partner - 1, "0",
                Mutant::Role::condition);
        } else if (token.is({"&&", "||", "and", "or"}) && !tokens_[index - 1].is({"auto"})) {
            add(Mistake::no_special_case, index,
                end_of_expression(tokens_, index + 1, Logic::ends_it), "");
            const std::size_t first = start_of_expression(tokens_, index - 1, Logic::ends_it);
            if (first == start_of_expression(tokens_, index - 1))
                add(Mistake::no_special_case, first, index + 1,
                    std::string(tokens_[index + 1].text));
        }
    }

    std::optional<Mistake> mistake_of_dropping(std::size_t first, std::size_t target) const {
        if (tokens_[target + 1].is({"%="})) return Mistake::no_modulus;
        if (tokens_[target + 1].is({"="})) {
            const Token& value = tokens_[target + 2];
            const bool is_constant = value.kind == Token::Kind::number ||
                                     value.is({"true", "false", "True", "False", "-"});
            return is_constant ? std::optional(Mistake::no_reset) : std::nullopt;
        }
        if (target == first || !tokens_[target].closes()) return std::nullopt;
        const Token& called = tokens_[tokens_[target].partner - 1];
        if (called.is({"clear", "memset", "fill", "assign", "reset"})) return Mistake::no_reset;
        if (called.is({"sort", "swap", "reverse", "erase", "remove"})) return Mistake::no_step;
        return std::nullopt;
    }

    void drop_statement(std::size_t index) {
        if (tokens_[index].kind != Token::Kind::name || !starts_statement(tokens_, index)) return;
        const std::size_t target = end_of_operand(tokens_, index);
        const auto mistake = mistake_of_dropping(index, target);
        if (!mistake) return;
        const bool assigns = tokens_[target + 1].is({"=", "%="});
        const std::size_t last = assigns ? end_of_expression(tokens_, target + 2) : target;
        if (tokens_[last + 1].is({";"}) || tokens_[last + 1].kind == Token::Kind::end)
            add(*mistake, index, last, is_python_ ? "pass" : "", Mutant::Role::statement);
    }

    const Tokens& tokens_;
    bool is_python_;
};

}  // namespace

std::vector<TokenChange> find_changes(const Tokens& tokens) {
    return Operators(tokens).changes;
}

}  // namespace judge::verify
