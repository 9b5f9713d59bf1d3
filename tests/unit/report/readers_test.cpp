// Reports for one author, and against a baseline.
#include <set>

#include "report/authors.hpp"
#include "report/comparison.hpp"
#include "report/markdown_markup.hpp"
#include "support/catch.hpp"

namespace judge::report {
namespace {

Submission handed_in(const std::string& id, const std::string& author, Status status,
                     std::optional<double> score = {}) {
    return {id, author, "", {.problem = "p", .status = status, .score = score}};
}

TEST_CASE("a change is of the verdict or of the score, and of nothing else", "[comparison]") {
    Results before{{handed_in("s10", "a", Status::ac), handed_in("s2", "a", Status::ac, 50),
                    handed_in("s3", "b", Status::wa, 1.0 / 3), handed_in("s4", "b", Status::ac)}};
    Results after{{handed_in("s2", "a", Status::ac, 60), handed_in("s10", "a", Status::tle),
                   handed_in("s3", "b", Status::wa, 0.333333333),
                   handed_in("s4", "c", Status::wa)}};
    after.submissions[2].verdict.message = for_anyone("other words");
    const Comparison comparison = compare_results(before, after);
    Strings told;
    for (const VerdictChange& change : comparison.changes)
        told.push_back(change.id + " " + change.author + ": " + side_text(change.before) + " > " +
                       side_text(change.after));
    CHECK(told == Strings{"s2 a: AC 50 > AC 60", "s10 a: AC > TLE", "s4 b: AC > absent",
                          "s4 c: absent > WA"});
    CHECK(summary_of(comparison) ==
          "2 of 3 results changed, for 1 author; 1 not in the baseline; 1 only in the baseline.");
    CHECK(compare_results(after, after).changes.empty());
    before = after;
    before.submissions[0].verdict.problem = "another";
    CHECK(compare_results(before, after).compared == 3);
}

TEST_CASE("every author gets a file of their own, inside the folder", "[authors]") {
    const Strings authors{"Zoë",
                          "ann",
                          "Ann",
                          "../up",
                          "a/b",
                          "a_b",
                          "a:b",
                          "..",
                          "-rf",
                          "CON",
                          std::string(300, 'x'),
                          std::string(301, 'x')};
    const auto names = file_names_for(authors);
    std::set<std::string> distinct;
    for (const auto& [author, name] : names) {
        distinct.insert(to_lower(name));
        CHECK(name.find('/') == std::string::npos);
        CHECK((name.find_first_of(".-") != 0 && name.size() < 120 && name != "CON"));
    }
    CHECK(distinct.size() == authors.size());
    CHECK((names.at("Zoë") == "Zoë" && names.at("a_b") == "a_b"));
    CHECK(file_names_for({"a/b", names.at("a/b")}).at(names.at("a/b")) != names.at("a/b"));
}

TEST_CASE("no text can end its block of Markdown", "[markdown]") {
    CHECK(markdown::fenced({"source of <b>", {"````", "# x"}}) ==
          "source of &lt;b&gt;:\n\n`````text\n````\n# x\n`````\n\n");
}

TEST_CASE("the terminal shows a far difference, with carets below it", "[explanation]") {
    const std::string start = "1\n2\n3\n4\n5\n" + std::string(500, 'x') + " ";
    TestResult test{{Status::wa}, "t"};
    test.excerpts = {.output = {start + "BAD\n6\n7\n", 1, {}, Mark{start.size(), 3}}};
    const TextBlock output = explain(test, 4).at(0);
    CHECK(output.title == "output for t, from line 4");
    CHECK(output.lines == Strings{"4", "5", "..." + std::string(49, 'x') + " BAD",
                                  std::string(53, ' ') + "^^^ first difference", "6", "..."});
}

TEST_CASE("carets allow for wide characters", "[explanation]") {
    TestResult test{{Status::wa}, "t"};
    test.excerpts = {.output = {"日本 é語\n", 1, {}, Mark{3, 2}}};
    CHECK(explain(test, 4).at(0).lines.at(1) == "     ^^^ first difference");
}

}  // namespace
}  // namespace judge::report
