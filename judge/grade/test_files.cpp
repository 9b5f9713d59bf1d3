#include "grade/test_files.hpp"

#include "base/encoding.hpp"

namespace judge::grade {
namespace {

Bytes decoded(Bytes saved, const std::string& part, const Problem& problem, Strings& warnings) {
    if (problem.raw_tests) return saved;
    const Cleaned cleaned = clean(std::move(saved));
    if (!cleaned.change.empty()) {
        warnings.push_back(part + " " + cleaned.change +
                           ", so it was converted. Pass --raw-tests to keep its bytes.");
    }
    return cleaned.text;
}

}  // namespace

bool is_like_utf16(std::string_view bytes) {
    if (bytes.size() < 4 || bytes.size() % 2 != 0) return false;
    const std::size_t zero = bytes[0] == 0 ? 0 : 1;
    for (std::size_t index = 0; index < bytes.size(); index += 2) {
        const char letter = bytes[index + 1 - zero];
        if (bytes[index + zero] != 0 || (letter < ' ' && !is_space(letter))) return false;
    }
    return bytes.find('\n') != std::string_view::npos;
}

void warn_of_zeros(const check::Case& data, Strings& warnings) {
    if (!is_like_utf16(data.input.view()) && !is_like_utf16(data.answer.view())) return;
    warnings.emplace_back(
        "a file has a zero beside every byte, as UTF-16 with no byte-order mark has. If it is "
        "text, save it as UTF-8.");
}

check::Case read_case(const Problem& problem, const Test& test, const ReadFile& read,
                      Strings& warnings) {
    const InlineTest saved =
        test.given ? *test.given : InlineTest{read(test.input), read(test.answer)};
    check::Case data{.input = decoded(saved.input, "the input", problem, warnings),
                     .answer = decoded(saved.answer, "the answer", problem, warnings),
                     .arguments = test.checker_arguments};
    for (const auto& [name, path] : test.files)
        data.files[name] = decoded(read(path), "the file " + escape_line(name), problem, warnings);
    return data;
}

check::Case read_case(const Problem& problem, const Test& test, const ReadFile& read) {
    Strings ignored;
    return read_case(problem, test, read, ignored);
}

}  // namespace judge::grade
