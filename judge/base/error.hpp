// The three ways a command can stop short. A submission's own failure is none of them: it is a
// verdict.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/message.hpp"

namespace judge {

/// The user gave us something unusable. Exit code 2.
class InputError : public std::runtime_error {
public:
    InputError(std::string_view subject, std::string_view cause, std::string_view remedy);
    /// For a message that already has all three.
    explicit InputError(const std::string& message);

    /// Contestants are shown only the subject, since the rest may quote the jury's files.
    Message message() const;

private:
    std::string subject_;
};

/// A fault of ours, of the host or of the problem. Verdict JE, exit code 3.
class JudgeError : public std::runtime_error {
public:
    /// Contestants are shown none of it.
    explicit JudgeError(const std::string& message) : JudgeError(for_jury(message)) {}
    explicit JudgeError(const Message& message);

    const Message& message() const { return message_; }

private:
    Message message_;
};

/// What any error says.
Message message_of(const std::exception& error);

/// A signal asked us to stop. Only `main` catches it, so that every destructor has run.
class Interrupted {};

/// The text for the current `errno`.
std::string errno_text();

/// Throws a JudgeError that names the operation and the current `errno`.
[[noreturn]] void throw_errno(std::string_view operation, std::string_view subject = {});

/// Passes a system call's result through, or throws if it is negative.
template <typename Result>
Result checked(Result result, std::string_view operation, std::string_view subject = {}) {
    if (result < 0) throw_errno(operation, subject);
    return result;
}

}  // namespace judge
