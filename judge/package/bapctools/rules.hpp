// Turns one rule of `generators.yaml` into a test with a recipe, and reads the programs it names.
#pragma once

#include "package/bapctools/outline.hpp"
#include "package/icpc/constants.hpp"
#include "package/icpc/data.hpp"

namespace judge::package {

/// A rule's `yaml`, which is a map or the text of one.
Yaml settings_from(const Yaml& value);

class RuleReader {
public:
    /// `root` is the whole file. The problem's task must have been read.
    RuleReader(const IcpcLayout& layout, const Yaml& root, Problem& problem);

    /// Nothing for a sample that is only shown. An answer that needs a solution where none is named
    /// is left to `Problem::answer_maker`.
    std::optional<DataNode> read(const ListedTest& listed);
    std::shared_ptr<const Source> read_solution(const Yaml& path);

private:
    std::optional<fs::path> find_file(const Yaml& place, const std::string& path) const;
    Source read_generator(const Yaml& place, const std::string& name) const;
    void read_command(const Yaml& command, const ListedTest& listed, Recipe& recipe);
    void copy_files(const Yaml& place, const std::string& base, DataNode& node) const;
    void read_texts(const Yaml& rule, DataNode& node) const;
    void choose_answer(const ListedTest& listed, Test& test);

    const IcpcLayout& layout_;
    Problem& problem_;
    /// The files of the generators that are made of several.
    Yaml file_lists_;
    Constants constants_;
    std::map<std::string, std::size_t> generators_;
    std::map<fs::path, std::shared_ptr<const Source>> solutions_;
};

}  // namespace judge::package
