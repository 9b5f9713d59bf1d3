// Reading values within limits, and the message when one is wrong. Reader's public members are
// part of the library's API, under the names checker::Reader and validator::Reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "bounds.hpp"
#include "numbers.hpp"
#include "scanner.hpp"
#include "stop.hpp"
#include "text.hpp"

namespace checker_lib {

/// Whether whitespace before a token is skipped, or has to be read like anything else.
enum class Spacing { loose, strict };

/// What a stream is to the program that reads it.
struct Role {
    Outcome on_error;
    std::string_view place;  ///< Opens each message, and is followed by the line number.
    std::string_view end;    ///< What the end of the stream is called.
};

template <typename Type>
concept SignedInteger = std::is_integral_v<Type> && std::is_signed_v<Type>;

/// Every read either gives a value within its limits or ends the program's work with a message.
/// `what` names the value in that message, as in "the number of stops".
template <Spacing spacing>
class Reader {
public:
    Reader(Source source, Role role, BoundsLog* log = nullptr)
        : scanner_(source), role_(role), log_(log) {}

    /// An integer from `min` to `max`, in the wider of their types.
    template <SignedInteger Min, SignedInteger Max>
    [[gnu::always_inline]] std::common_type_t<Min, Max> read_int(Min min, Max max,
                                                                 std::string_view what) {
        if constexpr (spacing == Spacing::loose) scanner_.skip_one_separator();
        std::int64_t value = 0;
        if (!scanner_.take_plain_int(min, max, value)) [[unlikely]] {
            value = read_any_int(min, max, what);
        }
        if constexpr (spacing == Spacing::strict) {
            if (log_ != nullptr) [[unlikely]]
                log_->add(what, value, std::int64_t{min}, std::int64_t{max});
        }
        return static_cast<std::common_type_t<Min, Max>>(value);
    }

    [[gnu::always_inline]] void expect_int(std::int64_t expected, std::string_view what) {
        read_int(expected, expected, what);
    }

    /// A finite number from `min` to `max`. Strict spacing also rules out exponents, `+`, leading
    /// zeros and a point without digits on both sides.
    double read_real(double min, double max, std::string_view what) {
        const std::string_view token = next_token(max_number_length);
        double value = 0;
        if (!is_real(token, value) || !(value >= min && value <= max)) {
            mismatch(what, concat("a number from ", min, " to ", max), token);
        }
        if (log_ != nullptr) log_->add(what, value, min, max);
        return value;
    }

    /// A number within `tolerance` of `expected`, either absolutely or relative to `expected`.
    void expect_real(double expected, double tolerance, std::string_view what) {
        if (!__builtin_isfinite(expected) || !(tolerance >= 0)) {
            stop(Outcome::jury_fault, what, ": cannot compare with ", expected, " within ",
                 tolerance);
        }
        const std::string_view token = next_token(max_number_length);
        const double size = __builtin_fabs(expected);
        double value = 0;
        if (!is_real(token, value) ||
            __builtin_fabs(value - expected) > tolerance * (size > 1 ? size : 1)) {
            mismatch(what, concat(expected, " within ", tolerance), token);
        }
    }

    /// Any token of at most `max_length` bytes.
    std::string read_word(std::size_t max_length, std::string_view what) {
        const std::string_view token = next_token(max_length);
        if (token.empty() || token.size() > max_length) {
            mismatch(what, concat("a word of at most ", max_length, " bytes"), token);
        }
        return std::string(token);
    }

    void expect_space()
        requires(spacing == Spacing::strict)
    {
        if (!scanner_.take(' ')) reject("expected a space, found ", describe(next_token(0)));
    }

    void expect_newline()
        requires(spacing == Spacing::strict)
    {
        if (!scanner_.take('\n')) reject("expected a line end, found ", describe(next_token(0)));
    }

    bool at_end() {
        if constexpr (spacing == Spacing::loose) scanner_.skip_spaces();
        return scanner_.peek().empty();
    }

    void expect_end() {
        if (!at_end()) reject("expected ", role_.end, ", found ", describe(next_token(0)));
    }

    /// Blames this stream, at the line that reading has reached.
    template <typename... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        stop(role_.on_error, role_.place, ' ', scanner_.line(), ": ", parts...);
    }

private:
    /// Takes enough of the token to tell whether it passes `max_length`, and to show it.
    std::string_view next_token(std::size_t max_length) {
        if constexpr (spacing == Spacing::loose) scanner_.skip_spaces();
        return scanner_.take_token(max_length > excerpt_length ? max_length : excerpt_length);
    }

    [[gnu::noinline]] std::int64_t read_any_int(std::int64_t min, std::int64_t max,
                                                std::string_view what) {
        std::int64_t value = 0;
        if constexpr (spacing == Spacing::loose) {
            scanner_.skip_spaces();  // Often just a CRLF, or a space at the end of a line.
            if (scanner_.take_plain_int(min, max, value)) return value;
        }
        const std::string_view token = next_token(0);  // An excerpt is longer than any int64.
        if (!parse_int(token, value) || value < min || value > max) {
            mismatch(what, min == max ? concat(min) : concat("an integer from ", min, " to ", max),
                     token);
        }
        return value;
    }

    static bool is_real(std::string_view token, double& value) {
        if (spacing == Spacing::strict && !is_plain_decimal(token)) return false;
        return token.size() <= max_number_length && parse_real(token, value) &&
               __builtin_isfinite(value);
    }

    [[noreturn]] void mismatch(std::string_view what, const std::string& expected,
                               std::string_view token) {
        reject(what, ": expected ", expected, ", found ", describe(token));
    }

    /// What was found: the token just taken, or else whatever stood in the way of one.
    std::string describe(std::string_view token) {
        if (std::int64_t value = 0; parse_int(token, value)) return std::string(token);
        if (!token.empty()) return excerpt(token);
        const std::string_view next = scanner_.peek();
        if (next.empty()) return std::string(role_.end);
        if (next == " ") return "a space";
        if (next == "\n") return "a line end";
        if (next == "\r") return "a carriage return";
        return excerpt(next);
    }

    Scanner scanner_;
    Role role_;
    BoundsLog* log_;
};

}  // namespace checker_lib
