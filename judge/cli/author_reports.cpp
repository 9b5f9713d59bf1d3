#include "cli/author_reports.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/reports.hpp"
#include "package/zip_writer.hpp"
#include "report/authors.hpp"
#include "report/comparison.hpp"
#include "report/phrases.hpp"

namespace judge::cli {
namespace {

using FileNames = std::map<std::string, std::string>;

void name_for_moodle(const report::ByAuthor& all, FileNames& names) {
    Strings without_id;
    for (auto& [author, name] : names) {
        const auto for_moodle = report::moodle_feedback_name(all.at(author).submissions.front());
        if (!for_moodle) without_id.push_back(author);
        name = for_moodle.value_or(name);
    }
    if (!without_id.empty())
        log::warning("Moodle will skip the reports of authors with no participant id: " +
                     list_some(without_id));
}

}  // namespace

FileNames AuthorReports::write(Results results, std::optional<Results> baseline) const {
    report::ByAuthor all = report::split_by_author(std::move(results));
    report::ByAuthor earlier;
    if (baseline) earlier = report::split_by_author(std::move(*baseline));
    FileNames names = report::file_names_for(report::authors_in(all));
    if (names.empty())
        throw InputError("--per-author", "no submission in these results has an author",
                         "Give results that have authors, such as a batch's");
    if (all.contains(""))
        log::warning("left out for want of an author: " +
                     report::counted(all.at("").submissions.size(), "submission"));
    const auto report_on = [&](const std::string& author) {
        Results own = std::move(all.at(author));
        if (baseline) own.comparison = report::compare_results(earlier[author], own);
        return report::render(std::move(own), format, is_public);
    };
    const std::string suffix = format.suffixes.empty() ? ".csv" : format.suffixes.front();

    std::error_code ignored;
    if (suffix_of(place) != ".zip" || fs::is_directory(place, ignored)) {
        for (auto& [author, name] : names) {
            name = place / (name + suffix);
            check_file(name);
            save_report(name, report_on(author));
        }
        return names;
    }
    check_file(place);
    name_for_moodle(all, names);
    Strings members;
    FileNames author_of;
    for (auto& [author, name] : names) {
        members.push_back(name += suffix);
        const auto [other, is_new] = author_of.emplace(name, author);
        if (is_new) continue;
        throw InputError("--per-author", other->second + " and " + author + " have the same id",
                         "Give the results of one download");
    }
    package::write_zip(place, members, [&](const std::string& name) {
        return package::ZipMember{Bytes(report_on(author_of.at(name)))};
    });
    return names;
}

}  // namespace judge::cli
