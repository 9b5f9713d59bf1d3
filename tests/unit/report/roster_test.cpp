// Filling in Moodle's worksheet and Canvas's gradebook.
#include "report/authors.hpp"
#include "report/roster/upload.hpp"
#include "support/packages.hpp"

namespace judge::report {
namespace {

using fixtures::check_mentions;
using fixtures::input_error_of;
using Class = std::vector<Submission>;

constexpr const char* worksheet =
    "Identifier,Full name,Email address,Grade,Maximum grade,Grade can be changed\n"
    "Participant 1,Student One,student1@example.org,,20.00,Yes\n"
    "Participant 2,Student Two,student2@example.org,7.50,20.00,Yes\n"
    "Participant 3,Student Two,student3@example.org,4.00,20.00,No\n";

constexpr const char* gradebook =
    "Student,ID,SIS Login ID,Section,Quiz (7),HW1 (8),Final Score (2026)\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,10.00,(read only)\n"
    "\"One, Student\",1,student1,A,3.00,,60.00\n"
    "\"Two, Student\",2,student2,A,,EX,\n"
    "\"Three, Student\",3,student3,A,,N/A,\n";

Submission scoring(const std::string& author, const std::string& id, double score,
                   const std::string& problem = "hw1") {
    return {.id = author + "/" + problem + ".py",
            .author = author,
            .verdict = {.problem = problem, .status = Status::wa, .score = score, .max_score = 100},
            .tags = {.author_id = id}};
}

Upload for_moodle(const Class& results, const std::string& text = worksheet,
                  const std::string& column = "") {
    return fill_in(results, parse_sheet("w.csv", text), read_moodle_worksheet, column);
}

Upload for_canvas(const Class& results, const std::string& text = gradebook,
                  const std::string& column = "") {
    return fill_in(results, parse_sheet("g.csv", text), read_canvas_gradebook, column);
}

std::string grades_in(const Upload& upload) {
    const Sheet sheet = parse_sheet("", upload.csv);
    Strings grades;
    for (std::size_t row = 1; row < sheet.rows.size(); ++row)
        grades.push_back(sheet.cell(row, sheet.find_column(upload.column).value()));
    return join(grades, "|");
}

std::string told(const std::vector<Listed>& list) {
    std::string text;
    for (const auto& [name, id, reason] : list) text += name + " " + id + " " + reason + "\n";
    return text;
}

TEST_CASE("a sheet keeps its cells, whatever separates them", "[roster]") {
    const std::string wanted = "a,b,c\r\n  x ,\"1,5\",\"say \"\"hi\"\"\n;\"\r\n,,\r\n";
    CHECK(to_csv(parse_sheet("", wanted)) == wanted);
    CHECK(to_csv(parse_sheet("", "sep=|\na|b|c\n  x |1,5|\"say \"\"hi\"\"\n;\"\n||")) == wanted);
    CHECK(to_csv(parse_sheet("", ";;\na;b;c\n  x ;1,5;\"say \"\"hi\"\"\n;\"\n\n;")) == wanted);
    for (const char* number : {"1234.5", "1234,5", "1,234.50", "1.234,50"})
        CHECK(parse_decimal(number) == 1234.5);
    CHECK_FALSE(parse_decimal("1.2.3"));
}

TEST_CASE("a hand-in whose name is unlike its student's gets a note", "[roster]") {
    CHECK(for_canvas({scoring("onestudent", "1", 50)}).notes.empty());
    check_mentions(told(for_moodle({scoring("Somebody Else", "1", 50)}).notes),
                   {"Student One", "is named 'Somebody Else'"});
}

TEST_CASE("a login is matched in any case, and never as an id", "[roster]") {
    const std::string text = replace_all(worksheet, "student2@example.org", "1");
    CHECK(grades_in(for_moodle({scoring("1", "1", 50)}, text)) == "|10|4.00");
    CHECK(grades_in(for_canvas({scoring("Student1", "Student1", 50)})) ==
          "Manual Posting|10.00|5|EX|N/A");
}

TEST_CASE("a member's own copy of a group's work is matched by their id", "[roster]") {
    const std::string text =
        "Identifier,Full name,Group,Grade,Maximum grade\n"
        "Participant 1,Student One,A,,20\nParticipant 2,Student Two,B,,20\n";
    const Class results{scoring("A-Student One", "1", 50), scoring("A-Team", "2", 50)};
    CHECK(grades_in(for_moodle(results, text)) == "10|");
}

TEST_CASE("a malformed roster is refused with its cause", "[roster]") {
    const Class results{scoring("a", "1", 50)};
    const auto moodle = [&](const char* from, const char* to) {
        return input_error_of([&] { for_moodle(results, replace_all(worksheet, from, to)); });
    };
    check_mentions(moodle("One", "\xD6ne"), {"w.csv", "CSV UTF-8"});
    check_mentions(moodle("Student One", "\"Student One"), {"row 2", "quotation mark"});
    check_mentions(moodle("7.50", "7,50"), {"row 3", "7 cells"});
    check_mentions(moodle("20.00", "1.000"), {"row 2", "decimals or thousands"});
    check_mentions(moodle("20.00", "0"), {"row 2", "above 0"});
    check_mentions(moodle("Maximum grade", "Scale"), {"scale", "Point"});
    check_mentions(moodle("Participant 2", "Participant 1"), {"row 3", "repeats the id 1"});
    check_mentions(moodle("Participant 1", "Participant 9"), {"none of the results", "this id"});
    check_mentions(moodle(worksheet, ""), {"is empty"});
    check_mentions(moodle(worksheet, gradebook), {"grading worksheet"});
    const auto canvas = [&](const char* from, const char* to) {
        return input_error_of([&] { for_canvas(results, replace_all(gradebook, from, to)); });
    };
    check_mentions(canvas(gradebook, worksheet), {"g.csv", "Student and ID"});
    check_mentions(canvas("    Points Possible", ""), {"no row 'Points Possible'"});
    check_mentions(canvas(",2,", ",1.2E+13,"), {"row 5", "'1.2E+13'"});
    check_mentions(canvas("10.00", ""), {"HW1 (8)", "above 0"});
}

TEST_CASE("grades are scaled, and a replaced or locked one is listed", "[roster]") {
    const Upload upload = for_moodle(
        {scoring("One", "1", 100.0 / 3), scoring("Two", "2", 100), scoring("Two", "3", 100)});
    CHECK(grades_in(upload) == "6.67|20|4.00");
    CHECK(upload.graded == 2);
    CHECK(told(upload.notes) == "Student Two 2 20 replaces the grade 7.50.\n");
    check_mentions(told(upload.not_graded), {"Student Two 3", "locked"});
}

TEST_CASE("results that do not settle a grade leave it as it was", "[roster]") {
    const Submission full = scoring("b", "2", 100);
    Submission failed = full;
    failed.verdict.status = Status::je;
    Submission unusable = full;
    unusable.error = "is a PDF";
    Submission partly_run = full;
    partly_run.verdict.tests_left_out = 1;
    for (const auto& [results, reason] : std::vector<std::pair<Class, std::string>>{
             {{failed}, "(JE)"},
             {{unusable}, "is a PDF"},
             {{full, unusable}, "is a PDF"},
             {{partly_run}, "graded on only"},
             {{full, scoring("student2@example.org", "", 0)}, "judge batch --only"}}) {
        const Upload upload = for_moodle(results);
        CHECK(grades_in(upload) == "|7.50|4.00");
        check_mentions(told(upload.not_graded), {"Student Two 2", reason});
    }
}

TEST_CASE("an id decides alone, and a name only if one row holds it", "[roster]") {
    const Upload upload =
        for_moodle({scoring("Student One", "9", 100), scoring("Student Two", "", 100),
                    scoring("Student", "", 100), scoring("7.50", "", 100),
                    scoring("hw1-x", "student1@example.org", 50)});
    CHECK(grades_in(upload) == "10|7.50|4.00");
    CHECK(upload.no_student.size() == 4);
    check_mentions(told(upload.no_student), {"Student One 9 no student", "several students' rows"});
}

TEST_CASE("several problems count equally, and each needs a full score", "[roster]") {
    Submission passed = scoring("a", "1", 0, "hw2");
    passed.verdict = {.problem = "hw2", .status = Status::ac};
    const Upload upload = for_moodle({scoring("a", "1", 50), passed, scoring("b", "2", 100)});
    CHECK(grades_in(upload) == "15|10|4.00");
    check_mentions(told(upload.notes), {"nothing was handed in for hw2"});
    check_mentions(join(upload.warnings, " "), {"hw2: is pass-fail", "count equally"});
    passed.verdict.score = 12345;
    check_mentions(input_error_of([&] { for_moodle({passed}); }), {"hw2", "no full score"});
}

TEST_CASE("a worksheet in another language is read by the order of its columns", "[roster]") {
    const std::string text =
        "ID;Name;Semester;Jahr;Status;Bewertung;Bestwertung\n"
        "Teilnehmer/in1;Student One;1;x;Abgegeben;;12,50\n"
        "Teilnehmer/in2;Student Two;2;x;Keine Abgabe;7,50;12,50\n";
    const Class results{scoring("a", "1", 50)};
    const Upload upload = for_moodle(results, text);
    CHECK(grades_in(upload) == "6.25|7.5");
    CHECK(told(upload.no_hand_in) == "Student Two 2 \n");
    const std::string unclear = replace_all(text, ";x;", ";2026;");
    check_mentions(input_error_of([&] { for_moodle(results, unclear); }),
                   {"--column one of 'Semester', 'Bewertung'"});
    CHECK(grades_in(for_moodle(results, unclear, "bewertung")) == "6.25|7.5");
    check_mentions(
        input_error_of([&] { for_moodle(results, replace_all(text, "12,50", "\"A\nB\"")); }),
        {"scale"});
}

TEST_CASE("a group's grade goes to its members, and not to whoever has its id", "[roster]") {
    const std::string header = GENERATE("Identifier,Status,Group,Grade,Maximum grade",
                                        "ID,Status,Gruppe,Bewertung,Bestwertung");
    const Upload upload =
        for_moodle({scoring("Team A", "3", 50), scoring("Team C", "3", 100)},
                   header + "\nP 1,s,Team_A,,10\nP 2,s,Team_A,,10\nP 3,s,Team B,,10");
    CHECK(grades_in(upload) == "5|5|");
    CHECK(told(upload.no_hand_in) == "P 3 3 \n");
    check_mentions(told(upload.no_student), {"Team C 3 no group"});
}

TEST_CASE("Canvas's column is the one that is named, and is never guessed", "[roster]") {
    const Class results{scoring("a", "1", 50, "sum")};
    for (const char* column : {"hw1", "8", "HW1 (8)"})
        CHECK(for_canvas(results, gradebook, column).column == "HW1 (8)");
    CHECK(for_canvas({scoring("a", "1", 50, "quiz")}).column == "Quiz (7)");
    CHECK(for_canvas(results, replace_all(gradebook, "Quiz (7)", "Notes")).column == "HW1 (8)");
    check_mentions(input_error_of([&] { for_canvas(results); }),
                   {"several assignments", "--column one of 'Quiz (7)', 'HW1 (8)'."});
    check_mentions(input_error_of([&] { for_canvas(results, gradebook, "2026"); }),
                   {"no assignment '2026'"});
    check_mentions(
        input_error_of([&] { for_canvas(results, replace_all(gradebook, "Quiz", "HW1"), "hw1"); }),
        {"several assignments called"});
}

TEST_CASE("Canvas's excused, unassigned and anonymous work gets no grade", "[roster]") {
    const Upload upload = for_canvas({scoring("student1", "", 50), scoring("b", "2", 50),
                                      scoring("c", "3", 50), scoring("d", "anon_x1", 50)});
    CHECK(grades_in(upload) == "Manual Posting|10.00|5|EX|N/A");
    check_mentions(told(upload.not_graded), {"excused", "N/A"});
    check_mentions(told(upload.no_student), {"anonymous"});
}

TEST_CASE("a feedback file's name cannot pose as another participant's", "[roster]") {
    CHECK(moodle_feedback_name(scoring("~.a_7_assignfeedback_file/x", "12", 0)) ==
          "a 7 assignfeedback file x_12_assignsubmission_file_feedback");
    CHECK_FALSE(moodle_feedback_name(scoring("a", "student1", 0)));
}

}  // namespace
}  // namespace judge::report
