// Packs verdicts for the HTML report, so that even a vast one opens at once. page/unpack.js undoes
// it.
//
// The page parses a short head for each verdict. All else is a text in one shared list, which is
// parsed only when it is shown. Sources and excerpts get a bounded share of that list.
#pragma once

#include <unordered_map>

#include "model/json.hpp"

namespace judge::report {

class HtmlPacker {
public:
    /// Decides at once whose sources and excerpts there is room for. They must outlive it.
    explicit HtmlPacker(const std::vector<const Verdict*>& all);

    /// The head of one of those verdicts.
    Json pack(const Verdict& verdict);

    /// After the last verdict has been packed.
    Strings take_texts();
    std::size_t sources_left_out() const { return sources_left_out_; }
    std::size_t tests_left_out() const { return tests_left_out_; }

private:
    std::size_t share(std::string text);
    void keep_details(const TestResult& test, std::size_t room);
    void keep_sources(const Verdict& verdict, std::size_t room);
    Json pack(const TestResult& test);

    std::unordered_map<std::string, std::size_t> places_;
    std::size_t bytes_ = 0;
    /// By the verdict or the test that they belong to. Null for those that had no room.
    std::unordered_map<const void*, std::optional<std::size_t>> kept_;
    std::size_t sources_left_out_ = 0;
    std::size_t tests_left_out_ = 0;
};

}  // namespace judge::report
