#include "grade/functions/joining.hpp"

#include <algorithm>

#include "toolchain/jvm/classes.hpp"

namespace judge::grade {
namespace {

constexpr std::string_view cpp_driver =
#include "driver.cpp.inc"
    ;
constexpr std::string_view java_driver =
#include "JudgeDriver.java.inc"
    ;

// The offset of `main` in `TYPE main(`, from `from` on.
std::size_t find_main(std::string_view code, std::string_view type, std::size_t from = 0) {
    for (std::size_t at = code.find("main", from); at != std::string_view::npos;
         at = code.find("main", at + 1)) {
        const std::string_view before = code.substr(0, at);
        const std::size_t type_end = before.find_last_not_of(" \t\n") + 1;
        const std::size_t next = code.find_first_not_of(" \t\n", at + 4);
        if (type_end < at && before.substr(0, type_end).ends_with(type) &&
            next != std::string_view::npos && code[next] == '(')
            return at;
    }
    return std::string_view::npos;
}

bool defines_main(std::string_view code, const Strings& types) {
    return std::ranges::any_of(types, [code](const std::string& type) {
        return find_main(code, type) != std::string_view::npos;
    });
}

struct Parted {
    /// The lines that belong at the top of a file.
    Strings heading;
    /// The whole text, with those lines left empty.
    std::string body;
};

Parted part_lines(std::string_view code, const Strings& starts) {
    Parted parted;
    for (const std::string& line : split(code, '\n')) {
        const std::string_view text = trim(line);
        if (std::ranges::any_of(starts,
                                [text](const auto& start) { return text.starts_with(start); })) {
            parted.heading.emplace_back(text);
        } else {
            parted.body += line;
        }
        parted.body += '\n';
    }
    return parted;
}

// Java's, on one line. A comment or a class may follow the last of them on its line.
std::string declarations_in(std::string_view code, const std::string& keyword) {
    std::string all;
    for (const std::string& line : part_lines(code, {"package ", "import "}).heading) {
        for (const std::string& statement : split(line, ';')) {
            if (trim(statement).starts_with(keyword)) all += statement + "; ";
        }
    }
    return all;
}

// The test's `main` is to be the only one in the class that they share.
std::string with_main_renamed(std::string code) {
    for (std::size_t at = find_main(code, "void"); at != std::string::npos;
         at = find_main(code, "void", at + 1))
        code.insert(at + 4, "OfSource");
    return code;
}

SourceFile java_file(const std::string& text, const std::string& usual_name) {
    SourceFile file{usual_name + ".java", Bytes(text)};
    const std::string type = toolchain::find_classes(file, toolchain::Classes::java).public_type;
    if (!type.empty()) file.name = type + ".java";
    return file;
}

}  // namespace

std::vector<SourceFile> join_cpp(const SourceFile& source, std::string_view test) {
    const std::string_view own = source.contents.view();
    // It comes before any header, so it is left out where it can be: it may cost the precompiled
    // one.
    std::string text = holds_word(own, "main") ? "#define main main_of_source\n#line 1\n" : "";
    // The source may have turned assertions off.
    text.append(own).append("\n\n#undef main\n#undef NDEBUG\n#undef assert\n#include <assert.h>\n");
    const std::string line_one = "#line 1 \"test_code\"\n";
    if (defines_main(test, {"int", "int32_t", "signed", "auto"})) {
        text.append(line_one).append(test).append("\n");
    } else {
        const Parted parted = part_lines(test, {"#include"});
        text += join(parted.heading, "\n") + "\nsigned main() {\n" + line_one + parted.body + "}\n";
    }
    return {{"solution.cpp", Bytes(std::move(text))},
            {"judge_driver.cpp", Bytes(std::string(cpp_driver))}};
}

std::vector<SourceFile> join_java(const SourceFile& source, std::string_view test) {
    const std::string own(source.contents.view());
    const bool has_main = defines_main(test, {"void"});
    const bool continues_source =
        has_main && !holds_word(test.substr(0, find_main(test, "void")), "class");
    std::vector<SourceFile> files;
    std::size_t lines_before_test = 0;
    if (continues_source || trim(test).starts_with('}')) {
        const std::string start = with_main_renamed(own) + "\n";
        lines_before_test = static_cast<std::size_t>(std::ranges::count(start, '\n'));
        files = {java_file(start + std::string(test), "Solution")};
    } else {
        // As if in one file, the test sees what the source imports.
        std::string text = declarations_in(own, "package ") + declarations_in(own, "import ");
        if (has_main) {
            text += part_lines(test, {"package "}).body;
        } else {
            text += declarations_in(test, "import ") +
                    "class TestCode { public static void main(String[] args) throws Throwable { " +
                    part_lines(test, {"import "}).body + "} }\n";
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
