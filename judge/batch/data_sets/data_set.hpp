// The tasks of `--tasks`, and the joining of a sample to its task.
#pragma once

#include <set>

#include "batch/data_sets/task.hpp"
#include "batch/entry.hpp"
#include "prepare/load.hpp"

namespace judge::batch {

/// For one thread at a time.
class DataSet {
public:
    /// Throws an InputError. The overrides must outlive it.
    DataSet(const fs::path& file, const prepare::Overrides& overrides);

    /// Gives the entry the task, the tests, the limits and the source of this sample. `completion`
    /// is absent unless the line has a list of them. Throws an InputError.
    void join(const JsonValue& sample, const JsonValue& completion, Entry& entry);
    /// Names the tasks that no sample has been joined to. Empty if there is none.
    std::string unused_tasks_warning() const;

private:
    void add(const JsonValue& record);
    const DataSetTask& find(const JsonValue& sample) const;
    void provide_javatuples(const DataSetTask& task, std::string& source, Entry& entry) const;

    fs::path file_;
    const prepare::Overrides& overrides_;
    std::map<std::string, DataSetTask> tasks_;
    std::set<std::string> used_;
    std::vector<SourceFile> jars_;
};

}  // namespace judge::batch
