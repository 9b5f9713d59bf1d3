#include "base/message.hpp"

namespace judge {

Message joined(const Message& first, std::string_view separator, const Message& second) {
    const auto join_parts = [separator](const std::string& left, const std::string& right) {
        return left.empty() || right.empty() ? left + right : left + std::string(separator) + right;
    };
    return {join_parts(first.jury, second.jury), join_parts(first.with_test, second.with_test),
            join_parts(first.anyone, second.anyone)};
}

}  // namespace judge
