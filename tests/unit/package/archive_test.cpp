// Problems in zip archives.
#include <cstdlib>

#include "support/zip.hpp"

namespace judge::fixtures {
namespace {

// `read_problem` unpacks into the cache that the environment names.
class PrivateCache {
public:
    PrivateCache() { ::setenv(variable, (folder / "cache").c_str(), 1); }
    PrivateCache(const PrivateCache&) = delete;
    PrivateCache& operator=(const PrivateCache&) = delete;
    ~PrivateCache() { ::setenv(variable, before_.c_str(), 1); }

    Problem read(const std::string& zip) const {
        return package::read_problem(folder.write("echo.zip", zip));
    }
    std::string refusal(const std::string& zip) const {
        return input_error_of([&] { read(zip); });
    }

    TestFolder folder;

private:
    static constexpr const char* variable = "JUDGE_CACHE_DIR";
    std::string before_ = environment(variable);
};

TEST_CASE_METHOD(PrivateCache, "a zip of plain tests is named after the archive") {
    const Problem problem = read(zip_of({{"tests/1.in", "1"}, {"tests/1.out", "2"}}));
    CHECK(problem.id == "echo");
    CHECK(names_in(problem.tests) == "1");
    CHECK(contents_of(problem.tests.at(0).answer) == "2");
}

TEST_CASE_METHOD(PrivateCache, "warnings name the archive, and not its copy in the cache") {
    check_mentions(remarks_on(read(zip_of(icpc_package("nmae: x")))), {"echo.zip/problem.yaml"});
}

TEST_CASE_METHOD(PrivateCache, "an archive's bad entry is refused by name, and never written") {
    struct Entries {
        Files files;
        Files links;
        std::string phrase;
    };
    const std::vector<Entries> cases{
        {{{"../escaped", ""}}, {}, "../escaped leads outside"},
        {{{"/escaped", ""}}, {}, "/escaped leads outside"},
        {{{"out/escaped", ""}}, {{"out", "../../../.."}}, "out/escaped lies below out"},
        {{}, {{"data/sample", "../../../.."}}, "echo.zip/data/sample: is a link"},
        {{}, {{"data/secret/2.in", "/dev/null"}}, "absolute"},
        {{}, {{"problem.yaml", "x"}}, "twice"},
        {{{std::string(256, 'a'), ""}}, {}, "is too long"},
        {{{"data/secret/2.in", ""}}, {}, "echo.zip/data/secret/2.in: has no answer"}};
    for (const Entries& bad : cases)
        check_mentions(refusal(zip_of(icpc_package() | bad.files, bad.links)), {bad.phrase});
    for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
        CHECK(entry.path().filename().string() != "escaped");
}

TEST_CASE_METHOD(PrivateCache, "a truncated archive is refused") {
    const std::string whole = zip_of(icpc_package());
    for (const std::size_t kept : {std::size_t{0}, whole.size() / 2, whole.size() * 98 / 100})
        check_mentions(refusal(whole.substr(0, kept)), {"echo.zip: is truncated", "zip it again"});
}

}  // namespace
}  // namespace judge::fixtures
