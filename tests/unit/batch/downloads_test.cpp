// Downloads from Moodle and Canvas, and clones from GitHub Classroom.
#include "batch/file_roles.hpp"
#include "support/hand_in.hpp"

namespace judge::fixtures {
namespace {

TEST_CASE_METHOD(HandIn, "each form of a Moodle download gives one author for each student") {
    CHECK(for_one_problem({{"Student One_11_assignsubmission_file/sum.py", ""},
                           {"Student One_11_assignsubmission_onlinetext/onlinetext.html", ""},
                           {"Student One_12_assignsubmission_file_/sum.py", ""},
                           {"Participant_13_assignsubmission_file_my_sum.py", "import add"},
                           {"Participant_13_assignsubmission_file_add.py", ""},
                           {"Group 1_4_assignsubmission_file_a.zip", zip_of({{"a/sum.py", ""}})},
                           {"Default group_assignsubmission_file/sum.py", ""},
                           {"Student Two_15_assignsubmission_onlinetext_onlinetext.html", ""},
                           {"grades.csv", ""}}) ==
          Strings{"Default group/sum.py by Default group: sum.py",
                  "Group 1_4/a.zip/a/sum.py by Group 1 #4: sum.py",
                  "Participant_13 by Participant #13: add.py my_sum.py",
                  "Student One_11/sum.py by Student One (11) #11: sum.py",
                  "Student One_12/sum.py by Student One (12) #12: sum.py",
                  "Student Two_15/onlinetext.html by Student Two #15: error"});
    check_mentions(errors["Student Two_15/onlinetext.html"], {"typed into the page"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(HandIn, "a Canvas download gives each student's id, and says who was late") {
    CHECK(for_one_problem({{"w/onestudent_31_901_my_1_sum.py", ""},
                           {"w/twostudent_LATE_32_902_sum.py", ""},
                           {"w/twostudent_LATE_32_903_notes.pdf", ""},
                           {"w/group_a_33_904_a.zip", zip_of({{"sum.py", ""}})},
                           {"w/LATE_anon_aB3x9_905_sum.py", ""},
                           {"w/zoë_35_text.html", ""},
                           {"w/anon_12345_link.html", ""}}) ==
          Strings{"anon_12345/link.html by anon_12345 #anon_12345: error",
                  "anon_aB3x9/sum.py by anon_aB3x9 #anon_aB3x9 late: sum.py",
                  "group_a_33/a.zip/sum.py by group_a #33: sum.py",
                  "onestudent_31/my_1_sum.py by onestudent #31: my_1_sum.py",
                  "twostudent_32/sum.py by twostudent #32 late: sum.py",
                  "zoë_35/text.html by zoë #35: error"});
    check_mentions(join(summary, "\n"), {"a download from Canvas", "--plain-names"});
}

TEST_CASE_METHOD(HandIn, "a Canvas name that can be read in two ways gets a warning") {
    for_one_problem({{"team_1_3114_924_x.py", ""}});
    check_mentions(join(summary, "\n"), {"the first number was taken as the student's id"});
}

TEST_CASE_METHOD(HandIn, "two files of one name from Canvas are both kept") {
    CHECK(for_one_problem({{"a_31_901_sum.py", "1"}, {"a_31_902_sum.py", "2"}}) ==
          Strings{"a_31/sum (2).py by a #31: sum (2).py", "a_31/sum.py by a #31: sum.py"});
}

TEST_CASE_METHOD(HandIn, "names that only look like a download keep their authors") {
    CHECK(for_one_problem({{"team_1_2_x.py", ""}}) ==
          Strings{"team_1_2_x.py by team_1_2_x: team_1_2_x.py"});
    check_mentions(join(summary, "\n"), {"was not read as a download from Canvas"});
    CHECK(for_one_problem({{"a_2024_101_x.py", ""}, {"b_2024_102_x.py", ""}}).front() ==
          "a_2024_101_x.py by a_2024_101_x: a_2024_101_x.py");
    CHECK(for_one_problem({{"team-a/x.py", ""}, {"team-b/x.py", ""}}) ==
          Strings{"team-a/x.py by team-a: x.py", "team-b/x.py by team-b: x.py"});
    CHECK(summary.empty());
    options.plain_names = true;
    CHECK(for_one_problem({{"a_31_901_x.py", ""}}) ==
          Strings{"a_31_901_x.py by a_31_901_x: a_31_901_x.py"});
}

TEST_CASE_METHOD(HandIn, "clones are known by Git, by their folder or by the problem's name") {
    const Strings both{"hw-1-a-b/x.py by a-b #a-b: x.py", "hw-1-c/x.py by c #c: x.py"};
    const Files clones{{"hw-1-a-b/x.py", ""}, {"hw-1-c/x.py", ""}};
    CHECK(for_one_problem(clones | Files{{"hw-1-a-b/.git/HEAD", ""}, {"hw-1-c/.git/HEAD", ""}}) ==
          both);
    check_mentions(join(summary, "\n"), {"GitHub Classroom"});
    CHECK(for_one_problem({{"hw-1-submissions/hw-1-a-b/x.py", ""},
                           {"hw-1-submissions/hw-1-c/x.py", ""}}) == both);
    options.problem = "hw-1";
    CHECK(for_one_problem(clones) == both);
    CHECK(for_one_problem({{"hw-1-submissions/hw-1-a/README.md", ""}}) ==
          Strings{"hw-1-a by a #a: error"});
    CHECK(for_one_problem({{"hw-1-solutions/a.py", ""}, {"hw-1-solutions/b.py", ""}}) ==
          Strings{"a.py by a: a.py", "b.py by b: b.py"});
}

TEST_CASE_METHOD(HandIn, "a download that lies beside other work is pointed out") {
    for_one_problem({{"all/A_1_assignsubmission_file/x.py", ""}, {"b/x.py", ""}});
    check_mentions(join(summary, "\n"), {"all: looks like a whole class's download"});
}

TEST_CASE_METHOD(HandIn, "a download can hold several problems") {
    CHECK(by_problem(submit({{"a_31_901_echo-1.py", "import lib\n"},
                             {"a_31_902_lib.py", ""},
                             {"a_31_903_other.py", ""},
                             {"b_LATE_32_904_all.zip", zip_of({{"echo.py", ""}})}})) ==
          Strings{"a_31/echo-1.py by a #31 for echo: echo-1.py lib.py from echo-1.py",
                  "a_31/other.py by a #31 for other: other.py",
                  "b_32/echo.py by b #32 late for echo: echo.py"});
    check_mentions(warnings, {"echo-1.py: was taken to be for echo"});
    CHECK(by_problem(submit({{"A_1_assignsubmission_file/echo.py", ""}})) ==
          Strings{"A_1/echo.py by A #1 for echo: echo.py"});
    CHECK(by_problem(submit({{"echo-a/x.py", ""}, {"other-a/x.py", ""}})) ==
          Strings{"echo-a/x.py by a #a for echo: x.py", "other-a/x.py by a #a for other: x.py"});
}

TEST_CASE("a copy's name leads back to the original") {
    for (const char* copy : {"a/sum-1.py", "a/sum (12).py", "a/sum(1).py", "a/sum-1-2.py",
                             "a/sum - Copy.py", "a/sum copy 2.py"})
        CHECK(batch::original_name(copy) == "a/sum.py");
    for (const char* other : {"sum1.py", "sum_1.py", "sum-2024.py", "a-1/sum.py", "-1.py", ""})
        CHECK(batch::original_name(other) == other);
}

}  // namespace
}  // namespace judge::fixtures
