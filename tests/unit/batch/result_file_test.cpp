#include "batch/result_file.hpp"

#include <future>

#include "base/log.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

/// Without its line feed.
std::string result_line(const std::string& id, const std::string& fingerprint = "f") {
    return R"({"schema":1,"verdict":"WA","id":")" + id + R"(","fingerprint":")" + fingerprint +
           R"("})";
}

std::string result_lines(const std::string& ids, const std::string& fingerprint = "f") {
    std::string text;
    for (const std::string& id : split_words(ids)) text += result_line(id, fingerprint) + "\n";
    return text;
}

struct ResultFolder {
    ResultFolder() { log::configure(log::Verbosity::quiet, false); }

    /// Does as a batch does, and gives the ids whose results were kept.
    std::string run_batch(const std::string& ids, const std::string& fingerprint = "f") const {
        batch::ResultFile results(path);
        Strings kept;
        for (const std::string& id : split_words(ids)) {
            results.claim(id);
            if (results.find(id, fingerprint) == Status::wa) kept.push_back(id);
            results.add(id, fingerprint, result_line(id, fingerprint));
        }
        results.finish();
        return join(kept, " ");
    }

    TestFolder folder;
    fs::path path = folder / "out.jsonl";
    fs::path withdrawn = batch::ResultFile::withdrawn_path(path);
};

TEST_CASE_METHOD(ResultFolder, "a result is kept only while its fingerprint stays the same") {
    CHECK(run_batch("a b").empty());
    CHECK(run_batch("a b c") == "a b");
    CHECK(contents_of(path) == result_lines("a b c"));
    CHECK(run_batch("a b c", "changed").empty());
    CHECK(contents_of(path) == result_lines("a b c", "changed"));
    CHECK_FALSE(fs::exists(withdrawn));
}

TEST_CASE_METHOD(ResultFolder, "a result with no fingerprint is never kept") {
    run_batch("a", "");
    CHECK(run_batch("a", "").empty());
    CHECK(contents_of(path) == result_lines("a", ""));
}

TEST_CASE_METHOD(ResultFolder, "a result file that was cut at any byte keeps its whole lines") {
    const std::string whole = result_lines("a b");
    const std::size_t line = result_line("a").size();
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        CAPTURE(size);
        folder.write("out.jsonl", whole.substr(0, size));
        CHECK(run_batch("a b") == (size < line ? "" : size <= 2 * line ? "a" : "a b"));
        CHECK(contents_of(path) == whole);
    }
}

TEST_CASE_METHOD(ResultFolder, "zeros, blank lines and repeats in a result file are mended") {
    const std::string whole = result_lines("a b");
    for (const std::string& text : {whole + std::string(9, '\0'), "\n" + whole, whole + whole}) {
        folder.write("out.jsonl", text);
        CHECK(run_batch("a b") == "a b");
        CHECK(contents_of(path) == whole);
    }
}

TEST_CASE_METHOD(ResultFolder, "lines that a batch has no use for are moved aside, and not lost") {
    folder.write("out.jsonl", result_lines("a b") + "a note\n" + result_lines("c"));
    CHECK(run_batch("b") == "b");
    CHECK(contents_of(path) == result_lines("b"));
    CHECK(contents_of(withdrawn) == result_lines("a") + "a note\n" + result_lines("c"));
}

TEST_CASE_METHOD(ResultFolder, "a verdict that an error replaces is moved aside once") {
    run_batch("a");
    const std::string error = R"({"schema":1,"id":"a","error":"gone","fingerprint":"e"})";
    for (int round = 0; round < 2; ++round) {
        batch::ResultFile results(path);
        results.claim("a");
        results.withdraw_verdict("a");
        results.add("a", "e", error);
        results.finish();
    }
    CHECK(contents_of(path) == error + "\n");
    CHECK(contents_of(withdrawn) == result_lines("a"));
}

TEST_CASE_METHOD(ResultFolder, "a file of anything but results is refused, and left alone") {
    for (const std::string text :
         {"no line feed", "{\"id\": \"a\"}\n", R"({"schema":1,"verdict":"AC","tests":[]})"}) {
        folder.write("out.jsonl", text);
        check_mentions(input_error_of([&] { run_batch("a"); }),
                       {"out.jsonl: holds something other", "another --out"});
        CHECK(contents_of(path) == text);
    }
}

TEST_CASE_METHOD(ResultFolder, "a result file keeps a second batch out") {
    const batch::ResultFile first(path);
    check_mentions(input_error_of([&] { run_batch("a"); }), {"another batch is writing to it"});
}

TEST_CASE_METHOD(ResultFolder, "threads that race for ids leave one line for each", "[threads]") {
    Strings ids;
    for (int id = 0; id < 100; ++id) ids.push_back(std::to_string(id));
    {
        batch::ResultFile results(path);
        std::array<std::future<void>, 4> threads;
        for (auto& thread : threads) {
            thread = std::async(std::launch::async, [&] {
                for (const std::string& id : ids) {
                    if (results.claim(id)) results.add(id, "f", result_line(id));
                }
            });
        }
        for (auto& thread : threads) thread.get();
    }
    CHECK(contents_of(path).size() == result_lines(join(ids, " ")).size());
    CHECK(run_batch(join(ids, " ")) == join(ids, " "));
}

}  // namespace
}  // namespace judge::fixtures
