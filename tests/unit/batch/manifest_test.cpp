#include "batch/manifest.hpp"

#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

struct ManifestFolder {
    std::vector<batch::Entry> read(const std::string& text) const {
        const auto manifest = batch::open_manifest(folder.write("m.jsonl", text));
        std::vector<batch::Entry> entries;
        while (auto entry = manifest->next()) entries.push_back(std::move(*entry));
        return entries;
    }
    /// `fields` is the inside of a JSON object.
    batch::Entry read_one(const std::string& fields) const {
        return read("{" + fields + "}").at(0);
    }

    TestFolder folder;
};

TEST_CASE_METHOD(ManifestFolder, "a manifest's keys are read in any of their usual spellings") {
    const batch::Entry entry = read_one(
        R"("_id": "no", "ID": "a", "author": 7, "timeLimit": 1.5, "Memory-Limit": 32, "extra": {},)"
        R"("language": "c", "source": "x\r\n", "tests": [{"Input": "1", "output": "2"}])");
    CAPTURE(entry.error);
    REQUIRE(entry.error.empty());
    const Source source = entry.read_source();
    const InlineTest test = entry.given.tests.at(0).given.value();
    CHECK(Strings{entry.id, entry.author, seconds_text(entry.settings.time_limit.value()),
                  size_text(entry.settings.memory_bytes.value()), source.language,
                  std::string(source.files.at(0).contents.view()), std::string(test.input.view()),
                  std::string(test.answer.view())} ==
          Strings{"a", "7", "1.5 s", "32 MiB", "c", "x\n", "1", "2"});
}

TEST_CASE_METHOD(ManifestFolder, "a manifest's id never loses digits") {
    const batch::Entry large = read_one(R"("id": 9223372036854775809, "source": "")");
    CHECK(large.id == "9223372036854775809");
    CHECK(large.id_is_number);
    const batch::Entry huge = read_one(R"("id": 1000000000000000000000000000001, "source": "")");
    CHECK(huge.id == "line 1");
    check_mentions(huge.error, {"would lose digits"});
}

TEST_CASE_METHOD(ManifestFolder, "a bad line of a manifest costs only itself, and is named") {
    const Files lines{{R"({"id": "torn", "sou)", "is not JSON"},
                      {R"({"source": "", "tests": []})", "is empty"},
                      {R"({"source": "", "tests": [{"input": ""}]})", "output"},
                      {R"({"source": "", "path": "a.py"})", "both 'source' and 'path'"},
                      {R"({"source": "", "time_limit": 0})", "is not from 0.001 to 86400"},
                      {R"({"path": ""})", "is empty"},
                      {R"({"problem": "echo"})", "source"}};
    for (const auto& [line, cause] : lines) {
        const auto entries = read(R"({"source": ""})"
                                  "\n  \n" +
                                  line +
                                  "\n"
                                  R"({"source": ""})");
        REQUIRE(entries.size() == 3);
        CHECK((entries[0].error + entries[2].error).empty());
        CHECK(entries[1].id == "line 3");
        check_mentions(entries[1].error, {"m.jsonl:3", cause});
    }
}

TEST_CASE_METHOD(ManifestFolder, "a manifest's tests may be two lists") {
    const batch::Entry entry =
        read_one(R"("source": "", "tests": {"inputs": ["1", ["2", "3"]], "outputs": ["4", "5"]})");
    Strings texts;
    for (const Test& test : entry.given.tests) {
        const InlineTest given = test.given.value();
        append(texts, {std::string(given.input.view()), std::string(given.answer.view())});
    }
    CHECK(texts == Strings{"1", "4", "2\n3\n", "5"});
}

TEST_CASE_METHOD(ManifestFolder, "an error on a manifest's line shows the shape that was wanted") {
    const std::string two_lists = R"({"inputs": ["1 2\n"], "outputs": ["3\n"]})";
    const std::string call = R"([{"args": [1, 2], "returns": 3}])";
    const Files shapes{
        {R"("tests": "1 2")", two_lists},
        {R"("tests": {"inputs": ["1"], "outputs": []})", two_lists},
        {R"("tests": {"inputs": [[1]], "outputs": [1], "fn_name": "f"})", call},
        {R"("function": "f")", call},
        {R"("function": "f", "calls": [{"args": []}])", call},
        {R"x("function": "f()", "calls": [{"args": [], "returns": 1}])x", call},
        {R"("function": "f", "calls": [{"args": [], "kwargs": {"a": 1}}])", "kwargs"},
        {R"("test_code": ["assert 1"])", R"("test_code": "assert)"},
        {R"("checker_args": 1)", "float_tolerance 1e-6"},
        {R"("meta": {"loss": NaN})", "in quotes"}};
    for (const auto& [fields, shape] : shapes)
        check_mentions(read_one(R"("source": "", )" + fields).error, {"m.jsonl:1", shape});
}

TEST_CASE_METHOD(ManifestFolder, "a manifest's path starts at its folder, with either slash") {
    folder.write("b/a.py", "text");
    for (const std::string path : {"b/a.py", R"(b\\a.py)"}) {
        const Source source =
            read_one(R"("language": "pypy3", "path": ")" + path + '"').read_source();
        CHECK(source.name + " in " + source.language == "a.py in pypy3");
    }
    check_mentions(input_error_of([&] { read_one(R"("path": "nowhere.py")").read_source(); }),
                   {"nowhere.py"});
}

TEST_CASE_METHOD(ManifestFolder, "only the last part of a manifest's filename is taken") {
    const auto named = [&](const std::string& name) {
        return read_one(R"("source": "", "filename": )" + name).read_source();
    };
    CHECK(names_in(named(R"("../up\\a.py")").files) == "a.py");
    CHECK(names_in(named(R"("..")").files) == "submission");
    check_mentions(named("7").warnings.at(0), {"filename: 7"});
}

TEST_CASE_METHOD(ManifestFolder, "a file that is not JSON Lines is no manifest") {
    for (const char* text : {"", "print(1)\n", "[\n{\"id\": 1}\n]"})
        check_mentions(input_error_of([&] { read(text); }),
                       {"m.jsonl: holds no submissions", "one JSON object a line"});
}

}  // namespace
}  // namespace judge::fixtures
