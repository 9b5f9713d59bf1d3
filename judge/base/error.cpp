#include "base/error.hpp"
#include "base/text.hpp"

#include <cerrno>
#include <system_error>

namespace judge {

namespace {

// `what()` would end at a zero byte, and lose the rest.
std::string whole(const std::string& message) {
    return replace_all(message, {"\0", 1}, "\\x00");
}

}  // namespace

InputError::InputError(std::string_view subject, std::string_view cause, std::string_view remedy)
    : InputError(std::string(subject) + ": " + std::string(cause) + ". " + std::string(remedy) +
                 (remedy.ends_with('?') ? "" : ".")) {
    subject_ = whole(std::string(subject));
}

InputError::InputError(const std::string& message) : std::runtime_error(whole(message)) {}

Message InputError::message() const {
    if (subject_.empty()) return for_jury(what());
    return for_jury_or(what(), subject_ + ": cannot be used; the jury has the reason");
}

JudgeError::JudgeError(const Message& message)
    : std::runtime_error(whole(message.jury)), message_(message.map(whole)) {}

Message message_of(const std::exception& error) {
    if (const auto* ours = dynamic_cast<const JudgeError*>(&error)) return ours->message();
    if (const auto* input = dynamic_cast<const InputError*>(&error)) return input->message();
    return for_jury(error.what());
}

std::string errno_text() {
    return std::generic_category().message(errno);
}

void throw_errno(std::string_view operation, std::string_view subject) {
    const std::string reason = errno_text();
    std::string message = "cannot " + std::string(operation);
    if (!subject.empty()) message += " " + std::string(subject);
    throw JudgeError(for_anyone(message + ": " + reason));
}

}  // namespace judge
