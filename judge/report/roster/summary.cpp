#include "report/roster/summary.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "report/phrases.hpp"

namespace judge::report {
namespace {

struct UploadList {
    const char* key;
    const char* heading;
    std::vector<Listed> Upload::* members;
};

constexpr std::array<UploadList, 5> upload_lists{{
    {"no_hand_in", "No hand-in, so the grade is unchanged", &Upload::no_hand_in},
    {"not_graded", "Not graded, so the grade is unchanged", &Upload::not_graded},
    {"no_student", "Hand-ins with no student", &Upload::no_student},
    {"late", "Late, with no penalty applied", &Upload::late},
    {"notes", "Graded, with a note", &Upload::notes},
}};

}  // namespace

std::string summary_of(const Upload& upload) {
    std::string text;
    for (const UploadList& list : upload_lists) {
        if ((upload.*list.members).empty()) continue;
        text += std::string(list.heading) + ":\n";
        for (const auto& [name, id, reason] : upload.*list.members) {
            text += "  " + name + (id.empty() ? "" : " (" + id + ")") +
                    (reason.empty() ? "" : ": " + replace_all(reason, "\n", " ")) + "\n";
        }
    }
    for (const std::string& warning : upload.warnings) text += "warning: " + warning + "\n";
    return text + "Graded " + std::to_string(upload.graded) + " of " +
           counted(upload.students, "student") + ", in the column '" + upload.column + "'.\n";
}

void add_summary(const Upload& upload, Json& json) {
    json["column"] = upload.column;
    json["students"] = upload.students;
    json["graded"] = upload.graded;
    for (const UploadList& list : upload_lists) {
        Json& items = json[list.key] = Json::array();
        for (const auto& [name, id, reason] : upload.*list.members) {
            Json& item = items.emplace_back(Json{{"name", name}});
            if (!id.empty()) item["id"] = id;
            if (!reason.empty()) item["reason"] = reason;
        }
    }
    json["warnings"] = upload.warnings;
}

}  // namespace judge::report
