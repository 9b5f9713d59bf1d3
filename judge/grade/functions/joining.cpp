#include "grade/functions/joining.hpp"

#include <algorithm>
#include <ranges>

#include "model/c_like_text.hpp"
#include "toolchain/jvm/classes.hpp"

namespace judge::grade {
namespace {

constexpr std::string_view cpp_driver =
#include "driver.cpp.inc"
    ;
constexpr std::string_view java_driver =
#include "JudgeDriver.java.inc"
    ;

constexpr std::size_t nowhere = std::string_view::npos;

// The offsets of `main` in each `TYPE main(` of a text without comments and literals.
std::vector<std::size_t> find_mains(std::string_view code, const Strings& types) {
    std::vector<std::size_t> found;
    for (std::size_t at = code.find("main"); at != nowhere; at = code.find("main", at + 1)) {
        const std::string_view before = trim(code.substr(0, at));
        const auto is_its_type = [before](const std::string& type) {
            return before.ends_with(type);
        };
        if (at > 0 && is_space(code[at - 1]) && trim(code.substr(at + 4)).starts_with('(') &&
            std::ranges::any_of(types, is_its_type))
            found.push_back(at);
    }
    return found;
}

std::vector<std::size_t> java_mains(std::string_view text) {
    return find_mains(without_comments_and_literals(text), {"void"});
}

// A member may have the name too. The depth is negative after a brace that closes the source's.
std::vector<std::size_t> cpp_mains(std::string_view text) {
    const std::string code = without_comments_and_literals(text);
    std::vector<std::size_t> found = find_mains(code, {"int", "int32_t", "signed", "auto"});
    std::erase_if(found, [&code](std::size_t at) {
        const std::string_view before(code.data(), at);
        return std::ranges::count(before, '{') > std::ranges::count(before, '}');
    });
    return found;
}

// The test's `main` is to be the only one.
std::string with_mains_renamed(std::string_view text, const std::vector<std::size_t>& mains) {
    std::string renamed(text);
    for (const std::size_t at : std::views::reverse(mains)) renamed.insert(at + 4, "_of_source");
    return renamed;
}

struct Parted {
    /// The lines that belong at the top of a file.
    Strings heading;
    /// The whole text, with those lines left empty.
    std::string body;
};

Parted part_lines(std::string_view text, const std::string& start) {
    const Strings lines = split(text, '\n');
    const Strings code = split(without_comments_and_literals(text), '\n');
    Parted parted;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (trim(code[index]).starts_with(start)) {
            parted.heading.push_back(lines[index]);
        } else {
            parted.body += lines[index];
        }
        parted.body += '\n';
    }
    return parted;
}

// Java's, on one line.
std::string declarations_in(std::string_view text, const std::string& keyword) {
    const std::string code = without_comments_and_literals(text);
    std::string all;
    for (const std::string& statement : split(code.substr(0, code.find('{')), ';')) {
        if (trim(statement).starts_with(keyword)) all += join(split_words(statement), " ") + "; ";
    }
    return all;
}

SourceFile java_file(const std::string& text, const std::string& usual_name) {
    SourceFile file{usual_name + ".java", Bytes(text)};
    const std::string type = toolchain::find_classes(file, toolchain::Classes::java).public_type;
    if (!type.empty()) file.name = type + ".java";
    return file;
}

}  // namespace

bool only_declares(std::string_view test) {
    if (!java_mains(test).empty() || !cpp_mains(test).empty()) return false;
    const std::string code = without_comments_and_literals(
        part_lines(part_lines(test, "import ").body, "#include").body);
    std::string outside;
    int depth = 0;
    for (const char byte : code) {
        if (byte == '{') ++depth;
        if (depth == 0) outside += byte;
        if (byte == '}' && --depth == 0) outside += byte;
    }
    const auto stands_outside = [&outside](const std::string& word) {
        return holds_word(outside, word);
    };
    return (trim(outside).ends_with('}') || trim(outside).ends_with("};")) &&
           std::ranges::any_of(split_words("class struct void"), stands_outside) &&
           std::ranges::none_of(split_words("assert for while if try"), stands_outside);
}

std::vector<SourceFile> join_cpp(const SourceFile& source, std::string_view test) {
    const std::string_view own = source.contents.view();
    // The source may have turned assertions off.
    std::string text = with_mains_renamed(own, cpp_mains(own)) +
                       "\n\n#undef main\n#undef NDEBUG\n#undef assert\n#include <assert.h>\n";
    const std::string line_one = "#line 1 \"test_code\"\n";
    // `signed`, since the source may have `#define int long long`.
    if (const std::vector<std::size_t> mains = cpp_mains(test); !mains.empty()) {
        std::string whole(test);
        const std::size_t type = whole.rfind("int", mains.front());
        if (type != nowhere && trim(test.substr(type, mains.front() - type)) == "int")
            whole.replace(type, 3, "signed");
        text += line_one + whole + "\n";
    } else {
        const Parted parted = part_lines(test, "#include");
        text += join(parted.heading, "\n") + "\nsigned main() {\n" + line_one + parted.body + "}\n";
    }
    return {{"solution.cpp", Bytes(std::move(text))},
            {"judge_driver.cpp", Bytes(std::string(cpp_driver))}};
}

std::vector<SourceFile> join_java(const SourceFile& source, std::string_view test) {
    const std::string own(source.contents.view());
    const std::string code = without_comments_and_literals(test);
    const std::vector<std::size_t> mains = java_mains(test);
    const bool has_main = !mains.empty();
    const bool continues_source = has_main && !holds_word(code.substr(0, mains.front()), "class");
    std::vector<SourceFile> files;
    std::size_t lines_before_test = 0;
    if (continues_source || trim(code).starts_with('}')) {
        const std::string start = with_mains_renamed(own, java_mains(own)) + "\n";
        lines_before_test = static_cast<std::size_t>(std::ranges::count(start, '\n'));
        files = {java_file(start + std::string(test), "Solution")};
    } else {
        // As if in one file, the test sees what the source imports.
        std::string text = declarations_in(own, "package ") + declarations_in(own, "import ");
        if (has_main) {
            text += part_lines(test, "package ").body;
        } else {
            text += declarations_in(test, "import ") +
                    "class TestCode { public static void main(String[] args) throws Throwable { " +
                    part_lines(test, "import ").body + "} }\n";
        }
        files = {java_file(own, "Solution"), java_file(text, "TestCode")};
        // Were the two named alike, one would silently replace the other.
        files.back().name.insert(0, "test/");
    }
    const SourceFile& tester = files.back();
    const std::string start = toolchain::find_classes(tester, toolchain::Classes::java).start;
    std::string driver = replace_all(java_driver, "{class}", start);
    driver = replace_all(driver, "{file}", fs::path(tester.name).filename().native());
    driver = replace_all(driver, "{lines}", std::to_string(lines_before_test));
    files.push_back({"JudgeDriver.java", Bytes(std::move(driver))});
    return files;
}

}  // namespace judge::grade
