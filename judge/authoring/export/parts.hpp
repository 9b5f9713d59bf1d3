// The writers of a package's parts, each in a file of its own.
#pragma once

#include "authoring/export/contents.hpp"
#include "authoring/export/origin.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::authoring {

/// What every writer works from. The problem's tests are on disk, and have their ICPC names.
struct Job {
    const Problem& problem;
    const Origin& origin;
    const toolchain::LanguageTable& languages;
    Version version;
    Contents& contents;

    bool legacy() const { return version == Version::legacy; }
};

/// The problem's name, by the language code of each statement. Never empty.
using Titles = std::map<std::string, std::string>;

/// Also attachments, solution sketches and visualizers.
Titles add_statements(const Job& job);
/// `problem.yaml`, and DOMjudge's time limit.
void add_manifest(const Job& job, const Titles& titles);
/// `data`: tests, self-tests and their settings.
void add_data(const Job& job);
/// Validators, the scorer, generators and included files.
void add_programs(const Job& job);
/// What the package calls one of those programs.
std::string program_name(const Source& program);
/// By a solver's name: whether the package's scorers call it AC. Absent if that is not known.
using Acceptances = std::map<std::string, bool>;
/// `submissions`, with what is expected of them.
void add_solvers(const Job& job, const Acceptances& acceptances);
/// Says what BAPCtools or problemtools will not take in the finished package.
void add_tool_notes(const Job& job);

}  // namespace judge::authoring
