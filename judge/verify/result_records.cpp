#include "verify/result_records.hpp"

#include <charconv>

namespace judge::verify {
namespace {

// One list of the members serves both directions, so that they cannot drift apart.
void visit(auto& result, auto&& each) {
    each(result.status, result.message, result.score, result.metrics, result.score_is_share,
         result.score_fault, result.image, result.team_message, result.team_image, result.warnings,
         result.time, result.wall_time, result.memory_bytes, result.exit_code, result.signal,
         result.excerpts, result.crash, result.attempts, result.warm_start);
}

template <typename Part, typename... Kinds>
concept OneOf = (std::same_as<std::remove_const_t<Part>, Kinds> || ...);
template <typename Part>
concept Compound = OneOf<Part, Mark, Excerpt, Turn, Excerpts, Crash>;

template <Compound Part>
void visit_part(Part& part, auto& each) {
    if constexpr (OneOf<Part, Mark>) {
        each(part.start, part.length);
    } else if constexpr (OneOf<Part, Excerpt>) {
        each(part.text, part.line, part.file_bytes, part.mark);
    } else if constexpr (OneOf<Part, Turn>) {
        each(part.from, part.text, part.skipped);
    } else if constexpr (OneOf<Part, Excerpts>) {
        each(part.input, part.output, part.answer, part.errors, part.dialogue, part.pass);
    } else {
        each(part.file, part.line, part.reason);
    }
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
    void write(Speaker speaker) { write(static_cast<int>(speaker)); }
    void write(const Compound auto& part) { visit_part(part, *this); }
    void write(const Dialogue& turns) {
        write(turns.size());
        for (const Turn& turn : turns) write(turn);
    }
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
    void read(Speaker& speaker) { speaker = static_cast<Speaker>(take<int>()); }
    void read(Compound auto& part) { visit_part(part, *this); }
    void read(Dialogue& turns) {
        turns.resize(take<std::size_t>());
        for (Turn& turn : turns) read(turn);
    }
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
