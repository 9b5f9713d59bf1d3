#include "verify/result_records.hpp"

#include <charconv>

namespace judge::verify {
namespace {

// One list of the members serves both directions, so that they cannot drift apart.
void visit(auto& result, auto&& each) {
    each(result.status, result.message, result.score, result.metrics, result.score_is_share,
         result.score_fault, result.image, result.team_message, result.team_image, result.warnings,
         result.time, result.wall_time, result.memory_bytes, result.exit_code, result.signal,
         result.excerpts);
}

struct Writer {
    Strings fields;

    void operator()(const auto&... members) { (write(members), ...); }
    void write(const std::string& text) { fields.push_back(text); }
    void write(const Strings& lines) { write(join(lines, "\n")); }
    void write(double number) { fields.push_back(format_number(number)); }
    void write(std::integral auto number) { fields.push_back(std::to_string(number)); }
    void write(Status status) { write(static_cast<int>(status)); }
    void write(Duration time) { write(time.count()); }
    void write(const Message& text) { (*this)(text.jury, text.with_test, text.anyone); }
    void write(const Excerpt& excerpt) { (*this)(excerpt.text, excerpt.line); }
    void write(const Excerpts& all) { (*this)(all.output, all.answer, all.errors); }
    template <typename Value>
    void write(const std::optional<Value>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
};

struct Reader {
    const Strings& fields;
    std::size_t next = 0;

    template <typename Number>
    Number take() {
        const std::string& field = fields.at(next++);
        Number number = 0;
        std::from_chars(field.data(), field.data() + field.size(), number);
        return number;
    }
    void operator()(auto&... members) { (read(members), ...); }
    void read(std::string& text) { text = fields.at(next++); }
    void read(Strings& lines) { lines = split(fields.at(next++), '\n'); }
    void read(double& number) { number = take<double>(); }
    template <std::integral Number>
    void read(Number& number) {
        number = static_cast<Number>(take<std::int64_t>());
    }
    void read(Status& status) { status = static_cast<Status>(take<int>()); }
    void read(Duration& time) { time = Duration(take<Duration::rep>()); }
    void read(Message& text) { (*this)(text.jury, text.with_test, text.anyone); }
    void read(Excerpt& excerpt) { (*this)(excerpt.text, excerpt.line); }
    void read(Excerpts& all) { (*this)(all.output, all.answer, all.errors); }
    template <typename Value>
    void read(std::optional<Value>& value) {
        if (take<int>() != 0) read(value.emplace());
    }
};

}  // namespace

Strings as_fields(const TestResult& result) {
    Writer writer;
    visit(result, writer);
    return std::move(writer.fields);
}

TestResult from_fields(const Strings& fields) {
    TestResult result;
    visit(result, Reader{fields});
    return result;
}

Strings run_as_fields(const SolverRun& run) {
    Writer writer;
    visit(run.result, writer);
    writer(run.allowed_cpu, run.allowed_wall);
    return std::move(writer.fields);
}

SolverRun run_from_fields(const Strings& fields) {
    SolverRun run;
    Reader reader{fields};
    visit(run.result, reader);
    reader(run.allowed_cpu, run.allowed_wall);
    return run;
}

}  // namespace judge::verify
