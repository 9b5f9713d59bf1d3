#include "report/reading.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/log.hpp"
#include "model/result_reading.hpp"

namespace judge::report {
namespace {

constexpr const char* remedy =
    "Give what 'run --json', 'verify --json' or 'batch --out' wrote, or a reply of the service";

class Collector {
public:
    Collector(SubmissionVisitor visit, Verification& verification)
        : visit_(std::move(visit)), verification_(verification) {}

    void add(const JsonValue& document) {
        if (!document.is_object()) {
            for (const JsonValue& item : document.items()) add(item);
        } else if (document["problems"]) {
            std::ranges::move(read_verification(document), std::back_inserter(verification_));
        } else if (document["submissions"] && !document["schema"]) {
            add(document["submissions"]);
            has_more_pages_ = static_cast<bool>(document["next"]);
        } else if (!is_service_reply(document)) {
            keep(read_submission(document), document["id"]);
        } else if (document["status"].text() == "done") {
            keep(read_service_reply(document), document["id"]);
        } else {
            ungraded_.push_back(document["id"].line());
        }
    }

    void warn_of_omissions(const std::string& file) const {
        if (!ungraded_.empty())
            log::warning(file + ": not graded yet, so left out: " + list_some(ungraded_));
        if (has_more_pages_)
            log::warning(file + ": the service's list goes on. Give its next page too");
    }

private:
    void keep(Submission submission, const JsonValue& id) {
        // The id as it was written, since two may look alike once they are made safe to show.
        visit_(std::move(submission), id ? id.str() : "");
    }

    SubmissionVisitor visit_;
    Verification& verification_;
    Strings ungraded_;
    bool has_more_pages_ = false;
};

void collect(const std::string& file, Collector& collector) {
    const Fd opened = open_text(file);
    LineReader lines(opened.get());
    bool is_first = true;
    while (const auto line = lines.next()) {
        const std::string_view text = trim(line->text);
        if (text.empty() && !line->is_too_long()) continue;
        if (is_first && (text == "{" || text == "[" || line->is_too_long()))
            return collector.add(
                JsonValue::parse(Bytes::of_file(opened.get()).view(), file, remedy));
        const std::string origin = file + ":" + std::to_string(line->number);
        std::optional<JsonValue> document;
        try {
            document = JsonValue::parse(text, origin, remedy);
        } catch (const InputError&) {
            if (line->ended || is_first) throw;
            return log::warning(
                origin +
                ": this last line is cut short, and left out. Run the batch again to finish it");
        }
        collector.add(*document);
        is_first = false;
    }
    if (is_first) throw InputError(file, "is empty", remedy);
}

}  // namespace

void visit_results(const std::string& file, SubmissionVisitor visit, Verification& verification) {
    Collector collector(std::move(visit), verification);
    collect(file, collector);
    collector.warn_of_omissions(file);
}

void read_results(const std::string& file, Results& results) {
    std::unordered_map<std::string, std::size_t> places;
    const auto keep = [&](Submission submission, const std::string& key) {
        const std::size_t end = results.submissions.size();
        const std::size_t place = key.empty() ? end : places.try_emplace(key, end).first->second;
        if (place == end) results.submissions.emplace_back();
        results.submissions[place] = std::move(submission);
    };
    visit_results(file, keep, results.verification);
}

}  // namespace judge::report
